"""An export that someone may have: a report in a format, or the evidence bundle."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from audit.formats import FORMATS
from audit.reports import REPORTS, report_for
from audit.reports.filters import Filters
from audit.reports.query import Query
from payouts import Invalid
from payouts.json_values import hint
from tables.actor import Actor, Role
from tables.permissions import require_role

BUNDLE = "bundle"
ZIP = "zip"


@dataclass(frozen=True)
class Order:
    report: str
    format: str
    query: Query

    @property
    def file_name(self) -> str:
        return file_name(self.report, self.format, self.query.given)


def file_name(report: str, format: str, given: Mapping[str, str]) -> str:
    chosen = [f"by-{given['by']}" if "by" in given else "", given.get("span"), given.get("table")]
    days = dict.fromkeys(given.get(name) for name in ("from", "to"))
    stem = "-".join(filter(None, [report, *chosen, *days]))
    ending = f".{ZIP}" if format == ZIP else FORMATS[format].ending
    return re.sub(r"[^A-Za-z0-9_-]", "_", stem) + ending


def read_order(report: str, format: str, filters: Mapping[str, str | None], by: Actor) -> Order:
    """With no format, it is the bundle's own or JSON."""
    if report == BUNDLE:
        require_role(by, (Role.AUDITOR,))
        formats = [ZIP]
        query = Filters.read(filters)
    elif report in REPORTS:
        formats = list(FORMATS)
        query = report_for(report, by).query(filters, for_people=format in FORMATS and FORMATS[format].for_people)
    else:
        raise Invalid(f"There is no such report. {hint(report, [*REPORTS, BUNDLE])}")
    if format and format not in formats:
        raise Invalid(f"That is no format for {report}. {hint(format, formats)}")
    return Order(report, format or formats[0], query)


def open_to(by: Actor) -> list[str]:
    """What someone may export and download."""
    names = [name for name, report in REPORTS.items() if by.role in report.roles]
    if by.role == Role.AUDITOR:
        names.append(BUNDLE)
    return names
