"""Someone's word that the clock is right, and what is booked again after one that was not."""

from datetime import date, datetime, timedelta

from tables.books import Books
from tables.facts.base import Fact
from tables.models import (
    Adjustment,
    Alert,
    Booked,
    BuyIn,
    CardChange,
    FloorException,
    Period,
    Repayment,
    Round,
    Shoe,
    Sitting,
    Slip,
    Transfer,
)

DATED: dict[str, type[Booked]] = {
    "rounds": Round,
    "shoes": Shoe,
    "sittings": Sitting,
    "slips": Slip,
    "buy_ins": BuyIn,
    "transfers": Transfer,
    "adjustments": Adjustment,
    "card_changes": CardChange,
    "alerts": Alert,
    "exceptions": FloorException,
}
"""The rows that take their day from a period, under the names that records give them."""


class ClockConfirmed(Fact, frozen=True, kw_only=True):
    """The record's own time is the one confirmed."""

    kind = "clock_confirmed"


class PeriodRebooked(Fact, frozen=True, kw_only=True):
    """A period that a wrong clock booked to the day `was` goes to its true `day`, and these rows with it."""

    kind = "period_rebooked"

    period: int
    number: int
    was: date
    day: date
    rows: dict[str, list[int]] = {}  # by the names in `DATED`

    def apply(self, books: Books) -> None:
        books.get(Period, self.period).day = self.day
        for name, ids in self.rows.items():
            for id in ids:
                vars(books.get(DATED[name], id))["day"] = self.day
        text = f"Period {self.number} was booked to {self.was} by a clock that was ahead, and is now of {self.day}."
        books.note_exception("rebooked", text, day=self.day)


class CashRedated(Fact, frozen=True, kw_only=True):
    """Buy-ins and repayments that a wrong clock dated go to their true day in the cash log."""

    kind = "cash_redated"

    clock_day: date
    buy_ins: list[int] = []
    repayments: list[int] = []

    def apply(self, books: Books) -> None:
        for id in self.buy_ins:
            books.get(BuyIn, id).clock_day = self.clock_day
        for id in self.repayments:
            books.get(Repayment, id).clock_day = self.clock_day


class ClockWasAhead(Fact, frozen=True, kw_only=True):
    """Of the records `first` to `last`, those dated from `wrong_from` on were made so many `milliseconds` earlier.

    It sets right the times of these `sittings`. The table's rebookings follow it.
    """

    kind = "clock_was_ahead"

    first: int
    last: int
    wrong_from: datetime
    milliseconds: int
    sittings: list[int] = []

    def true_time(self, at: datetime) -> datetime:
        return at - timedelta(milliseconds=self.milliseconds) if at >= self.wrong_from else at

    def apply(self, books: Books) -> None:
        for id in self.sittings:
            sitting = books.get(Sitting, id)
            sitting.started_at = self.true_time(sitting.started_at)
            sitting.ended_at = sitting.ended_at and self.true_time(sitting.ended_at)
