"""A table's day: opening, rolling over, closing, limits, and the count of its drop box."""

from collections.abc import Mapping
from datetime import date, timedelta

from msgspec import structs

from payouts import Refusal, money
from tables.actor import SYSTEM, Actor, Role
from tables.clock import DAY
from tables.errors import Denied
from tables.facts.base import Chips
from tables.facts.counts import DropItemised, box_in_words
from tables.facts.house import DayClosed
from tables.facts.periods import DropCounted, PeriodClosed, PeriodOpened
from tables.facts.seats import PlayerLeft
from tables.facts.shoes import ShoeEnded
from tables.facts.table import DealerLeft, EntryResumed, LimitsChanged
from tables.journal.transaction import writing
from tables.journal.writer import Writer
from tables.models import ClosedDay, Dealer, Period, Sitting, Slip
from tables.permissions import AT_THE_TABLE, allowed
from tables.preconditions import (
    count_chips,
    is_closed,
    require_as_seen,
    require_between_rounds,
    require_open,
    require_period,
)
from tables.procedures.counts import read_box, require_countable, was_asked_as
from tables.procedures.dealers import arrive, require_licence
from tables.procedures.limits import (
    SideChanges,
    change_side_limits,
    limits_as_seen,
    note_limits,
    require_reachable_limits,
)
from tables.procedures.shoes import current_rules, fresh_shoe
from tables.procedures.variances import note_opener, note_variance
from tables.reader import feed
from tables.selectors.counts import Box
from tables.selectors.periods import PARTLY_SIGNED
from tables.validation import changed

LIMITS = ("min_bet", "max_bet", "min_side", "max_side")
LIMIT_SETTINGS = (*LIMITS, "box_limit")


@allowed(*AT_THE_TABLE)
def open_table(code: str, *, by: Actor, chips: Mapping[int, int]) -> Period:
    """Open a table with its opener, signed by a dealer and a pit boss. The dealer takes it, with a fresh shoe."""
    with writing(code, by=by, arriving=True) as write:
        table = write.table
        if write.period:
            raise Refusal("table_open", f"{table.code} is open already.")
        if table.retired:
            raise Refusal("table_retired", f"{table.code} is retired. An administrator can bring it back.")
        counted, opener = count_chips(write, chips)
        _sign_count(write, f"Open {table.code} with {money.text(opener)} in the tray.{_doubt(write, timedelta())}")
        last = table.periods.filter(imported=False).order_by("-number").first()
        period = _open(write, counted, opener, early=timedelta())
        if last:
            note_opener(write, last, period)
        if table.keying:
            write.also(fresh_shoe(write, current_rules(write)))
            feed.shoe_started(write, opening=True)
    return period


@allowed(*AT_THE_TABLE)
def roll_over(code: str, *, by: Actor, chips: Mapping[int, int], seen: Mapping[str, str] | None = None) -> Period:
    """Count the tray and change the drop box between rounds: one period's closer is the next one's opener."""
    with writing(code, by=by) as write:
        period = require_open(write)
        require_as_seen(seen, "the table's period", period=period.number)
        require_between_rounds(write)
        # Its chips have moved, so they would be in this count and in the next period's slips.
        if slip := write.table.slips.filter(PARTLY_SIGNED).first():
            raise Refusal("slip_pending", f"Slip {slip.number} has one signature of two. Sign it, or have it voided.")
        counted, closer = count_chips(write, chips)
        early = timedelta(minutes=write.casino.early_count_minutes)
        _sign_count(write, f"Roll {write.table.code} over with {money.text(closer)} in the tray.{_doubt(write, early)}")
        write(PeriodClosed(period=period.id, number=period.number, chips=counted, closer=closer, rolled_over=True))
        note_variance(write, period)
        return _open(write, counted, closer, early=early)


@allowed(*AT_THE_TABLE)
def close_table(code: str, *, by: Actor, chips: Mapping[int, int], seen: Mapping[str, str] | None = None) -> Period:
    """Close a table with its closer, signed by a dealer and a pit boss. Its shoe ends and everyone leaves."""
    with writing(code, by=by, arriving=True) as write:
        table = write.table
        period = require_open(write)
        require_as_seen(seen, "the table's period", period=period.number)
        require_between_rounds(write)
        if slip := table.slips.filter(status__in=Slip.PENDING).first():
            raise Refusal("slip_pending", f"Slip {slip.number} is not signed for. Sign it, or have it voided.")
        counted, closer = count_chips(write, chips)
        dealer = _sign_count(write, f"Close {table.code} with {money.text(closer)} in the tray.", to_deal=False)
        for seat in write.seats():
            if seat.sitting_id:
                write.also(PlayerLeft(seat=seat.number, player=write.get(Sitting, seat.sitting_id).player_id))
        if table.shoe_id:
            write.also(ShoeEnded(shoe=table.shoe_id, reason="The table closed"))
        if table.suspended:
            write.also(EntryResumed())
        write.also(DealerLeft(dealer=dealer))
        write(PeriodClosed(period=period.id, number=period.number, chips=counted, closer=closer))
        note_variance(write, period)
    return period


