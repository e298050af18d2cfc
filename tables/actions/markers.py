"""What becomes of a marker once it is issued, and a player's credit limit."""

from collections.abc import Mapping, Sequence
from datetime import date

from django.db.models import F, Q

from payouts import Invalid, Refusal, money
from tables.actor import SYSTEM, Actor, Role
from tables.facts.markers import CreditLimitSet, MarkerRepaid, MarkerReturned, MarkerTransferred, RepaymentSuperseded
from tables.journal.transaction import writing
from tables.journal.writer import Writer
from tables.models import Period, Repayment
from tables.permissions import AT_THE_TABLE, allowed
from tables.players.cash import watch_cash
from tables.players.credit import judge_credit, note_excess, with_warning
from tables.preconditions import is_closed, require_amount, require_as_seen, require_open, require_reason
from tables.procedures.variances import note_variance
from tables.selectors import players
from tables.selectors.markers import Marker, credit_of, known_to, limits_of, one_marker, open_markers

PIT_AND_CAGE = (Role.PIT_BOSS, Role.CASHIER)


@allowed(*AT_THE_TABLE)
def repay_marker(
    code: str, marker: int, *, by: Actor, amount: int, paid_in: str, seen: Mapping[str, str] | None = None
) -> Repayment:
    """Take chips or cash for all or part of a marker of any table. A dealer needs a pit boss's approval."""
    require_amount("repayment", amount)
    _require_chips_or_cash(paid_in)
    with writing(code, by=by) as write:
        period = require_open(write)
        write.lock_house()
        owed = one_marker(marker)
        _require_owed(owed, amount)
        require_as_seen(seen, f"marker {owed.number}", open=money.text(owed.open))
        if by.role == Role.DEALER:
            what = f"Take {money.shown(amount)} in {paid_in} for marker {owed.number}"
            write.require_signature(f"{what}, of which {money.shown(owed.open)} is open.")
        repaid = MarkerRepaid(
            marker=marker,
            number=owed.number,
            player=owed.person.pk,
            period=period.id,
            amount=amount,
            paid_in=str(paid_in),
            clock_day=write.clock_day,
        )
        repayment = write.get(Repayment, write(repaid))
        watch_cash(write, owed.person, repaid.clock_day, repayment.in_cash)
    return repayment


@allowed(*AT_THE_TABLE)
def correct_repayment(
    code: str,
    repayment: int,
    *,
    by: Actor,
    amount: int,
    reason: str,
    paid_in: str = "",
    seen: Mapping[str, str] | None = None,
) -> None:
    """Give a repayment its right amount, which is 0 if it never happened, and say if it was chips or cash after all."""
    require_amount("repayment", amount, least=0)
    reason = require_reason(reason)
    with writing(code, by=by) as write:
        row = write.own(Repayment, repayment)
        paid_in = _require_chips_or_cash(paid_in or row.paid_in)
        require_as_seen(seen, "this repayment", amount=money.text(row.amount), paid_in=row.paid_in)
        if (amount, paid_in) == (row.amount, row.paid_in):
            raise Refusal("no_change", f"The record has {money.shown(amount)} in {paid_in} for that repayment already.")
        period = write.get(Period, row.period_id)
        adjusts = is_closed(write, period.day)
        owed = one_marker(row.marker_id)
        if amount > row.amount:
            _require_owed(owed, amount - row.amount)
        excess = judge_credit(write, owed.person, row.amount - amount)
        new = RepaymentSuperseded(
            repayment=repayment,
            number=owed.number,
            period=period.id,
            was=row.amount,
            was_in=row.paid_in,
            amount=amount,
            paid_in=paid_in,
            reason=reason,
            adjusts=adjusts,
        )
        what = f"Change a repayment of marker {owed.number} {new.change_in_words}: {reason}"
        write.require_signature(with_warning(what, excess))
        chips_before = row.in_chips
        write(new)
        note_excess(write, excess, owed.number)
        watch_cash(write, owed.person, row.clock_day, new.more_cash)
        if row.in_chips != chips_before:
            note_variance(write, period)


