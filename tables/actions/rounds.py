"""Entering a round's cards and decisions, and undoing them."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

import payouts
from payouts import UNSEEN, Invalid, Refusal, order
from payouts.implying import CLEAR, Imply, Side, last_tap
from payouts.notation import read_entry
from tables.actor import Actor, Role
from tables.errors import FloorRefusal, Stale
from tables.facts.oversight import AlertRaised
from tables.facts.rounds import Entered, Implied
from tables.in_play import InPlay
from tables.journal.transaction import writing
from tables.journal.unlocked import Glance, Stored, try_unlocked
from tables.journal.writer import Writer
from tables.models import Round
from tables.permissions import allowed
from tables.preconditions import require_round
from tables.procedures.dealers import relieve_if_due
from tables.procedures.undoing import require_undoable
from tables.reader import feed
from tables.selectors.refused_shows import refused_shows

UNDO = "undo"
MOST_STEPS = 2000
"""Entries and undos in one round, or in one request."""


@allowed(Role.DEALER)
def enter(
    code: str,
    number: int,
    *,
    by: Actor,
    step: int,
    entries: Sequence[str],
    tapped_at: datetime | None = None,
    imply: str = Imply.NOTHING,
) -> Round:
    """Enter cards, decisions or `undo` at the round's `step`: all of them, or none if one is refused.

    With `imply`, each is a tap: what it implies is entered with it, and an undo takes back the whole of one.
    """
    if imply not in list(Imply):
        raise Invalid(f"A tap may imply {Imply.HITS} or {Imply.STANDS}.")
    imply = Imply(imply)
    if not 0 < len(entries) <= MOST_STEPS:
        raise Invalid(f"Give from 1 to {MOST_STEPS} entries.")

    with writing(code, by=by) as write:
        return _take_all(write, number, step, entries, tapped_at, imply)


@allowed(Role.DEALER)
def enter_unlocked(
    glance: Glance, number: int, *, by: Actor, step: int, entry: str, tapped_at: datetime | None, imply: str
) -> Stored | None:
    """`enter`, for one entry at a table whose rows were read with no lock. With None, nothing was done: use `enter`."""
    return try_unlocked(glance, by, lambda write: _take_all(write, number, step, [entry], tapped_at, Imply(imply)))


def undo(code: str, number: int, *, by: Actor, step: int) -> Round:
    """Take back the round's last entry."""
    return enter(code, number, by=by, step=step, entries=[UNDO])


def _take_all(
    write: Writer, number: int, step: int, entries: Sequence[str], tapped_at: datetime | None, imply: Imply
) -> Round:
    round = require_round(write, number)
    in_play = InPlay(write, round)
    if step != round.step and not feed.only_cards_since(in_play, step, entries):
        raise Stale(round, step)
    if imply.exceeds(write.table.fewer_taps):
        raise Refusal("not_implied", "This table's taps do not imply that much. Key what is missing.")
    for at, entry in enumerate(entries, 1):
        try:
            if at < len(entries):
                _require_no_readers_peek(in_play, entry, imply)
            _take(in_play, entry, tapped_at, imply)
        except Refusal as refusal:
            recorded = UNSEEN if refusal.code == "no_natural" else entry  # a card that was peeked at stays down
            raise FloorRefusal.of_entry(refusal, round=number, entry=recorded, at=at) from None
    feed.enter_cards(write, in_play, imply=imply, after_undo=_is_undo(entries[-1]))
    in_play.set_aside()
    relieve_if_due(write)
    return round


def _is_undo(entry: str) -> bool:
    return entry.strip().lower() == UNDO


def _require_no_readers_peek(in_play: InPlay, text: str, imply: Imply) -> None:
    """Whether the entries after it were taken would tell how the peek came out, with the offers still open."""
    if _is_undo(text) or not in_play.write.table.reading:
        return
    if CLEAR in in_play.implying(imply).before(in_play.played, text):
        raise Refusal("not_implied", "The reader peeks at this tap. Send the entries after it in another request.")


def _take(in_play: InPlay, text: str, tapped_at: datetime | None, imply: Imply) -> None:
    round = in_play.round
    if round.step >= MOST_STEPS:
        raise Refusal("too_many_steps", "This round has too many steps. Have it voided or closed.")
    if _is_undo(text):
        require_undoable(in_play, tapped_at)
        for _ in range(last_tap(len(round.play.split()), round.implied) if imply else 1):
            in_play.undo()
    elif round.is_open:
        _enter_tap(in_play, text, tapped_at, imply)
        in_play.settle_if_over(in_play.write)
    else:
        raise order.round_over(round.number)
    feed.dealer_tapped(in_play)


def _enter_tap(in_play: InPlay, text: str, tapped_at: datetime | None, imply: Imply) -> None:
    def write_implied(entry: str, side: Side) -> None:
        in_play.write(Implied(round=in_play.round.number, entry=entry, tapped_at=tapped_at, implied=side.value))

    implying = in_play.implying(imply)
    lead = implying.before(in_play.played, text)
    if CLEAR in lead and in_play.write.table.reading:
        in_play.try_out([*lead, text])  # a refusal that came after the reader's peek would tell that it was clear
    for entry in lead:
        if entry == CLEAR and feed.knows_of_natural(in_play):
            return  # the reader turns it, and the round is over before any decision
        write_implied(in_play.judge(entry), Side.BEFORE)
    _enter_plain(in_play, text, tapped_at)
    for entry in implying.stands(in_play.played):
        write_implied(entry, Side.AFTER)


def _enter_plain(in_play: InPlay, text: str, tapped_at: datetime | None) -> None:
    entry = in_play.judge(text)
    if not payouts.needs_approval(entry):
        in_play.write(Entered(round=in_play.round.number, entry=entry, tapped_at=tapped_at))
    elif entry.startswith("extra:"):
        _accept_extra_card(in_play, entry, tapped_at)
    else:
        _call_hand_dead(in_play, entry, tapped_at)


def _accept_extra_card(in_play: InPlay, entry: str, tapped_at: datetime | None) -> None:
    write = in_play.write
    number = in_play.round.number
    summary = f"One more {entry.removeprefix('extra:')} than the shoe should hold, in round {number}."
    write.require_signature(summary)
    write.also(
        AlertRaised(topic="extra_card", text=f"{summary} An earlier entry was wrong, or the shoe is.", round=number)
    )
    write(Entered(round=number, entry=entry, tapped_at=tapped_at, remedy="extra_card"))


def _call_hand_dead(in_play: InPlay, entry: str, tapped_at: datetime | None) -> None:
    """Cards that were turned over, and proved the hand illegal, are entered with it: they have left the shoe."""
    write = in_play.write
    number = in_play.round.number
    write.require_signature(f"A dead hand at seat {entry.removeprefix('dead:')}, in round {number}.")
    seat = read_entry(entry, in_play.played.rules).seat
    show = refused_shows(in_play.round).get(seat)
    write(Entered(round=number, entry=entry, tapped_at=tapped_at, remedy="dead_hand"))
    if show:
        with suppress(Refusal):  # another of the seat's hands is the illegal one
            write(Entered(round=number, entry=in_play.judge(str(show))))