@allowed(Role.PIT_BOSS)
def set_limits(
    code: str,
    *,
    by: Actor,
    keep_seated: bool = True,
    side_limits: SideChanges | None = None,
    seen: Mapping[str, str] | None = None,
    **limits: int,
) -> None:
    """Change a table's limits from its next round. Those seated may keep a lower minimum."""
    with writing(code, by=by) as write:
        table = write.table
        amounts = {name: money.text(getattr(table, name)) for name in LIMITS}
        require_as_seen(seen, "the limits", **amounts, **limits_as_seen(table))
        wanted = changed(table, limits, LIMIT_SETTINGS)
        change_side_limits(wanted, side_limits)
        require_reachable_limits(wanted, table)
        write(LimitsChanged(keep_seated=keep_seated, **{name: getattr(wanted, name) for name in LIMITS}))
        note_limits(write, wanted)


@allowed(Role.CASHIER)
def count_drop(
    code: str,
    number: int,
    *,
    by: Actor,
    cash: int | None = None,
    markers: int | None = 0,
    notes: Mapping[int, int] | None = None,
    coin: int | None = None,
) -> Period:
    """Count a period's drop box, with a second cashier. Neither is told what it should hold.

    The cash is given as `notes` and `coin`, or as one sum.
    """
    with writing(code, by=by) as write:
        period = require_period(write, number)
        box = read_box(write.casino.banknotes, cash=cash, markers=markers, notes=notes, coin=coin)
        require_countable(period)
        if by is not SYSTEM:  # `pitbook import counts` has nobody to sign, and its records name nobody
            holds = f"The box of {write.table.code}, period {number}, holds"
            summary = f"{holds} {money.text(box.drop)}."
            if not was_asked_as(write, summary):
                summary = f"{holds} {box_in_words(box.drop, box.markers)}."
            write.require_signature(summary, [Role.CASHIER])
        write(_drop_counted(period, box))
        note_variance(write, period, box)
    return period


@allowed(Role.AUDITOR)
def close_day(*, by: Actor, day: date) -> None:
    """Close a gaming day once its boxes are counted. From then on its figures stay, and changes are adjustments."""
    with writing(None, by=by) as write:
        if day >= write.clock_day:
            raise Refusal("day_not_over", f"The gaming day {day} is not over yet.")
        if ClosedDay.objects.filter(day=day).exists():
            raise Refusal("already_closed", f"The gaming day {day} is closed already.")
        if period := Period.objects.filter(day=day, counted=None).select_related("table").first():
            state = "its box is not counted" if period.closed_at else "it has not been closed or rolled over"
            raise Refusal("day_not_counted", f"{period.table.code} is not done with {day}: {state}.")
        write(DayClosed(day=day))


def _drop_counted(period: Period, box: Box) -> DropCounted:
    """In the first version, unless there is more to say."""
    markers = box.markers or 0
    counted = DropCounted(period=period.id, number=period.number, cash=box.drop - markers, markers=markers)
    undivided = box.markers is None
    if not (box.notes or box.coin or undivided):
        return counted
    return DropItemised(**structs.asdict(counted), notes=box.notes, coin=box.coin, undivided=undivided)


def _sign_count(write: Writer, what: str, *, to_deal: bool = True) -> int:
    """Get the other of the two signatures on a count of the tray. Returns the dealer, who is then the table's.

    One who is `to_deal` after it needs a licence.
    """
    by = write.by
    table = write.table
    if by.role == Role.DEALER and table.dealer_id not in (None, by.id):
        raise Denied("other_table", f"You are not the dealer at {table.code}. Take the table first.")
    if to_deal and table.dealer_id:
        require_licence(write, write.get(Dealer, table.dealer_id))
    if by.id and by.role == Role.DEALER:
        write.require_signature(what, [Role.PIT_BOSS])
        dealer = by.id
    else:
        dealer = write.require_signature(what, [Role.DEALER]).id
    if table.dealer_id is None:
        arrive(write, dealer, to_deal=to_deal)
    elif table.dealer_id != dealer:
        raise Denied("wrong_signer", f"The dealer who signs must be the one at {table.code}.")
    return dealer


def _doubt(write: Writer, early: timedelta) -> str:
    """For those who sign an opener: they know what day it is."""
    if not write.clock_is_doubted:
        return ""
    day, _ = write.casino.calendar.place(write.clock_time + early)
    return f" The clock is in doubt. This begins the gaming day {day}: if that is wrong, tell an administrator."


def _open(write: Writer, chips: Chips, opener: int, *, early: timedelta) -> Period:
    casino = write.casino
    day, shift = casino.calendar.place(write.clock_time + early)
    while is_closed(write, day):  # only if the clock has gone back
        day = day + DAY
        shift = 1
    number = write.table.period_count + 1
    booked_shift = shift if casino.count_each_shift else None
    id = write(PeriodOpened(number=number, day=day, shift=booked_shift, chips=chips, opener=opener))
    return write.get(Period, id)
