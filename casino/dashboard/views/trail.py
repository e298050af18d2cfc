"""The trail: the journal's records of one gaming day, as they were written."""

from dataclasses import dataclass
from datetime import date

from django import forms
from django.http import HttpRequest

from audit.formats import FORMATS
from audit.own_days import own_day
from audit.reports.fields import Day
from audit.reports.phrases import Names
from audit.reports.retelling import retold
from audit.reports.trail import TRAIL, records
from casino.dashboard.filters import Filters
from casino.dashboard.pages import Shown, page
from casino.dashboard.views.evidence import latest_exports
from tables.actor import Actor, Role
from tables.facts import KINDS
from tables.journal import encoding
from tables.models import HOUSE, Casino, Record, Staff, Table
from tables.ordering import by_name
from tables.wording import words


@dataclass(frozen=True)
class Line:
    record: Record
    for_day: date
    table: str  # empty for the house
    by: Staff | None
    approver: Staff | None
    sentence: str
    body: str
    hash: str


def streams() -> list[tuple[int | str, str]]:
    return [("", "Any"), (HOUSE, "The house"), *by_name(Table.objects.values_list("id", "code"))]


def people() -> list[tuple[int | str, str]]:
    return [("", "Anyone"), *by_name(Staff.objects.values_list("id", "name"))]


def kinds() -> list[tuple[str, str]]:
    return [("", "Any"), *((kind, words(kind)) for kind in sorted({kind for kind, _ in KINDS}))]


class TrailFilters(Filters):
    day = Day("Gaming day")
    stream = forms.ChoiceField(label="Table", required=False, choices=streams)
    by = forms.ChoiceField(label="Done or approved by", required=False, choices=people)
    kind = forms.ChoiceField(required=False, choices=kinds)
    play = forms.BooleanField(label="With every bet and card", required=False)

    def for_the_report(self) -> dict[str, str]:
        """The same, as the trail report takes them. The page shows its records, so that an export is what was shown."""
        day = str(self.chosen("day") or "")
        given = {"from": day, "to": day, "person": self.chosen("by"), "kind": self.chosen("kind")}
        if not (self.chosen("play") or self.chosen("kind")):
            given["omit"] = "play"
        if self.chosen("stream") == str(HOUSE):
            given["omit"] = "tables"
        elif self.chosen("stream"):
            given["table"] = Table.objects.get(id=self.chosen("stream")).code
        return {name: text for name, text in given.items() if text}


@page("trail", Role.AUDITOR)
def trail(request: HttpRequest, *, by: Actor) -> Shown:
    filters = TrailFilters(request, day=Casino.objects.get().calendar.today().isoformat())
    given = filters.for_the_report()
    found = filters.paged(records(TRAIL.query(given)).order_by("-at", "-stream", "-seq"))
    codes = dict(Table.objects.values_list("id", "code"))
    staff = Staff.objects.in_bulk()
    names = Names()

    def line(record: Record) -> Line:
        raw = bytes(record.body)
        body = encoding.decode(raw)
        return Line(
            record=record,
            for_day=own_day(body),
            table=codes.get(record.stream, ""),
            by=staff.get(body.by),
            approver=staff.get(body.approver),
            sentence=retold(body.fact, names),
            body=raw.decode(),
            hash=bytes(record.hash).hex(),
        )

    return {
        "filters": filters,
        "day": filters.chosen("day"),
        "page": found,
        "lines": [line(record) for record in found.rows],
        "given": given,
        "formats": FORMATS.values(),
        **latest_exports(TRAIL.name, by),
    }
