"""Changing the shoe and the cards, burning, and the cut card."""

from collections.abc import Mapping

import payouts
from payouts import UNSEEN, Refusal
from tables.actor import Actor
from tables.facts.shoes import Burned, BurnUndone, CutCardOut, ShoeEnded
from tables.journal.transaction import writing
from tables.journal.writer import Writer
from tables.models import CardChange, RuleSet, Shoe
from tables.permissions import AT_THE_TABLE, allowed
from tables.preconditions import require_as_seen, require_between_rounds, require_open, require_shoe
from tables.procedures.cards import cards_changed
from tables.procedures.shoes import current_rules, fits_rules, fresh_shoe
from tables.procedures.undoing import standing_burns
from tables.reader import feed

FRESH_CARDS = "The cards were changed"


@allowed(*AT_THE_TABLE)
def change_shoe(
    code: str,
    *,
    by: Actor,
    reason: str = "",
    cut_card: int | None = None,
    burn: int | None = None,
    fresh_cards: bool = False,
    seen: Mapping[str, str] | None = None,
) -> Shoe:
    """End the shoe in play and start a fresh one, with the table's usual cut and burn unless they are given.

    With `fresh_cards` it is of new decks, which goes in the card-change log and is reason enough.
    """
    with writing(code, by=by) as write:
        require_open(write)
        _require_shoe_as_seen(write, seen)
        require_between_rounds(write)
        reason = reason.strip()
        if fresh_cards:
            write.also(cards_changed(write, reason))
            reason = reason or FRESH_CARDS
        id = _replace_shoe(write, reason, cut_card, burn)
    return write.get(Shoe, id)


@allowed(*AT_THE_TABLE)
def change_cards(code: str, *, by: Actor, note: str = "", seen: Mapping[str, str] | None = None) -> CardChange:
    """Log that a table's cards were replaced by fresh decks. A shoe that has been dealt from is changed too."""
    with writing(code, by=by) as write:
        require_as_seen(seen, "the cards", changes=write.table.card_change_count)
        require_between_rounds(write)
        change = cards_changed(write, note.strip())
        if write.shoe and not write.shoe.untouched:
            _replace_shoe(write, FRESH_CARDS)
        id = write(change)
    return write.get(CardChange, id)


@allowed(*AT_THE_TABLE)
def burn(code: str, *, by: Actor, card: str = UNSEEN) -> None:
    """Burn a card between rounds, seen or unseen. In mid-round, a burn is an entry."""
    card = UNSEEN if card in ("", UNSEEN) else payouts.read_card(card)
    with writing(code, by=by) as write:
        shoe = require_shoe(write)
        require_between_rounds(write)
        rules = current_rules(write).rules
        any_bets = [payouts.Bet(seat=seat, main=rules.smallest_chip) for seat in ([1, 2] if rules.banker_bets else [1])]
        trial = payouts.play(rules, any_bets, banker=2 if rules.player_banks else None, gone=shoe.gone)
        trial.enter("burn" if card == UNSEEN else f"burn:{card}")
        write(Burned(shoe=shoe.id, cards=[card]))
        feed.cards_burned(write, [card])


@allowed(*AT_THE_TABLE)
def undo_burn(code: str, *, by: Actor) -> None:
    """Take back the latest burn between rounds, until the next round or shoe begins."""
    with writing(code, by=by) as write:
        shoe = require_shoe(write)
        require_between_rounds(write)
        burns = standing_burns(write, shoe)
        if not burns:
            raise Refusal("nothing_to_undo", "No card has been burned since the last round or shuffle.")
        cards = burns[-1].cards
        write(BurnUndone(shoe=shoe.id, cards=cards))
        feed.burn_undone(write, cards)


@allowed(*AT_THE_TABLE)
def cut_card_out(code: str, *, by: Actor, out: bool = True, seen: Mapping[str, str] | None = None) -> None:
    """Say that the cut card has shown: the round is finished, then the shoe changes. `out` false takes it back."""
    with writing(code, by=by) as write:
        shoe = require_shoe(write)
        _require_shoe_as_seen(write, seen)
        if shoe.cut_card is None:
            raise Refusal("no_cut_card", "This shoe is dealt without a cut card.")
        if shoe.cut_card_out == out:
            raise Refusal("no_change", f"The cut card is {'out already' if out else 'not out'}.")
        write(CutCardOut(shoe=shoe.id, out=out))


def _require_shoe_as_seen(write: Writer, seen: Mapping[str, str] | None) -> None:
    require_as_seen(seen, "the shoe", shoe=write.shoe.number if write.shoe else None)


def _replace_shoe(write: Writer, reason: str, cut_card: int | None = None, burn: int | None = None) -> int:
    rule_set = current_rules(write)
    if write.shoe:
        write.also(_ending(write, write.shoe, rule_set, reason))
    id = write(fresh_shoe(write, rule_set, cut_card, burn))
    feed.shoe_started(write)
    return id


def _ending(write: Writer, shoe: Shoe, rule_set: RuleSet, reason: str) -> ShoeEnded:
    if not fits_rules(write, shoe, rule_set):
        return ShoeEnded(shoe=shoe.id, reason=reason or "The rules changed")
    if shoe.ends_early and not reason:
        raise Refusal("reason_needed", "The cut card is not out yet. Say why the shoe ends.")
    usual = "Cut card" if shoe.cut_card else "Shuffled"
    return ShoeEnded(shoe=shoe.id, reason=reason or usual, early=shoe.ends_early)
