"""The routes that list the reports and give a page of one."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from msgspec import Meta, Struct
from rest_framework.serializers import CharField

from audit.formats import json
from audit.reports import FILTERS, REPORTS, report_for
from audit.reports.report import Report
from payouts.limits import MOST_ID
from tables.actor import Actor
from tables.api.fields import Number
from tables.api.lists import Listing, Onward, Paged
from tables.permissions import SEE_REPORTS
from tables.selectors.paging import Page, cut_list

MOST_ROWS = 5000
PREFIX = "filter_"
Row = Annotated[dict[str, Any], Meta(title="ReportRow")]
"""By the keys of its report's columns."""


class Choice(Struct, frozen=True):
    value: str
    label: str


class FilterView(Struct, frozen=True):
    """`kind` is date, time, integer, text or choice."""

    name: str
    label: str
    kind: str
    choices: list[Choice]


class ReportView(Struct, frozen=True):
    name: str
    title: str
    description: str
    filters: list[FilterView]


class ColumnView(Struct, frozen=True):
    """`kind` is text, integer, money, percent, decimal, date, time, flag or data. A PDF has the `printed` ones."""

    key: str
    label: str
    kind: str
    printed: bool


class ReportPage(Struct, frozen=True, omit_defaults=True):
    """`total`, `count` and `chart` are of the whole report. `more` says that rows follow this page."""

    title: str
    columns: list[ColumnView]
    rows: list[Row]
    total: Row
    count: int
    more: bool
    notes: list[str]
    chart: json.ChartView | None = None


def filter_fields() -> dict[str, Any]:
    """Every report's filters, as text. They reach a handler under a prefix, since `by` is its actor."""
    options: dict[str, Any] = {"required": False, "allow_blank": True, "allow_null": True, "max_length": 100}
    return {name: CharField(source=PREFIX + name, **options) for name in FILTERS}


def filters_given(arguments: Mapping[str, str | None]) -> dict[str, str | None]:
    return {name.removeprefix(PREFIX): text for name, text in arguments.items()}


def list_reports(*, by: Actor, page: Page | None = None) -> list[ReportView]:
    """The reports that the caller may read, with their filters."""
    places = {name: place for place, name in enumerate(REPORTS)}
    readable = [report for report in REPORTS.values() if by.role in report.roles]
    return [_view(report) for report in cut_list(readable, page, lambda report: [places[report.name]])]


def read_report(name: str, *, by: Actor, limit: int = 500, offset: int = 0, **filters: str | None) -> ReportPage:
    """A page of a report.

    Each report has roles and filters of its own.
    """
    report = report_for(name, by)
    query = report.query(filters_given(filters))
    sheet = report.sheet_at_once(query)
    zone = ZoneInfo(query.casino.time_zone)
    rows = list(islice(sheet.rows, offset, offset + limit + 1)) if offset < sheet.count else []
    return ReportPage(
        title=sheet.title,
        columns=[ColumnView(column.key, column.label, column.kind, column.printed) for column in sheet.columns],
        rows=list(json.rows(replace(sheet, rows=rows[:limit]), zone)),
        total=json.total(sheet, zone),
        count=sheet.count,
        more=len(rows) > limit,
        notes=list(sheet.notes),
        chart=json.chart(sheet),
    )


def _view(report: Report) -> ReportView:
    filters = []
    for name, field in report.filters.by_name().items():
        choices = [Choice(str(value), label) for value, label in field.offered()]
        filters.append(FilterView(name, str(field.label), field.kind, choices))
    return ReportView(report.name, report.title, report.description, filters)


class Rows(Paged):
    """A report is worked out whole for each page, and its rows have no keys. So it goes on by `offset`."""

    def read(self, by: Actor, path: dict[str, Any], query: dict[str, Any]) -> tuple[ReportPage, Onward]:
        page = self.handler(by=by, **path, **query)
        return page, {"offset": str(query.get("offset", 0) + len(page.rows))} if page.more else None


PAGE = {"limit": Number(1, MOST_ROWS, required=False), "offset": Number(0, MOST_ID, required=False)}
REPORT_ROUTES = [
    Listing("reports", list_reports, SEE_REPORTS),
    Rows("reports/<slug:name>", read_report, SEE_REPORTS, **PAGE, **filter_fields()),
]
