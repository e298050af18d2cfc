"""Superseding a wrong amount with a new one. The old one stays on the record."""

from collections.abc import Mapping
from typing import Any

from payouts import Invalid, Refusal, money
from tables.actor import Actor, Role
from tables.facts.counts import DropRecounted, box_in_words
from tables.facts.periods import Superseded
from tables.journal.transaction import writing
from tables.journal.writer import Writer
from tables.models import BuyIn, Figure, Period, Slip
from tables.permissions import AT_THE_TABLE, allowed
from tables.players.cash import watch_cash
from tables.players.credit import judge_credit, note_excess
from tables.preconditions import (
    count_chips,
    is_closed,
    require_amount,
    require_as_seen,
    require_one_role,
    require_period,
    require_reason,
)
from tables.procedures.counts import read_box, was_asked_as
from tables.procedures.markers import require_correctable
from tables.procedures.slips import require_slip
from tables.procedures.variances import note_opener, note_variance
from tables.selectors.counts import corrections_of, standing_box
from tables.selectors.markers import one_marker
from tables.selectors.periods import as_adjusted, is_hidden
from tables.selectors.signers import count_signers

TRAY_COUNTS = (Figure.OPENER, Figure.CLOSER)


@allowed(*AT_THE_TABLE)
def correct_buy_in(
    code: str, buy_in: int, *, by: Actor, amount: int, reason: str, seen: Mapping[str, str] | None = None
) -> None:
    """Give a buy-in its right amount, which is 0 if it never happened."""
    require_amount("buy-in", amount, least=0)
    with writing(code, by=by) as write:
        row = write.own(BuyIn, buy_in)
        was = row.amount
        require_as_seen(seen, "this buy-in", amount=money.text(was))
        period = write.get(Period, row.period_id)
        what = "a buy-in"
        excess = None
        if row.marker:
            write.lock_house()
            marker = one_marker(buy_in)
            require_correctable(marker, amount)
            excess = judge_credit(write, marker.person, amount - was, released=not row.serial)
            what = f"marker {row.marker}"
        if excess:
            what += f", over the player's credit limit of {money.shown(excess.limit)},"
        _supersede(write, what, period, Figure.BUY_INS, was, amount, reason, buy_in=buy_in)
        note_excess(write, excess, row.marker)
        if not row.marker:
            buyer = row.player.person if row.player else None
            watch_cash(write, buyer, row.cash_day(write.casino.calendar), amount - was)


@allowed(*AT_THE_TABLE)
def correct_count(
    code: str,
    number: int,
    *,
    by: Actor,
    count: str,
    chips: Mapping[int, int],
    reason: str,
    seen: Mapping[str, str] | None = None,
) -> None:
    """Give a period's `opener` or `closer` its right count. At a roll-over, both periods take it."""
    if count not in TRAY_COUNTS:
        raise Invalid("The count is the opener or the closer.")
    if seen and is_hidden(count, by.role):  # the answer would tell them whether a guess was right
        raise Invalid("seen: A dealer is shown no count. Leave it out.")
    with writing(code, by=by) as write:
        period = require_period(write, number)
        counted, amount = count_chips(write, chips)
        was = as_adjusted(period).figure(count)
        if was is None:
            raise Refusal("table_open", f"Period {number} has no closer yet.")
        require_as_seen(seen, f"the {count}", amount=money.text(was))
        require_one_role(write, f"that {count}", count_signers(period, Figure(count)))
        what = f"period {number}'s {count}"
        closed, opened = _around(write, period, Figure(count))
        if closed and opened and closed.rolled_over:
            other, figure = (opened, Figure.OPENER) if count == Figure.CLOSER else (closed, Figure.CLOSER)
            _supersede(write, what, other, figure, was, amount, reason, chips=counted)
        _supersede(write, what, period, Figure(count), was, amount, reason, chips=counted)
        if closed and opened and amount != was:
            note_opener(write, closed, opened)


