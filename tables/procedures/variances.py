"""Holding a period's tray and box against its books, whenever either side changes."""

from collections.abc import Iterator
from dataclasses import dataclass

from payouts import money
from tables.facts.oversight import ExceptionNoted
from tables.journal.writer import Writer
from tables.models import BuyIn, FloorException, Period
from tables.preconditions import is_closed
from tables.procedures.interims import review_interims
from tables.selectors.counts import Box, bought, standing_box
from tables.selectors.periods import over_or_short, with_adjustments

RAISED = "variance"
CAME_RIGHT = "variance_came_right"


@dataclass(frozen=True)
class Part:
    """One thing that can be off. Each of its `differences` is held to the limit, and `amount` is what the win feels."""

    name: str
    amount: int
    differences: tuple[int, ...]
    text: str

    def exceeds(self, limit: int) -> bool:
        return any(abs(difference) > limit for difference in self.differences)


def note_variance(write: Writer, period: Period, counted: Box | None = None) -> None:
    """Say what is over the limit and has not been said, and what has come right. `counted` is this act's own count."""
    if period.closer is None:
        review_interims(write, period)
        return
    adjusted = _adjusted(write, period)
    limit = write.casino.variance_limit
    parts = list(_parts(write, adjusted, counted or standing_box(adjusted)))
    for part in parts:
        _note(write, period, part, is_off=part.exceeds(limit))
    if not any(part.exceeds(limit) for part in parts):
        whole = sum(part.amount for part in parts)
        together = Part("whole", whole, (whole,), f"in all, it is {over_or_short(whole)}")
        _note(write, period, together, is_off=together.exceeds(limit))


def note_opener(write: Writer, last: Period, period: Period) -> None:
    """A tray is locked from one period's closer to the next one's opener, so the two should agree."""
    closer = _adjusted(write, last).closer
    opener = _adjusted(write, period).opener
    if closer is not None and closer != opener:
        text = f"The opener is {money.text(opener)}, but the last closer was {money.text(closer)}."
        _write_exception(write, period, "opener_differs", text, opener - closer)


def _adjusted(write: Writer, period: Period) -> Period:
    return with_adjustments(period, write.with_changes(period.adjustment_set.all(), period))


def _parts(write: Writer, adjusted: Period, counted: Box | None) -> Iterator[Part]:
    if (tray := adjusted.tray_variance) is not None:
        yield Part("tray", tray, (tray,), f"the tray is {over_or_short(tray)}")
    if not counted:
        return
    off = counted.less(bought(adjusted, write.with_changes(BuyIn.objects.filter(period=adjusted.id), adjusted)))
    if off.cash is None or not off.markers:
        yield Part("box", off.drop, (off.drop,), f"the box is {over_or_short(off.drop)}")
    else:
        text = f"the box's cash is {over_or_short(off.cash)}, and its markers are {over_or_short(off.markers)}"
        yield Part("box", off.drop, (off.drop, off.cash, off.markers), text)


def _note(write: Writer, period: Period, part: Part, *, is_off: bool) -> None:
    about = f"period {period.id} {part.name} "
    subject = about + " ".join(map(money.text, part.differences))
    last = _last_word(period, part, about)
    standing = last if last and last.kind == RAISED else None
    if is_off and not (standing and standing.subject == subject):
        topic = RAISED
        text = f"Period {period.number}{', as corrected' if standing else ''}: {part.text}."
    elif standing and not is_off:
        topic = CAME_RIGHT
        text = f"Period {period.number}'s variance has come right: {part.text}."
    else:
        return
    _write_exception(write, period, topic, text, part.amount, subject)


def _write_exception(write: Writer, period: Period, topic: str, text: str, amount: int, subject: str = "") -> None:
    day = period.day
    if is_closed(write, day):  # its list of exceptions stays as the auditor closed it
        day = write.day
        text += f" Its gaming day, {period.day}, is closed."
    write.also(ExceptionNoted(topic=topic, text=text, day=day, subject=subject, amount=amount))


def _last_word(period: Period, part: Part, about: str) -> FloorException | None:
    said = FloorException.objects.filter(table=period.table_id, kind__in=(RAISED, CAME_RIGHT), id__gt=period.id)
    said = said.order_by("id")
    last = said.filter(subject__startswith=about).last()
    if not last and part.name == "whole":  # release 0.1.0 noted a period's variance as one, with no subject
        return said.filter(subject="", text__startswith=f"Period {period.number}: ").last()
    return last
