"""A fill or credit slip, from request to signature."""

from tables.books import Books
from tables.facts.base import Chips, Fact, Money
from tables.models import Period, Slip


class SlipRequested(Fact, frozen=True, kw_only=True):
    kind = "slip_requested"

    number: int
    direction: str  # fill or credit
    chips: Chips
    amount: Money

    def apply(self, books: Books) -> None:
        books.add(
            Slip,
            number=self.number,
            kind=self.direction,
            chips=self.chips,
            amount=self.amount,
            day=books.stamp.day,
            requested_at=books.stamp.at,
            requested_by_id=books.stamp.by,
        )


class SlipIssued(Fact, frozen=True, kw_only=True):
    kind = "slip_issued"

    slip: int
    number: int

    def apply(self, books: Books) -> None:
        slip = books.get(Slip, self.slip)
        slip.status = Slip.Status.ISSUED
        slip.issued_by_id = books.stamp.by


class SlipCarried(Fact, frozen=True, kw_only=True):
    """Security has signed that the chips match the slip."""

    kind = "slip_carried"

    slip: int
    number: int
    carrier: int

    def apply(self, books: Books) -> None:
        books.get(Slip, self.slip).carrier_id = self.carrier


class SlipSigned(Fact, frozen=True, kw_only=True):
    kind = "slip_signed"

    slip: int
    number: int
    dealer: int | None = None
    pit_boss: int | None = None
    period: int | None = None  # given with the last signature, when the chips move

    def apply(self, books: Books) -> None:
        slip = books.get(Slip, self.slip)
        slip.dealer_id = slip.dealer_id or self.dealer
        slip.pit_boss_id = slip.pit_boss_id or self.pit_boss
        if self.period:
            period = books.get(Period, self.period)
            slip.status = Slip.Status.SIGNED
            slip.ended_at = books.stamp.at
            slip.period_id = period.id
            slip.day = period.day
            if slip.kind == Slip.Kind.FILL:
                period.fills += slip.amount
            else:
                period.credits += slip.amount


class SlipVoided(Fact, frozen=True, kw_only=True):
    kind = "slip_voided"

    slip: int
    number: int
    reason: str

    def apply(self, books: Books) -> None:
        slip = books.get(Slip, self.slip)
        stamp = books.stamp
        slip.status = Slip.Status.VOID
        slip.ended_at = stamp.at
        slip.reason = self.reason
        slip.voided_by_id = stamp.by
        slip.void_approver_id = stamp.approver
        books.note_exception("slip_voided", f"Slip {self.number}: {self.reason}", amount=slip.amount)
