"""Reading what was counted, by denomination or as one sum."""

from collections.abc import Mapping, Sequence

from payouts import Invalid, Refusal, money
from tables.facts.base import Chips
from tables.journal.writer import Writer
from tables.models import Approval, Period
from tables.preconditions import MOST_CHIPS, count_chips, require_total
from tables.selectors.counts import Box


def read_box(
    banknotes: Sequence[int],
    *,
    cash: int | None,
    markers: int | None,
    notes: Mapping[int, int] | None,
    coin: int | None,
) -> Box:
    """The cash is given as one sum, or as notes and coin, or both ways. With no `markers` it is the whole drop."""
    for note, count in (notes or {}).items():
        if count and note not in banknotes:
            ours = ", ".join(money.shown(note).removesuffix(".00") for note in banknotes)
            advice = "Count any other with the coin and odd sums."
            raise Invalid(f"There is no {money.shown(note)} note. The notes are {ours}. {advice}")
        if type(count) is not int or not 0 <= count <= MOST_CHIPS:
            raise Invalid(f"The count of {money.shown(note)} notes must be from 0 to {MOST_CHIPS:,}, not {count}.")
    odd = require_total("sum of the coin", coin or 0)
    if notes or coin is not None:
        itemised = odd + sum(note * count for note, count in (notes or {}).items())
        cash = _require_same("notes and coin", itemised, cash)
    if cash is None:
        raise Invalid("No cash is counted yet. Give the notes, or the cash as one sum, even if it is 0.")
    drop = require_total("cash", cash) + require_total("sum of the markers", markers or 0)
    return Box(drop, markers, {money.text(note): count for note, count in (notes or {}).items() if count}, odd)


def read_tray(write: Writer, *, tray: int | None, chips: Mapping[int, int] | None) -> tuple[Chips, int]:
    """A tray's chips and their worth. It is given as one sum, or by denomination, or both ways."""
    if chips:
        counted, worth = count_chips(write, chips)
        return counted, _require_same("chips", worth, tray)
    if tray is None:
        raise Invalid("Nothing is counted yet. Give what the tray holds, or how many there are of each chip.")
    return {}, require_total("tray's total", tray)


def require_countable(period: Period) -> None:
    """This can be the first count of a period's box."""
    if not period.closed_at:
        raise Refusal("box_on_table", "That box is still on the table. Close it or roll it over first.")
    if period.counted is not None:
        raise Refusal("already_counted", "That box has been counted. A new figure is a recount.")


def was_asked_as(write: Writer, summary: str) -> bool:
    """A count that has waited for approval since release 0.1.0 is in that release's words."""
    signer = write.by.second
    if not (signer and signer.approval):
        return False
    return write.get(Approval, signer.approval).summary == summary


def _require_same(pieces: str, worth: int, total: int | None) -> int:
    if total is not None and total != worth:
        raise Invalid(f"The {pieces} come to {money.shown(worth)}, and not to {money.shown(total)}. Check them both.")
    return worth
