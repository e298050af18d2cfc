"""A period as its page tells it: how its win is made up, what has been corrected, and what is still owed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from payouts import money
from tables.facts.base import Chips
from tables.facts.counts import DropRecounted
from tables.facts.markers import RepaymentSuperseded
from tables.facts.periods import Superseded
from tables.journal.encoding import Body
from tables.models import Figure, Period, Round, Slip, Staff
from tables.procedures.differences import less
from tables.selectors.counts import Box, counts_of_box

Amount = int | str | None
"""Hundredths, or a word for why there are none."""


@dataclass(frozen=True)
class Line:
    """`amount` is as the day was closed, and `adjusted` is with what has been changed since, if that differs."""

    label: str
    amount: Amount
    adjusted: Amount
    corrected: bool
    is_sum: bool
    signed: bool

    @property
    def unknown(self) -> str:
        return self.amount if isinstance(self.amount, str) else ""


@dataclass(frozen=True)
class Correction:
    what: str
    figure: str
    fact: Superseded | RepaymentSuperseded
    at: datetime
    signers: list[str]
    buy_in: int | None = None
    chips: Chips | None = None


@dataclass(frozen=True)
class Counting:
    """The count of the box, or a recount. `off` is by how much it is over what the box should hold."""

    box: Box
    off: Box
    reason: str
    at: datetime
    signers: list[str]


@dataclass(frozen=True)
class Remedied:
    """`owed` is what each seat is still due, or with a minus sign has had too much."""

    round: Round
    owed: dict[str, int]


def win_lines(period: Period, adjusted: Period, changes: Sequence[Correction]) -> Iterator[Line]:
    line = _lines_of(period, adjusted, changes)
    if period.closer is not None:
        yield line("Closer", lambda p: p.closer, Figure.CLOSER)
    else:
        yield line("Tray, as it should be", lambda p: "incomplete" if p.incomplete else p.tray)
    yield line("+ Credits", lambda p: p.credits, Figure.CREDITS)
    yield line("+ Drop, estimated" if period.estimated else "+ Drop", lambda p: p.drop, Figure.COUNTED)
    yield line("− Opener", lambda p: p.opener, Figure.OPENER)
    yield line("− Fills", lambda p: p.fills, Figure.FILLS)
    if period.repaid or adjusted.repaid:
        yield line("− Markers repaid in chips", lambda p: p.repaid, Figure.REPAID)
    yield line("Win", lambda p: "at the closer" if p.untracked else p.win, is_sum=True)


def variance_lines(period: Period, adjusted: Period, changes: Sequence[Correction]) -> Iterator[Line]:
    line = _lines_of(period, adjusted, changes)
    yield line("Played win", lambda p: "incomplete" if p.incomplete else p.played_win)
    if period.coupons:
        yield line("Won by coupons", lambda p: p.coupons)
    if period.adjustments:
        yield line("Chips for a closed day's rounds", lambda p: p.adjustments, signed=True)
    yield line("Buy-ins", lambda p: p.buy_ins, Figure.BUY_INS)
    yield line("Tray over or short", _tray_variance, signed=True)
    yield line("Box over or short", lambda p: "not counted" if p.estimated else p.box_variance, signed=True)
    yield line("Variance", _variance, is_sum=True, signed=True)


def told(period: Period, records: Sequence[Body]) -> Iterator[Correction]:
    slips = dict(Slip.objects.filter(period=period).values_list("id", "number"))
    markers = dict(period.buy_in_set.exclude(marker="").values_list("id", "marker"))
    for record in records:
        match fact := record.fact:
            case RepaymentSuperseded():
                how = f", in {fact.paid_in} and not {fact.was_in}" if fact.paid_in != fact.was_in else ""
                what = f"A repayment of marker {fact.number}{how}"
                yield Correction(what, Figure.REPAID, fact, record.at, _signers(record))
            case Superseded():
                what = _what(fact, slips, markers)
                yield Correction(what, fact.figure, fact, record.at, _signers(record), fact.buy_in, fact.chips)


def countings(adjusted: Period, should_hold: Box) -> list[Counting]:
    return [
        Counting(count.box, count.box.less(should_hold), count.reason, count.record.at, _signers(count.record))
        for count in counts_of_box(adjusted)
    ]


def remedied(period: Period) -> list[Remedied]:
    rounds = period.rounds.filter(remedied=True).order_by("number")
    return [Remedied(round, dict(sorted(less(round.due, round.paid, round.put_right).items()))) for round in rounds]


def _lines_of(period: Period, adjusted: Period, changes: Sequence[Correction]) -> Callable[..., Line]:
    corrected = {change.figure for change in changes if not change.fact.adjusts}

    def line(
        label: str, read: Callable[[Period], Amount], figure: str = "", *, is_sum: bool = False, signed: bool = False
    ) -> Line:
        later = read(adjusted) if read(adjusted) != read(period) else None
        return Line(label, read(period), later, figure in corrected, is_sum, signed)

    return line


def _tray_variance(period: Period) -> Amount:
    if period.incomplete:
        return "incomplete"
    return "not counted" if period.closer is None else period.tray_variance


def _variance(period: Period) -> Amount:
    """Before the closer it is 0 by definition, which would gainsay an interim count."""
    if period.incomplete:
        return "incomplete"
    return "at the closer" if period.closer is None else period.variance


def _what(fact: Superseded, slips: dict[int, int], markers: dict[int, str]) -> str:
    if isinstance(fact, DropRecounted) and fact.was_markers not in (None, fact.markers):
        return f"The drop, with {money.shown(fact.markers)} in markers and not {money.shown(fact.was_markers or 0)}"
    if fact.buy_in:
        return f"Marker {markers[fact.buy_in]}" if fact.buy_in in markers else "A buy-in"
    if fact.slip:
        return f"Slip {slips[fact.slip]}"
    return "The drop" if fact.figure == Figure.COUNTED else f"The {fact.figure}"


def _signers(record: Body) -> list[str]:
    people = [person for person in (record.by, record.approver) if person]
    staff = Staff.objects.in_bulk(people)
    return [str(staff[person]) for person in people]
