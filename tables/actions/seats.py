"""Seating, moving and rating players."""

from collections.abc import Mapping

from payouts import Invalid, Refusal
from tables.actor import Actor, Role
from tables.facts.seats import BuyInsSeated, ChipsNoted, PlayerLeft, PlayerMoved, PlayerRated, PlayerSat
from tables.journal.transaction import writing
from tables.journal.writer import Writer
from tables.models import Player, Seat, Sitting
from tables.permissions import AT_THE_TABLE, allowed, require_role
from tables.players.admission import Who, admit
from tables.preconditions import (
    require_amount,
    require_as_seen,
    require_open,
    require_result,
    require_seat,
    require_total,
)
from tables.selectors.periods import amount
from tables.selectors.sittings import seated_at, unrated_buy_ins


@allowed(*AT_THE_TABLE)
def sit(
    code: str, seat: int, *, by: Actor, player: int | None = None, description: str = "", chips_in: int | None = None
) -> Sitting:
    """Seat a known player, or a guest. Guests described alike in one gaming day are taken to be one person.

    A pit boss may give the chips that they bring.
    """
    with writing(code, by=by) as write:
        require_open(write)
        _require_empty(write, seat)
        person = admit(write, Who(player, description, require_seat(write, seat).id))
        person.records().exclude(seat=None).update(seat=None)  # whoever next stands at that seat is someone else
        seated = seated_at(write.table, person)
        id = write(PlayerSat(seat=seat, player=person.pk, sitting=seated))
        if not seated:
            _seat_earlier_buy_ins(write, person, id)
        sitting = write.get(Sitting, seated or id)
        if chips_in is not None:
            write.also(_chips_noted(write, sitting, chips_in=chips_in))
    return sitting


@allowed(*AT_THE_TABLE)
def move(code: str, seat: int, *, by: Actor, to: int, seen: Mapping[str, str] | None = None) -> None:
    """Move a player to an empty seat."""
    with writing(code, by=by) as write:
        player = _player(write, _seat_as_seen(write, seat, seen))
        _require_empty(write, to)
        admit(write, Who(player))
        write(PlayerMoved(seat=seat, to=to, player=player))


@allowed(*AT_THE_TABLE)
def leave(
    code: str, seat: int, *, by: Actor, chips_out: int | None = None, seen: Mapping[str, str] | None = None
) -> None:
    """Empty a seat. A player's sitting ends with their last seat. A pit boss may give the chips that they take."""
    with writing(code, by=by) as write:
        row = _seat_as_seen(write, seat, seen)
        player = _player(write, row)
        if chips_out is not None and row.sitting_id:
            write.also(_chips_noted(write, write.get(Sitting, row.sitting_id), chips_out=chips_out))
        write(PlayerLeft(seat=seat, player=player))


@allowed(Role.PIT_BOSS)
def rate(
    code: str,
    sitting: int,
    *,
    by: Actor,
    average_bet: int,
    result: int | None = None,
    seen: Mapping[str, str] | None = None,
) -> None:
    """Estimate a sitting's average bet, and its result if that is known, where its hands were not all entered."""
    require_amount("average bet", average_bet)
    require_result("result", result or 0)
    with writing(code, by=by) as write:
        row = write.own(Sitting, sitting)
        if row.keyed:
            raise Refusal("rating_exact", "Every hand of that sitting was entered, so its rating is exact.")
        require_as_seen(seen, "the rating", average_bet=amount(row.estimated_bet), result=amount(row.estimated_result))
        write(PlayerRated(sitting=sitting, player=row.player_id, average_bet=average_bet, result=result))


@allowed(Role.PIT_BOSS)
def note_chips(
    code: str,
    sitting: int,
    *,
    by: Actor,
    chips_in: int | None = None,
    chips_out: int | None = None,
    seen: Mapping[str, str] | None = None,
) -> None:
    """Note on a rating, exact or estimated, the chips that the player brought or left with. One not given stays."""
    if chips_in is None and chips_out is None:
        raise Invalid("Give the chips that the player brought, or those that they left with, even if it is 0.")
    with writing(code, by=by) as write:
        row = write.own(Sitting, sitting)
        require_as_seen(seen, "the rating's chips", chips_in=amount(row.chips_in), chips_out=amount(row.chips_out))
        write(_chips_noted(write, row, chips_in, chips_out))


def _chips_noted(
    write: Writer, sitting: Sitting, chips_in: int | None = None, chips_out: int | None = None
) -> ChipsNoted:
    require_role(write.by, (Role.PIT_BOSS,))
    require_total("amount that they brought", chips_in or 0)
    require_total("amount that they left with", chips_out or 0)
    return ChipsNoted(
        sitting=sitting.id,
        player=sitting.player_id,
        chips_in=sitting.chips_in if chips_in is None else chips_in,
        chips_out=sitting.chips_out if chips_out is None else chips_out,
    )


def _seat_earlier_buy_ins(write: Writer, person: Player, sitting: int) -> None:
    if ids := unrated_buy_ins(write.table, person, write.clock_day):
        write.also(BuyInsSeated(sitting=sitting, player=person.pk, buy_ins=ids))


def _seat_as_seen(write: Writer, number: int, seen: Mapping[str, str] | None) -> Seat:
    seat = require_seat(write, number)
    require_as_seen(seen, f"who is in seat {number}", sitting=seat.sitting_id)
    return seat


def _require_empty(write: Writer, number: int) -> None:
    if require_seat(write, number).sitting_id:
        raise Refusal("seat_taken", f"Seat {number} is taken. Its player leaves or moves first.")


def _player(write: Writer, seat: Seat) -> int:
    if not seat.sitting_id:
        raise Refusal("seat_empty", f"Seat {seat.number} is empty.")
    return write.get(Sitting, seat.sitting_id).player_id
