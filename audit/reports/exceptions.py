"""The exceptions report: what was irregular, who approved it, and what the auditors found."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import Q

from audit.reports.fields import Choice, spelt
from audit.reports.filters import PERSON, ROUND, TABLE, Filters
from audit.reports.names import staff_names, table_codes
from audit.reports.query import Query
from audit.reports.report import AUDITORS, Report
from audit.reports.sheet import Chart, Column, Kind, Row, Series, Sheet, coded
from audit.reports.spans import Span
from tables.models import FloorException
from tables.wording import exception_words

CHUNK = 500


def _findings_in_words(findings: Sequence[Mapping[str, str]]) -> str:
    return "\n".join(f"{finding['by']}, {finding['at'][:10]}: {finding['text']}" for finding in findings)


COLUMNS = [
    Column("id", "Exception", Kind.INTEGER, printed=False),
    Column("day", "Day", Kind.DATE),
    Column("at", "Time", Kind.TIME),
    Column("table", "Table"),
    Column("round", "Round", Kind.INTEGER),
    coded("kind", "Kind"),
    Column("text", "What happened", read=lambda row: exception_words(row["kind"], row["text"])),
    Column("amount", "Amount", Kind.MONEY),
    Column("person", "By"),
    Column("approver", "Approved by"),
    Column(
        "findings",
        "Findings",
        Kind.DATA,
        words=_findings_in_words,
        read=lambda row: _findings_in_words(row["findings"]),
    ),
]


class AnyKind(Choice):
    """Any kind may be asked for, since one that has never happened is an answer too."""

    def read(self, text: str) -> str:
        return "_".join(text.lower().split())


class ExceptionFilters(Filters):
    table = TABLE
    person = PERSON
    round = ROUND
    kind = AnyKind("Kind", lambda: spelt(FloorException.objects.values_list("kind", flat=True).distinct()))


def exceptions(query: Query) -> Sheet:
    """Every exception, with who approved it and the auditors' findings."""
    found = FloorException.objects.filter(query.where(table="table__code", round="round", kind="kind"))
    if person := query["person"]:
        found = found.filter(Q(by=person) | Q(approver=person))
    listed = list(found.order_by("day", "at", "id").values_list("id", "kind"))
    chart = _chart(Counter(kind.replace("_", " ") for _, kind in listed))
    rows = _rows([id for id, _ in listed], ZoneInfo(query.casino.time_zone))
    return Sheet("Exceptions", COLUMNS, rows, len(listed), {"exceptions": len(listed)}, chart=chart)


def _chart(kinds: Counter[str]) -> Chart | None:
    if len(kinds) < 2:
        return None
    labels, counts = zip(*kinds.most_common(), strict=True)
    return Chart("bar", "Exceptions by kind", Kind.INTEGER, labels, [Series("Exceptions", counts)])


def _rows(ids: Sequence[int], zone: ZoneInfo) -> Iterator[Row]:
    codes = table_codes()
    names = staff_names()

    def shown(finding: Mapping[str, Any]) -> dict[str, Any]:
        at = datetime.fromisoformat(finding["at"]).astimezone(zone)
        return {**finding, "by": names.get(finding["by"], "Pitbook"), "at": at.isoformat()}

    for start in range(0, len(ids), CHUNK):
        for row in FloorException.objects.filter(id__in=ids[start : start + CHUNK]).order_by("day", "at", "id"):
            yield vars(row) | {
                "table": codes.get(row.table_id),
                "person": names.get(row.by_id),
                "approver": names.get(row.approver_id),
                "findings": [shown(finding) for finding in row.findings],
            }


EXCEPTIONS = Report("exceptions", "Exceptions", exceptions, ExceptionFilters, AUDITORS, opens_on=Span.WEEK)
