"""A table's period: opener, buy-ins, closer and drop count, and the figures that supersede them."""

from datetime import date

from payouts import money
from tables import names
from tables.books import Books
from tables.facts.base import Chips, Fact, Money
from tables.models import Adjustment, BuyIn, Figure, Period, Sitting, Slip


class PeriodOpened(Fact, frozen=True, kw_only=True):
    kind = "period_opened"

    number: int
    day: date
    shift: int | None
    chips: Chips
    opener: Money

    def apply(self, books: Books) -> None:
        table = books.table
        period = books.add(
            Period,
            number=self.number,
            day=self.day,
            shift=self.shift,
            pit_id=table.pit_id,
            game=table.game,
            opened_at=books.stamp.at,
            incomplete=not table.keying,
            opener=self.opener,
            opener_chips=self.chips,
        )
        table.period_id = period.id
        table.period_count = self.number


class PeriodClosed(Fact, frozen=True, kw_only=True):
    kind = "period_closed"

    period: int
    number: int
    chips: Chips
    closer: Money
    rolled_over: bool = False

    def apply(self, books: Books) -> None:
        period = books.get(Period, self.period)
        period.closer = self.closer
        period.closer_chips = self.chips
        period.closed_at = books.stamp.at
        period.rolled_over = self.rolled_over
        books.table.period_id = None


class BoughtIn(Fact, frozen=True, kw_only=True):
    kind = "bought_in"

    period: int
    amount: Money
    marker: str = ""
    player: int | None = None
    sitting: int | None = None

    def apply(self, books: Books) -> None:
        books.add(
            BuyIn,
            period_id=self.period,
            day=books.stamp.day,
            at=books.stamp.at,
            amount=self.amount,
            marker=self.marker,
            marker_key=names.marker_key(self.marker),
            player_id=self.player,
            sitting_id=self.sitting,
        )
        books.get(Period, self.period).buy_ins += self.amount
        if self.sitting:
            books.get(Sitting, self.sitting).buy_ins += self.amount


class BoughtInOnDay(BoughtIn, frozen=True, kw_only=True):
    """Version 2 adds the gaming day by the clock, so that a later change of the shifts moves nobody's cash."""

    kind = "bought_in"
    version = 2

    clock_day: date

    def apply(self, books: Books) -> None:
        super().apply(books)
        books.get(BuyIn, books.stamp.id).clock_day = self.clock_day


class DropCounted(Fact, frozen=True, kw_only=True):
    kind = "drop_counted"

    period: int
    number: int
    cash: Money
    markers: Money

    def apply(self, books: Books) -> None:
        books.get(Period, self.period).counted = self.cash + self.markers


class Superseded(Fact, frozen=True, kw_only=True):
    """A new figure for a period's `opener`, `closer` or `counted`, or for one of its slips or buy-ins."""

    kind = "superseded"

    period: int
    figure: str  # a `Figure`
    was: Money
    amount: Money
    reason: str
    chips: Chips | None = None
    slip: int | None = None
    buy_in: int | None = None
    adjusts: bool = False  # the period's gaming day is closed

    def apply(self, books: Books) -> None:
        change = self.amount - self.was
        post(books, self.period, self.figure, change, adjusts=self.adjusts, reason=self.reason)
        if self.buy_in:
            what = self._change_buy_in(books.get(BuyIn, self.buy_in), books)
        elif self.slip:
            what = self._change_slip(books.get(Slip, self.slip))
        else:
            what = self._change_count(books.get(Period, self.period))
        books.note_exception(
            "recount" if self.figure == Figure.COUNTED else "superseded",
            f"{what} was {money.text(self.was)} and is now {money.text(self.amount)}: {self.reason}",
            amount=change,
        )

    # Each of these says what it changed.

    def _change_buy_in(self, buy_in: BuyIn, books: Books) -> str:
        buy_in.amount = self.amount
        if buy_in.sitting_id:
            books.get(Sitting, buy_in.sitting_id).buy_ins += self.amount - self.was
        return "A buy-in"

    def _change_slip(self, slip: Slip) -> str:
        slip.amount = self.amount
        slip.chips = self.chips
        return f"Slip {slip.number}"

    def _change_count(self, period: Period) -> str:
        if self.figure == Figure.COUNTED:
            return f"Period {period.number}'s drop"
        if self.chips is not None and not self.adjusts:
            if self.figure == Figure.OPENER:
                period.opener_chips = self.chips
            else:
                period.closer_chips = self.chips
        return f"Period {period.number}'s {self.figure}"


def post(books: Books, period: int, figure: str, change: int, *, adjusts: bool, reason: str) -> None:
    """Change a period's figure, or leave a closed day's as it is and book an adjustment beside it."""
    if adjusts:
        books.add(Adjustment, period_id=period, day=books.stamp.day, figure=figure, amount=change, reason=reason)
    else:
        books.get(Period, period).change(figure, change)
