"""Selling chips, for cash or on a marker."""

from payouts import Refusal, money
from tables.actor import Actor, Role
from tables.facts.markers import MarkerNumbered
from tables.facts.periods import BoughtInOnDay
from tables.journal.transaction import writing
from tables.journal.writer import Writer
from tables.models import BuyIn, Player, Sitting
from tables.permissions import AT_THE_TABLE, allowed
from tables.players.admission import Who, admit
from tables.players.cash import watch_cash
from tables.players.credit import judge_credit, note_excess, require_known, with_warning
from tables.preconditions import require_amount, require_open, require_seat
from tables.procedures.markers import next_serial, require_form_number, require_unused, serial_number
from tables.selectors import players
from tables.selectors.sittings import going_on, seated_at


@allowed(*AT_THE_TABLE)
def buy_in(
    code: str,
    *,
    by: Actor,
    amount: int,
    seat: int | None = None,
    player: int | None = None,
    description: str = "",
    marker: str = "",
) -> BuyIn:
    """Sell chips for cash or a numbered marker, to whoever is in a seat, a known player, or a described guest.

    A marker sold here needs a pit boss, and is held to a credit limit, only if the casino has those controls on.
    """
    require_amount("buy-in", amount)
    with writing(code, by=by) as write:
        require_open(write)
        write.lock_house()
        buyer = _buyer(write, seat, player, description)
        if marker:
            return _lend(write, require_known(buyer), amount, marker, released=True)
        bought = _sell(write, buyer, amount)
        watch_cash(write, buyer, write.clock_day, amount)
    return bought


@allowed(*AT_THE_TABLE)
def issue_marker(
    code: str, *, by: Actor, amount: int, seat: int | None = None, player: int | None = None, number: str = ""
) -> BuyIn:
    """Sell chips on a marker, under the next number of the sequence or that of a printed form.

    A dealer needs a pit boss's approval. Over the player's credit limit, a pit boss needs a second one's.
    """
    require_amount("marker", amount)
    with writing(code, by=by) as write:
        require_open(write)
        write.lock_house()
        return _lend(write, require_known(_buyer(write, seat, player, "")), amount, number.strip())


def _lend(write: Writer, person: Player, amount: int, form: str, *, released: bool = False) -> BuyIn:
    """`form` is a printed form's number, or empty. A way that was `released` without controls has them as settings."""
    controlled = write.casino.sign_markers or not released
    if form and controlled:
        require_form_number(form)
    if form:
        require_unused(form)
    excess = judge_credit(write, person, amount, released=released)
    needs_second_pit_boss = excess and excess.enforced
    needs_pit_boss = write.by.role == Role.DEALER and (controlled or write.by.second)
    if needs_pit_boss or needs_second_pit_boss:
        which = f"marker {form}" if form else "a marker"
        write.require_signature(with_warning(f"Issue {which} for {money.shown(amount)} to player {person.pk}.", excess))
    if form:
        marker = _sell(write, person, amount, form)
    else:
        serial = next_serial()
        marker = _sell(write, person, amount, serial_number(serial))
        write.also(MarkerNumbered(marker=marker.id, number=marker.marker, serial=serial))
    note_excess(write, excess, marker.marker)
    return marker


def _sell(write: Writer, buyer: Player | None, amount: int, marker: str = "") -> BuyIn:
    bought = BoughtInOnDay(
        period=require_open(write).id,
        amount=amount,
        marker=marker,
        player=buyer.pk if buyer else None,
        sitting=_sitting(write, buyer) if buyer else None,
        clock_day=write.clock_day,
    )
    return write.get(BuyIn, write(bought))


def _buyer(write: Writer, number: int | None, player: int | None, description: str) -> Player | None:
    """With no seat and no word of who it is, there is nobody to follow."""
    seat = require_seat(write, number) if number else None
    unsaid = not (player or description.strip())
    if not seat:
        return None if unsaid else admit(write, Who(player, description))
    if not seat.sitting_id:
        return admit(write, Who(player, description, seat.id))
    seated = players.person(write.get(Sitting, seat.sitting_id).player_id)
    if unsaid or (not player and seated in players.named(description)):
        return admit(write, Who(seated.pk))
    said = admit(write, Who(player, description))
    if said != seated:
        advice = "Give the seat alone if the chips are theirs, or no seat if they are not."
        raise Refusal("seat_taken", f"Another player is in seat {number}. {advice}")
    return said


def _sitting(write: Writer, buyer: Player) -> int | None:
    """Their seat's, before one behind."""
    if seated := seated_at(write.table, buyer):
        return seated
    behind = write.table.sittings.filter(going_on(), player__in=buyer.records())
    return behind.order_by("id").values_list("id", flat=True).first()
