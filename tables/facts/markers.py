"""What becomes of a marker, and a player's credit limit. The marker itself is issued by a `bought_in`."""

from datetime import date

from payouts import money
from tables.books import Books
from tables.facts.base import Fact, Money
from tables.facts.periods import post
from tables.models import BuyIn, CreditLimit, Figure, Period, Repayment, Transfer


class MarkerNumbered(Fact, frozen=True, kw_only=True):
    """The marker took its number from Pitbook's own sequence, and not from a printed form."""

    kind = "marker_numbered"

    marker: int
    number: str
    serial: int

    def apply(self, books: Books) -> None:
        books.get(BuyIn, self.marker).serial = self.serial


class MarkerRepaid(Fact, frozen=True, kw_only=True):
    kind = "marker_repaid"

    marker: int
    number: str
    player: int
    period: int
    amount: Money
    paid_in: str  # chips or cash
    clock_day: date

    def apply(self, books: Books) -> None:
        stamp = books.stamp
        repayment = books.add(
            Repayment,
            marker_id=self.marker,
            period_id=self.period,
            clock_day=self.clock_day,
            at=stamp.at,
            amount=self.amount,
            paid_in=self.paid_in,
            by_id=stamp.by,
            approver_id=stamp.approver,
        )
        books.get(Period, self.period).repaid += repayment.in_chips


class RepaymentSuperseded(Fact, frozen=True, kw_only=True):
    kind = "repayment_superseded"

    repayment: int
    number: str  # the marker's
    period: int
    was: Money
    was_in: str
    amount: Money
    paid_in: str
    reason: str
    adjusts: bool = False  # the period's gaming day is closed

    @property
    def change_in_words(self) -> str:
        return f"from {money.shown(self.was)} in {self.was_in} to {money.shown(self.amount)} in {self.paid_in}"

    @property
    def more_cash(self) -> int:
        now = Repayment(amount=self.amount, paid_in=self.paid_in)
        return now.in_cash - Repayment(amount=self.was, paid_in=self.was_in).in_cash

    def apply(self, books: Books) -> None:
        repayment = books.get(Repayment, self.repayment)
        chips_before = repayment.in_chips
        repayment.amount = self.amount
        repayment.paid_in = self.paid_in
        if more_chips := repayment.in_chips - chips_before:
            post(books, self.period, Figure.REPAID, more_chips, adjusts=self.adjusts, reason=self.reason)
        text = f"A repayment of marker {self.number} was changed {self.change_in_words}: {self.reason}"
        books.note_exception("superseded", text, amount=self.amount - self.was)


class MarkerTransferred(Fact, frozen=True, kw_only=True):
    kind = "marker_transferred"

    marker: int
    number: str
    amount: Money

    def apply(self, books: Books) -> None:
        _transfer(books, self.marker, self.amount)


class MarkerReturned(Fact, frozen=True, kw_only=True):
    kind = "marker_returned"

    marker: int
    number: str
    amount: Money
    reason: str

    def apply(self, books: Books) -> None:
        _transfer(books, self.marker, -self.amount)
        text = f"The cage returned marker {self.number} to the pit: {self.reason}"
        books.note_exception("marker_returned", text, amount=self.amount)


class CreditLimitSet(Fact, frozen=True, kw_only=True):
    kind = "credit_limit_set"

    player: int
    amount: Money
    reason: str

    def apply(self, books: Books) -> None:
        stamp = books.stamp
        self.copy_to(books.add(CreditLimit, at=stamp.at, by_id=stamp.by, approver_id=stamp.approver))


def _transfer(books: Books, marker: int, amount: int) -> None:
    stamp = books.stamp
    signers = {"by_id": stamp.by, "approver_id": stamp.approver}
    books.add(Transfer, marker_id=marker, day=stamp.day, at=stamp.at, amount=amount, **signers)