@allowed(Role.PIT_BOSS, Role.CASHIER)
def correct_slip(
    code: str, number: int, *, by: Actor, chips: Mapping[int, int], reason: str, seen: Mapping[str, str] | None = None
) -> None:
    """Give a signed slip the chips that really moved."""
    with writing(code, by=by) as write:
        slip = require_slip(write, number, Slip.Status.SIGNED)
        require_as_seen(seen, f"slip {number}", amount=money.text(slip.amount))
        counted, amount = count_chips(write, chips)
        assert slip.period_id
        period = write.get(Period, slip.period_id)
        figure = Figure.FILLS if slip.kind == Slip.Kind.FILL else Figure.CREDITS
        _supersede(write, f"slip {number}", period, figure, slip.amount, amount, reason, chips=counted, slip=slip.id)


@allowed(Role.CASHIER)
def recount_drop(
    code: str,
    number: int,
    *,
    by: Actor,
    reason: str,
    cash: int | None = None,
    markers: int = 0,
    notes: Mapping[int, int] | None = None,
    coin: int | None = None,
) -> None:
    """Count a drop box again, as blind as the first time, with a pit boss's approval."""
    reason = require_reason(reason)
    with writing(code, by=by) as write:
        period = require_period(write, number)
        box = read_box(write.casino.banknotes, cash=cash, markers=markers, notes=notes, coin=coin)
        was = standing_box(as_adjusted(period))
        if not was:
            raise Refusal("not_counted", "That box has not been counted yet.")
        require_one_role(write, "that count", count_signers(period, Figure.COUNTED))
        what = f"period {number}'s drop"
        _approve(write, what, period, Figure.COUNTED, was.drop, box.drop, reason, box_in_words(box.drop, markers))
        recounted = DropRecounted(
            period=period.id,
            figure=Figure.COUNTED,
            was=was.drop,
            was_markers=was.markers,
            amount=box.drop,
            markers=markers,
            notes=box.notes,
            coin=box.coin,
            reason=reason,
            adjusts=is_closed(write, period.day),
        )
        write(recounted)
        note_variance(write, period, box)


def _supersede(
    write: Writer, what: str, period: Period, figure: Figure, was: int, amount: int, reason: str, **subject: Any
) -> None:
    reason = require_reason(reason)
    _approve(write, what, period, figure, was, amount, reason, money.shown(amount))
    adjusts = is_closed(write, period.day)
    write(
        Superseded(period=period.id, figure=figure, was=was, amount=amount, reason=reason, adjusts=adjusts, **subject)
    )
    if amount != was:
        note_variance(write, period)


def _approve(
    write: Writer, what: str, period: Period, figure: Figure, was: int, amount: int, reason: str, new_alone: str
) -> None:
    """One who counts blind reads the request too, so for them it gives the `new_alone`."""
    if not period.tray_known:
        raise Refusal(
            "only_totals", "That day was imported with only its drop and win. Import it again to change them."
        )
    blind = is_hidden(figure, write.by.role)
    if amount == was and not blind:  # even "no change" would tell them that a guess was right
        raise Refusal("no_change", f"The record has {money.shown(was)} for {what} already.")
    summary = f"Change {what} from {money.text(was)} to {money.text(amount)}: {reason}"
    if blind and not was_asked_as(write, summary):
        summary = f"Change {what} to {new_alone}: {reason}{_earlier_corrections(period, figure)}"
    write.require_signature(summary)


def _earlier_corrections(period: Period, figure: Figure) -> str:
    """One who counts blind cannot be shown the figure that they replace, but is told that it is a correction too."""
    times = len(corrections_of(period, figure))
    if not times:
        return ""
    return f" (It has been corrected {'once' if times == 1 else f'{times} times'} already. This replaces that.)"


def _around(write: Writer, period: Period, count: Figure) -> tuple[Period | None, Period | None]:
    """The period that was closed and the one that was opened next, of which this count is the closer or the opener."""
    if period.imported:
        return None, None
    ids = write.table.periods.filter(imported=False).values_list("id", flat=True)
    if count == Figure.CLOSER:
        later = ids.filter(id__gt=period.id).order_by("id").first()
        return period, write.get(Period, later) if later else None
    earlier = ids.filter(id__lt=period.id).order_by("-id").first()
    return write.get(Period, earlier) if earlier else None, period
