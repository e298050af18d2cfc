"""The access report: who had which role and when, and each sign-in, token and device."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from audit.reports import trail
from audit.reports.query import DAYS, PERSON, Query, grouping
from audit.reports.report import AUDITORS, Report
from audit.reports.sheet import Column, Kind, Sheet, columns, in_order
from tables.actor import Role
from tables.facts import house
from tables.journal import encoding
from tables.journal.encoding import Body
from tables.models import HOUSE, Record, Staff

EVENTS = (
    *(house.StaffSaved, house.DealerLicensed, house.SignedIn, house.SignInFailed, house.TokenIssued),
    *(house.TokenRevoked, house.DeviceAdded, house.DevicePaired, house.DeviceRevoked),
)
COLUMNS = [
    *columns(Kind.TEXT, person="Person", username="User name", role="Role"),
    Column("since", "Since", Kind.TIME),
    Column("given_by", "Given by"),
    Column("until", "Until", Kind.TIME),
    Column("ended_by", "Ended by"),
]


@dataclass
class Spell:
    """One person's time in one role, between the records that began and ended it."""

    staff: int
    role: str
    start: Body
    end: Body | None = None


def access(query: Query) -> Sheet:
    """Who had which role, and when. By event, it lists sign-ins, tokens, devices and changes to staff."""
    if query["by"] == "event":
        events = trail.records(query.but({"person": None})).filter(stream=HOUSE, kind__in=[e.kind for e in EVENTS])
        if person := query["person"]:
            bodies = map(encoding.decode, (row["body"] for row in in_order(events.values("seq", "body"), "seq")))
            events = events.filter(seq__in=[b.seq for b in bodies if person in (b.by, b.facts.get("staff"))])
        return trail.told("Access events", events)
    first, last, staff = query["from"] or date.min, query["to"] or date.max, Staff.objects.in_bulk()
    rows = [
        {
            "person": staff[spell.staff].name,
            "username": staff[spell.staff].username,
            "role": spell.role,
            "since": spell.start.at,
            "given_by": staff[spell.start.by].name if spell.start.by else None,
            "until": spell.end and spell.end.at,
            "ended_by": staff[spell.end.by].name if spell.end and spell.end.by else None,
        }
        for spell in sorted(_spells(), key=lambda spell: (staff[spell.staff].name, spell.staff, spell.start.seq))
        if spell.start.day <= last and (not spell.end or spell.end.day >= first)
        if query["person"] in (None, spell.staff)
    ]
    notes = ["A role that nobody gave or ended was set at the command line."]
    return Sheet("Roles held", COLUMNS, rows, len(rows), notes=notes)


def _spells() -> Iterator[Spell]:
    held: dict[int, Spell] = {}
    for raw in Record.objects.filter(stream=HOUSE, kind=house.StaffSaved.kind).order_by("seq").values_list("body"):
        body = encoding.decode(raw[0])
        fact = body.fact
        assert isinstance(fact, house.StaffSaved)
        if (spell := held.get(fact.staff)) and (spell.role != fact.role or not fact.active):
            spell.end = body
            yield held.pop(fact.staff)
        if fact.active:
            held.setdefault(fact.staff, Spell(fact.staff, fact.role, body))
    yield from held.values()


ACCESS = Report("access", "Access", access, (*DAYS, grouping("role", "event"), PERSON), (*AUDITORS, Role.ADMIN))
