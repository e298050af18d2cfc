"""What a period's interim counts show by the books as they are now, corrections included."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from msgspec import Struct

from payouts import money
from tables.actor import Actor
from tables.facts.base import Chips
from tables.models import BuyIn, InterimCount, Period, Repayment, Round, Slip
from tables.models.money import counted_win
from tables.selectors.counts import period_for
from tables.selectors.paging import Page, cut_list
from tables.selectors.periods import amount, as_adjusted


@dataclass(frozen=True)
class Reading:
    """An interim count, with the period's figures up to it. `played` is None where hands are missing."""

    count: InterimCount
    drop: int
    win: int
    played: int | None

    @property
    def bounds(self) -> tuple[int, int]:
        """The least and the most by which the tray can have been over. They differ if play went on meanwhile."""
        assert self.played is not None
        over = self.win - self.played
        return over - self.count.leeway_above, over + self.count.leeway_below

    @property
    def variance(self) -> int | None:
        """What play during the count does not explain."""
        return None if self.played is None else _nearest_zero(*self.bounds)


@dataclass(frozen=True)
class Slippage:
    """The tray moved away from the books, or back, between two counts. With no `start` it is since the opener."""

    start: Reading | None
    end: Reading
    amount: int


class InterimView(Struct, frozen=True):
    """`drop` and `win` are the period's up to this count. `variance` is null where not every hand was entered."""

    id: int
    at: datetime
    tray: str
    chips: Chips
    drop: str
    win: str
    variance: str | None
    struck_out: bool


def readings(adjusted: Period, rows: Callable[[QuerySet[Any]], Sequence[Any]] = list) -> list[Reading]:
    """Each interim count of a period, oldest first. An action gives `rows`, to lay its changes over those stored."""
    counts: Sequence[InterimCount] = rows(InterimCount.objects.filter(period=adjusted.id).order_by("id"))
    if not counts:
        return []
    buy_ins = rows(BuyIn.objects.filter(period=adjusted.id))
    repayments = rows(Repayment.objects.filter(period=adjusted.id))
    slips = rows(Slip.objects.filter(pk__in={id for count in counts for id in count.slips}))
    rounds = rows(Round.objects.filter(period=adjusted.id).only("number", "paid"))

    def reading(count: InterimCount) -> Reading:
        moved = [slip for slip in slips if slip.id in count.slips]
        drop = sum(buy_in.amount for buy_in in buy_ins if buy_in.id <= count.after)
        win = counted_win(
            opener=adjusted.opener,
            fills=sum(slip.amount for slip in moved if slip.kind == Slip.Kind.FILL),
            credits=sum(slip.amount for slip in moved if slip.kind == Slip.Kind.CREDIT),
            closer=count.tray,
            drop=drop,
            repaid=sum(repayment.in_chips for repayment in repayments if repayment.id <= count.after),
        )
        paid = sum(sum(round.paid.values()) for round in rounds if round.number <= count.last_round)
        return Reading(count, drop, win, played=None if count.incomplete else count.put_right - paid)

    return [reading(count) for count in counts]


def latest_reading(period: Period) -> Reading | None:
    """Of an open period, the latest count that has not been struck out."""
    standing = [reading for reading in readings(period) if not reading.count.struck_out]
    return standing[-1] if standing else None


def slippages(standing: Sequence[Reading], limit: int) -> list[Slippage]:
    """Where the tray's variance changed by more than the limit, so that one shortage is found once.

    A count is held against every count since the last such change, the latest first. So small losses add up, and a
    count that play left in doubt hides nothing from the next.
    """
    found = []
    earlier: list[Reading | None] = [None]  # the opener, which is exact
    for reading in standing:
        if reading.variance is None:
            continue
        changes = (Slippage(start, reading, _change(start, reading)) for start in reversed(earlier))
        if slippage := next((change for change in changes if abs(change.amount) > limit), None):
            found.append(slippage)
            earlier = [] if abs(reading.variance) > limit else [None]
        earlier.append(reading)
    return found


def interim_counts(code: str, number: int, *, by: Actor, page: Page | None = None) -> list[InterimView]:
    """A period's interim counts, oldest first."""
    every = readings(as_adjusted(period_for(code, number, by)))
    return [
        InterimView(
            id=reading.count.id,
            at=reading.count.at,
            tray=money.text(reading.count.tray),
            chips=reading.count.chips,
            drop=money.text(reading.drop),
            win=money.text(reading.win),
            variance=amount(reading.variance),
            struck_out=reading.count.struck_out,
        )
        for reading in cut_list(every, page, lambda reading: [reading.count.id])
    ]


def _change(start: Reading | None, end: Reading) -> int:
    least_before, most_before = start.bounds if start else (0, 0)
    least, most = end.bounds
    return _nearest_zero(least - most_before, most - least_before)


def _nearest_zero(least: int, most: int) -> int:
    return min(max(least, 0), most)
