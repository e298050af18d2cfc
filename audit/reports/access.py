"""The access report: who had which role and when, and each sign-in, token and device."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from audit.reports import trail
from audit.reports.fields import Grouping
from audit.reports.filters import PERSON, Filters
from audit.reports.query import Query
from audit.reports.report import AUDITORS, Report
from audit.reports.sheet import Column, Kind, Sheet, coded, columns, in_order
from audit.reports.spans import Span
from tables import clock
from tables.actor import Role
from tables.facts import house
from tables.journal import encoding
from tables.journal.encoding import Body
from tables.models import HOUSE, Record, Staff
from tables.ordering import natural

EVENTS = (
    house.StaffSaved,
    house.DealerLicensed,
    house.SignedIn,
    house.SignInFailed,
    house.TokenIssued,
    house.ServiceTokenIssued,
    house.TokenRevoked,
    house.DeviceAdded,
    house.DevicePaired,
    house.DeviceRevoked,
)
COLUMNS = [
    *columns(Kind.TEXT, person="Person", username="User name"),
    coded("role", "Role"),
    Column("since", "Since", Kind.TIME),
    Column("given_by", "Given by"),
    Column("until", "Until", Kind.TIME),
    Column("ended_by", "Ended by"),
]


@dataclass
class Spell:
    """One person's time in one role, or a system's with one token, between the records that began and ended it."""

    staff: int
    role: str
    start: Body
    end: Body | None = None
    token: int | None = None
    expires: datetime | None = None

    @property
    def until(self) -> datetime | None:
        if self.end:
            return self.end.at
        return self.expires if self.expires and self.expires <= clock.now() else None

    def overlaps(self, first: date, last: date, calendar: clock.Calendar) -> bool:
        if self.start.day > last:
            return False
        if self.end:
            return self.end.day >= first
        return not self.until or calendar.place(self.until - timedelta(seconds=1))[0] >= first


class AccessFilters(Filters):
    by = Grouping("role", "event")
    person = PERSON


def access(query: Query) -> Sheet:
    """Who had which role, and when. By event, it lists sign-ins, tokens, devices and changes to staff."""
    return _events(query) if query["by"] == "event" else _roles(query)


def _events(query: Query) -> Sheet:
    everyones = trail.records(query.but({"person": None}))
    events = everyones.filter(stream=HOUSE, kind__in=[event.kind for event in EVENTS])
    if person := query["person"]:
        bodies = (encoding.decode(row["body"]) for row in in_order(events.values("seq", "body"), "seq"))
        events = events.filter(seq__in=[body.seq for body in bodies if person in (body.by, body.facts.get("staff"))])
    return trail.told("Access events", events, query)


def _roles(query: Query) -> Sheet:
    first = query["from"] or date.min
    last = query["to"] or date.max
    staff = Staff.objects.in_bulk()
    spells = [spell for spell in (*_spells(), *_systems_spells()) if query["person"] in (None, spell.staff)]
    spells = [spell for spell in spells if spell.overlaps(first, last, query.casino.calendar)]
    spells.sort(key=lambda spell: (natural(staff[spell.staff].name), spell.staff, spell.start.seq))
    rows = [
        {
            "person": staff[spell.staff].name,
            "username": f"token {spell.token}" if spell.token else staff[spell.staff].username,
            "role": spell.role,
            "since": spell.start.at,
            "given_by": staff[spell.start.by].name if spell.start.by else None,
            "until": spell.until,
            "ended_by": staff[spell.end.by].name if spell.end and spell.end.by else None,
        }
        for spell in spells
    ]
    notes = ["A role that nobody gave or ended was set at the command line."]
    if any(spell.token for spell in spells):
        notes.append("A system has a row for each of its tokens. One that nobody ended may have expired.")
    return Sheet("Roles held", COLUMNS, rows, len(rows), notes=notes)


def _spells() -> Iterator[Spell]:
    held: dict[int, Spell] = {}
    saved = Record.objects.filter(stream=HOUSE, kind=house.StaffSaved.kind).order_by("seq")
    for raw in saved.values_list("body", flat=True):
        body = encoding.decode(raw)
        fact = body.fact
        assert isinstance(fact, house.StaffSaved)
        spell = held.get(fact.staff)
        if spell and (spell.role != fact.role or not fact.active):
            spell.end = body
            yield held.pop(fact.staff)
        if fact.active:
            held.setdefault(fact.staff, Spell(fact.staff, fact.role, body))
    yield from held.values()


def _systems_spells() -> Iterator[Spell]:
    held: dict[int, Spell] = {}
    kinds = (house.ServiceTokenIssued.kind, house.TokenRevoked.kind)
    for raw in Record.objects.filter(stream=HOUSE, kind__in=kinds).order_by("seq").values_list("body", flat=True):
        body = encoding.decode(raw)
        match fact := body.fact:
            case house.ServiceTokenIssued():
                held[fact.token] = Spell(fact.staff, fact.role, body, token=fact.token, expires=fact.until)
            case house.TokenRevoked() if fact.token in held:
                spell = held.pop(fact.token)
                if not spell.expires or body.at < spell.expires:
                    spell.end = body
                yield spell
    yield from held.values()


ACCESS = Report("access", "Access", access, AccessFilters, (*AUDITORS, Role.ADMIN), opens_on=Span.ALL)
