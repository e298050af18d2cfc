"""A box counted in its parts, a pit boss's interim counts of a tray, and the settings for both."""

from payouts import money
from tables.books import Books
from tables.facts.base import Chips, Fact, Money
from tables.facts.periods import DropCounted, Superseded, post
from tables.models import InterimCount, Period


class CountingSet(Fact, frozen=True, kw_only=True):
    kind = "counting_set"

    notes: list[Money] = []
    interim_minutes: int = 0

    def apply(self, books: Books) -> None:
        self.copy_to(books.owner)


class DropItemised(DropCounted, frozen=True, kw_only=True):
    """Version 2 says what the cash was made of; or that the count was `undivided`, so that `cash` is the whole drop."""

    kind = "drop_counted"
    version = 2

    notes: Chips = {}
    coin: Money = 0
    undivided: bool = False


class DropRecounted(Superseded, frozen=True, kw_only=True):
    """Version 2 is a recount with its parts. `was_markers` is empty where the count before it had only a total."""

    kind = "superseded"
    version = 2

    markers: Money
    was_markers: Money | None = None
    notes: Chips = {}
    coin: Money = 0

    @property
    def change_in_words(self) -> str:
        return f"was {box_in_words(self.was, self.was_markers)} and is now {box_in_words(self.amount, self.markers)}"

    def apply(self, books: Books) -> None:
        change = self.amount - self.was
        if change:
            post(books, self.period, self.figure, change, adjusts=self.adjusts, reason=self.reason)
        number = books.get(Period, self.period).number
        books.note_exception("recount", f"Period {number}'s drop {self.change_in_words}: {self.reason}", amount=change)


def box_in_words(drop: int, markers: int | None) -> str:
    if not markers:
        return money.shown(drop)
    return f"{money.shown(drop)} ({money.shown(drop - markers)} in cash and {money.shown(markers)} in markers)"


class InterimCounted(Fact, frozen=True, kw_only=True):
    kind = "interim_counted"

    period: int
    tray: Money
    chips: Chips = {}
    after: int
    slips: list[int] = []
    last_round: int = 0
    incomplete: bool = False
    put_right: Money = 0
    leeway_below: Money = 0
    leeway_above: Money = 0

    def apply(self, books: Books) -> None:
        self.copy_to(books.add(InterimCount, at=books.stamp.at, by_id=books.stamp.by))


class InterimCorrected(Fact, frozen=True, kw_only=True):
    kind = "interim_corrected"

    count: int
    was: Money
    tray: Money
    chips: Chips = {}
    reason: str

    def apply(self, books: Books) -> None:
        count = books.get(InterimCount, self.count)
        if count.first_tray is None:
            count.first_tray = self.was
        count.tray = self.tray
        count.chips = self.chips
        count.reason = self.reason
        text = f"An interim count was {money.shown(self.was)} and is now {money.shown(self.tray)}: {self.reason}"
        books.note_exception("interim_corrected", text, amount=self.tray - self.was)


class InterimStruckOut(Fact, frozen=True, kw_only=True):
    kind = "interim_struck_out"

    count: int
    was: Money
    reason: str

    def apply(self, books: Books) -> None:
        count = books.get(InterimCount, self.count)
        count.struck_out = True
        count.reason = self.reason
        text = f"An interim count of {money.shown(self.was)} was struck out: {self.reason}"
        books.note_exception("interim_corrected", text)


class RunningWinStated(Fact, frozen=True, kw_only=True):
    """What an open period had won and dropped by its latest interim count. With no `count`, none stands any more."""

    kind = "running_win_stated"

    period: int
    count: int | None = None
    win: Money | None = None
    drop: Money | None = None

    def apply(self, books: Books) -> None:
        period = books.get(Period, self.period)
        period.interim_at = books.get(InterimCount, self.count).at if self.count else None
        period.interim_win = self.win
        period.interim_drop = self.drop