@allowed(*PIT_AND_CAGE)
def transfer_markers(*, by: Actor, markers: Sequence[int] = (), through: date | None = None) -> None:
    """Hand the cage these open markers, or all that were issued `through` a gaming day. Pit and cage both sign."""
    if not (markers or through):
        raise Invalid("No marker is chosen. Choose those that go to the cage.")
    if markers and through:
        raise Invalid("Give the markers, or the last gaming day whose markers go, but not both.")
    with writing(None, by=by) as write:
        wanted = open_markers().filter(known_to(by), Q(day__lte=through) if through else Q(pk__in=markers))
        going = list(wanted.order_by("at", "id").values_list("id", "marker", F("open")))
        if left_out := set(markers) - {id for id, _, _ in going}:
            _require_owed(one_marker(min(left_out)), 1)
            raise Refusal("not_counted", "The box of one of those markers is not counted yet. A pit boss transfers it.")
        if not going:
            raise Refusal("no_change", f"There is no marker of {through} or before to transfer.")
        which = f"marker {going[0][1]}" if len(going) == 1 else f"{len(going):,} markers"
        total = sum(open for _, _, open in going)
        _sign_between_pit_and_cage(write, f"Transfer {which} to the cage, with {money.shown(total)} to collect.")
        for id, number, open in going:
            write(MarkerTransferred(marker=id, number=number, amount=int(open)))


@allowed(*PIT_AND_CAGE)
def return_marker(marker: int, *, by: Actor, reason: str) -> None:
    """Bring a marker back from the cage, where it has not been collected. It is open again. Pit and cage both sign."""
    reason = require_reason(reason)
    with writing(None, by=by) as write:
        held = one_marker(marker)
        if not held.with_cage:
            raise Refusal("no_change", f"Marker {held.number} is not with the cage.")
        excess = judge_credit(write, held.person, held.with_cage)
        what = f"Return marker {held.number} to the pit, with {money.shown(held.with_cage)} open: {reason}"
        if excess:  # without what they owe, since some of that may be in a box that the cashier is to count
            what += " (That takes the player over their credit limit.)"
        _sign_between_pit_and_cage(write, what)
        write(MarkerReturned(marker=marker, number=held.number, amount=held.with_cage, reason=reason))
        note_excess(write, excess, held.number)


@allowed(Role.PIT_BOSS)
def set_credit_limit(
    player: int, *, by: Actor, amount: int, reason: str, seen: Mapping[str, str] | None = None
) -> None:
    """Set the most that a player may owe in the pit. Raising it needs a second pit boss, as going over it does."""
    require_amount("credit limit", amount, least=0)
    reason = require_reason(reason)
    with writing(None, by=by) as write:
        person = players.person(player)
        if person.guest_on:
            raise Invalid("Only a known player has credit. Give the guest a card first.")
        was = credit_of(person).limit
        require_as_seen(seen, "the credit limit", amount=None if was is None else money.text(was))
        if amount == was:
            raise Refusal("no_change", f"The credit limit is {money.shown(amount)} already.")
        if amount > (was or 0) and by is not SYSTEM:
            write.require_signature(f"Give player {person.pk} a credit limit of {money.shown(amount)}: {reason}")
        for record in sorted({limit.player_id for limit in limits_of(person)} - {person.pk}):
            write.also(CreditLimitSet(player=record, amount=amount, reason=reason))
        write(CreditLimitSet(player=person.pk, amount=amount, reason=reason))


def _require_chips_or_cash(paid_in: str) -> str:
    if paid_in not in Repayment.PaidIn.values:
        raise Invalid("A marker is repaid in chips or in cash. Say which.")
    return str(paid_in)


def _require_owed(marker: Marker, amount: int) -> None:
    if amount <= marker.open:
        return
    if marker.open:
        raise Refusal("more_than_owed", f"Only {money.shown(marker.open)} of marker {marker.number} is open.")
    if marker.with_cage:
        raise Refusal("marker_settled", f"Marker {marker.number} is with the cage, which collects it.")
    raise Refusal("marker_settled", f"Nothing is owed on marker {marker.number}.")


def _sign_between_pit_and_cage(write: Writer, what: str) -> None:
    write.require_signature(what, [role for role in PIT_AND_CAGE if role != write.by.role])
