"""A period's counts and corrections as the journal has them, since its row keeps only the latest totals."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from msgspec import Struct

from payouts import money
from tables.actor import Actor
from tables.errors import Missing
from tables.facts.base import Chips
from tables.facts.counts import DropItemised, DropRecounted
from tables.facts.periods import DropCounted, PeriodClosed, PeriodOpened, Superseded
from tables.journal import encoding
from tables.models import BuyIn, Figure, FloorException, Period, Record, record_id
from tables.selectors.paging import Page, cut_list
from tables.selectors.periods import amount
from tables.selectors.scope import table_for

FIRST_COUNTS = {Figure.OPENER: PeriodOpened.kind, Figure.CLOSER: PeriodClosed.kind, Figure.COUNTED: DropCounted.kind}
CORRECTIONS = ("superseded", "recount")
"""The kinds of exception that a new figure is entered as, under its own record's id."""


@dataclass(frozen=True)
class Box:
    """What a drop box held, or should hold. `markers` is None where only the whole drop is known."""

    drop: int
    markers: int | None = None
    notes: Chips = field(default_factory=dict)
    coin: int = 0

    @property
    def cash(self) -> int | None:
        return None if self.markers is None else self.drop - self.markers

    def less(self, other: "Box") -> "Box":
        """By how much it is over the other, part by part."""
        if self.markers is None or other.markers is None:
            return Box(self.drop - other.drop)
        return Box(self.drop - other.drop, self.markers - other.markers)


@dataclass(frozen=True)
class BoxCount:
    box: Box
    record: encoding.Body

    @property
    def reason(self) -> str:
        return str(self.record.facts.get("reason", ""))


class BoxCountView(Struct, frozen=True):
    """`cash` and `markers` are null where only the whole drop was recorded. A recount has a `reason`."""

    at: datetime
    drop: str
    cash: str | None
    markers: str | None
    notes: Chips
    coin: str
    reason: str


def bought(period: Period, buy_ins: Iterable[BuyIn]) -> Box:
    """What the box should hold. An imported day has no buy-ins to tell its markers from its cash."""
    if period.imported:
        return Box(period.buy_ins)
    return Box(period.buy_ins, sum(buy_in.amount for buy_in in buy_ins if buy_in.marker))


def first_count(period: Period, count: Figure) -> encoding.Body | None:
    """The record of a period's opener, closer or box."""
    if period.imported or period.figure(count) is None:
        return None
    records = Record.objects.filter(stream=period.table_id, kind=FIRST_COUNTS[count]).order_by("seq")
    seq = period.id - record_id(period.table_id, 0)
    # One at a time: it is among the first few, and years of records may follow.
    while raw := records.filter(seq__gte=seq).values_list("body", flat=True).first():
        body = encoding.decode(raw)
        if body.facts["number"] == period.number:
            return body
        seq = body.seq + 1
    return None


def corrections(period: Period) -> list[encoding.Body]:
    """The records that gave any of a period's amounts a new figure, oldest first."""
    start = record_id(period.table_id, 0)
    since = FloorException.objects.filter(table=period.table_id, kind__in=CORRECTIONS, id__gt=period.id)
    seqs = [id - start for id in since.values_list("id", flat=True)]
    records = Record.objects.filter(stream=period.table_id, seq__in=seqs).order_by("seq")
    bodies = map(encoding.decode, records.values_list("body", flat=True))
    return [body for body in bodies if body.facts.get("period") == period.id]


def corrections_of(period: Period, figure: Figure) -> list[encoding.Body]:
    return [body for body in corrections(period) if body.facts.get("figure") == figure]


def counts_of_box(period: Period) -> list[BoxCount]:
    """The count of a period's box and then each recount. The last one stands."""
    records = [first_count(period, Figure.COUNTED), *corrections_of(period, Figure.COUNTED)]
    return [BoxCount(_box_in(record), record) for record in records if record]


def standing_box(adjusted: Period) -> Box | None:
    """What the box held by its latest count, if it has been counted."""
    if adjusted.counted is None:
        return None
    if adjusted.imported:
        return Box(adjusted.counted)
    return counts_of_box(adjusted)[-1].box


def box_counts(code: str, number: int, *, by: Actor, page: Page | None = None) -> list[BoxCountView]:
    """The count of a period's drop box, and then each recount. The last one stands."""
    return [
        BoxCountView(
            at=count.record.at,
            drop=money.text(count.box.drop),
            cash=amount(count.box.cash),
            markers=amount(count.box.markers),
            notes=count.box.notes,
            coin=money.text(count.box.coin),
            reason=count.reason,
        )
        for count in cut_list(counts_of_box(period_for(code, number, by)), page, lambda count: [count.record.seq])
    ]


def period_for(code: str, number: int, by: Actor) -> Period:
    table = table_for(code, by)
    period = table.periods.filter(number=number).first()
    if not period:
        raise Missing(f"period {number} at {table.code}")
    return period


def _box_in(record: encoding.Body) -> Box:
    match fact := record.fact:
        case DropItemised(undivided=True):
            return Box(fact.cash)
        case DropItemised():
            return Box(fact.cash + fact.markers, fact.markers, fact.notes, fact.coin)
        case DropCounted():
            return Box(fact.cash + fact.markers, fact.markers)
        case DropRecounted():
            return Box(fact.amount, fact.markers, fact.notes, fact.coin)
    assert isinstance(fact, Superseded)
    return Box(fact.amount)
