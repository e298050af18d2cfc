"""The exceptions, and the auditors' findings on them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django import forms
from django.http import HttpRequest

from casino.dashboard.filters import Day, Filters
from casino.dashboard.pages import Shown, page
from casino.web.choices import RowChoice
from tables.actor import Actor, Role
from tables.models import FloorException, Staff, Table
from tables.permissions import OVERSEEING
from tables.wording import words


@dataclass(frozen=True)
class Finding:
    by: Staff | None
    at: datetime
    text: str


def kinds() -> list[tuple[str, str]]:
    seen = FloorException.objects.order_by("kind").values_list("kind", flat=True).distinct()
    return [("", "Any"), *((kind, words(kind)) for kind in seen)]


class ExceptionFilters(Filters):
    lookups = {"day": "day", "table": "table", "kind": "kind"}

    day = Day()
    table = RowChoice(Table.objects.all(), required=False, to_field_name="code", empty_label="Any")
    kind = forms.ChoiceField(required=False, choices=kinds)
    unreviewed = forms.BooleanField(label="Only without a finding", required=False)


@page("exceptions", *OVERSEEING)
def exceptions(request: HttpRequest, *, by: Actor) -> Shown:
    filters = ExceptionFilters(request)
    if by.role == Role.OBSERVER:  # who is not told even that there is a finding
        del filters.fields["unreviewed"]
    rows = FloorException.objects.select_related("table", "by", "approver").order_by("-day", "-at", "-id")
    if filters.chosen("unreviewed"):
        rows = rows.filter(findings=[])
    found = filters.paged(rows)
    findings = _findings(found.rows) if by.role == Role.AUDITOR else {}  # one may be about the pit boss who is reading
    return {"filters": filters, "page": found, "findings": findings}


def _findings(rows: list[FloorException]) -> dict[int, list[Finding]]:
    """By the exception's id."""
    authors = Staff.objects.in_bulk({note["by"] for row in rows for note in row.findings})

    def finding(note: dict[str, Any]) -> Finding:
        return Finding(by=authors.get(note["by"]), at=datetime.fromisoformat(note["at"]), text=note["text"])

    return {row.id: [finding(note) for note in row.findings] for row in rows}
