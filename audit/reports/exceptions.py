"""The exceptions report: what was irregular, who approved it, and what the auditors found."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from django.db.models import Q

from audit.reports.query import DAYS, PERSON, ROUND, TABLE, Filter, Query, spelt, staff_names, table_codes
from audit.reports.report import AUDITORS, Report
from audit.reports.sheet import Chart, Column, Kind, Row, Series, Sheet
from tables.models import FloorException

CHUNK = 500


def _findings_in_words(findings: Sequence[Mapping[str, str]]) -> str:
    return "\n".join(f"{finding['by']}, {finding['at'][:10]}: {finding['text']}" for finding in findings)


COLUMNS = [
    Column("id", "Exception", Kind.INTEGER, printed=False),
    Column("day", "Day", Kind.DATE),
    Column("at", "Time", Kind.TIME),
    Column("table", "Table"),
    Column("round", "Round", Kind.INTEGER),
    Column("kind", "Kind"),
    Column("text", "What happened"),
    Column("amount", "Amount", Kind.MONEY),
    Column("person", "By"),
    Column("approver", "Approved by"),
    Column("findings", "Findings", Kind.DATA, words=_findings_in_words),
]


def exceptions(query: Query) -> Sheet:
    """Every exception, with who approved it and the auditors' findings."""
    found = FloorException.objects.filter(query.where(table="table__code", round="round", kind="kind"))
    if person := query["person"]:
        found = found.filter(Q(by=person) | Q(approver=person))
    listed = list(found.order_by("day", "at", "id").values_list("id", "kind"))
    kinds, chart = Counter(kind.replace("_", " ") for _, kind in listed).most_common(), None
    if len(kinds) > 1:
        labels, counts = zip(*kinds, strict=True)
        chart = Chart("bar", "Exceptions by kind", Kind.INTEGER, labels, [Series("Exceptions", counts)])
    rows = _rows([id for id, _ in listed], ZoneInfo(query.casino.time_zone))
    return Sheet("Exceptions", COLUMNS, rows, len(listed), {"exceptions": len(listed)}, chart=chart)


def _rows(ids: Sequence[int], zone: ZoneInfo) -> Iterator[Row]:
    codes, names = table_codes(), staff_names()
    for start in range(0, len(ids), CHUNK):
        for row in FloorException.objects.filter(id__in=ids[start : start + CHUNK]).order_by("day", "at", "id"):
            findings = [
                {
                    **f,
                    "by": names.get(f["by"], "Pitbook"),
                    "at": datetime.fromisoformat(f["at"]).astimezone(zone).isoformat(),
                }
                for f in row.findings
            ]
            yield vars(row) | {
                "table": codes.get(row.table_id),
                "person": names.get(row.by_id),
                "approver": names.get(row.approver_id),
                "findings": findings,
            }


# Any kind may be asked for, since one that has never happened is an answer too.
KIND = Filter(
    "kind",
    "Kind",
    "choice",
    lambda text: "_".join(text.lower().split()),
    lambda: spelt(FloorException.objects.values_list("kind", flat=True).distinct()),
)
EXCEPTIONS = Report("exceptions", "Exceptions", exceptions, (*DAYS, TABLE, PERSON, ROUND, KIND), AUDITORS)
