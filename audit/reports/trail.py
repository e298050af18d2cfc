"""The audit trail: the journal in order of time, a sentence to a record."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import merge
from operator import itemgetter
from zoneinfo import ZoneInfo

from django.db.models import Count, Max, Min, Q, QuerySet

from audit.own_days import of_days, own_day
from audit.reports.fields import Choice, Time, Until, spelt
from audit.reports.filters import PERSON, ROUND, TABLE, Filters
from audit.reports.phrases import OMISSIONS, Names
from audit.reports.query import Query
from audit.reports.report import AUDITORS, Report
from audit.reports.retelling import retold
from audit.reports.sentences import sentence
from audit.reports.sheet import Column, Kind, Row, Sheet, coded, in_order
from audit.reports.spans import Span
from tables.facts import KINDS
from tables.facts.rounds import Entered, RoundSettled, RoundStarted
from tables.journal import encoding
from tables.models import HOUSE, Record, Table

HELD = 10_000
"""Records in memory at once, over all the streams."""
PLAY = (RoundStarted.kind, Entered.kind, RoundSettled.kind)

COLUMNS = [
    Column("at", "Time", Kind.TIME),
    Column("zone", "Time zone", printed=False, added=True),
    Column("day", "Made in the day", Kind.DATE, printed=False),
    Column("for_day", "For the day", Kind.DATE, added=True),
    Column("shift", "Shift", Kind.INTEGER, printed=False),
    Column("table", "Table"),
    Column("seq", "Record", Kind.INTEGER),
    Column("round", "Round", Kind.INTEGER, printed=False),
    coded("kind", "Kind", printed=False),
    Column("text", "What happened", read=lambda row: retold(row["fact"], row["names"])),
    Column("person", "By"),
    Column("approver", "Approved by"),
    Column("device", "Device"),
]
NOTES = [
    "A record is numbered within its table's stream, or the house's if it has no table.",
    "A day has its own counts and close, whenever they were made. A later correction is in that day and in its own.",
]


@dataclass(frozen=True)
class Run:
    """The records that were found in one stream."""

    stream: int
    first: int
    last: int
    count: int


class TrailFilters(Filters):
    table = TABLE
    person = PERSON
    round = ROUND
    kind = Choice("Kind", lambda: spelt(kind for kind, _ in KINDS))
    since = Time("Since")
    until = Until("Until")
    omit = Choice(
        "Leave out", lambda: [(name, text.capitalize()) for name, text in OMISSIONS.items()], unchosen="Nothing"
    )


def trail(query: Query) -> Sheet:
    """Every record as a plain sentence, with its time, who did it and who approved."""
    return told("Audit trail", records(query), query)


def records(query: Query) -> QuerySet[Record]:
    any_day = query.but({"from": None, "to": None})
    found = Record.objects.filter(
        of_days(query["from"], query["to"]),
        any_day.where(round="round", kind="kind", since="at__gte", until="at__lte"),
    )
    if query["omit"] == "play":
        found = found.exclude(kind__in=PLAY)
    elif query["omit"] == "tables":
        found = found.filter(stream=HOUSE)
    if query["table"]:
        found = found.filter(stream=Table.objects.get(code=query["table"]).id)
    if person := query["person"]:
        # A body's keys are sorted, so one that has an approver begins with them.
        start = b'{"approver":%d' % person
        found = found.filter(Q(by=person) | Q(body__gte=start + b",", body__lt=start + b"-"))
    return found


def told(title: str, found: QuerySet[Record], query: Query) -> Sheet:
    by_stream = found.values("stream").annotate(first=Min("seq"), last=Max("seq"), count=Count("*"))
    runs = [Run(**row) for row in by_stream.order_by("stream")]
    count = sum(run.count for run in runs)
    rows = _rows(found, runs, ZoneInfo(query.casino.time_zone))
    return Sheet(title, COLUMNS, rows, count, {"records": count}, NOTES)


def _rows(found: QuerySet[Record], runs: Sequence[Run], zone: ZoneInfo) -> Iterator[Row]:
    """Each stream keeps its own order, even where a clock was put back."""
    names = Names()
    share = HELD // max(1, len(runs))
    chunk = min(1000, max(50, share))
    streams = [
        in_order(found.filter(stream=run.stream).values("seq", "body"), "seq", chunk, (run.first, run.last))
        for run in runs
    ]
    bodies = [map(encoding.decode, map(itemgetter("body"), stream)) for stream in streams]
    for body in merge(*bodies, key=lambda body: body.at):
        fact = body.fact
        yield {
            "at": body.at,
            "zone": body.at.astimezone(zone).tzname(),
            "day": body.day,
            "for_day": own_day(body),
            "shift": body.shift,
            "table": None if body.stream == HOUSE else names.table(body.stream),
            "seq": body.seq,
            "round": body.facts.get("round"),
            "kind": body.kind,
            "text": sentence(fact, names),
            "fact": fact,
            "names": names,
            "person": body.by and names.staff(body.by),
            "approver": body.approver and names.staff(body.approver),
            "device": body.device and names.device(body.device),
        }


TRAIL = Report("trail", "Audit trail", trail, TrailFilters, AUDITORS, opens_on=Span.TODAY)
