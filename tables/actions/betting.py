"""Starting a round: its bets, held to the table's seats and limits."""

from collections.abc import Sequence
from typing import Any

import payouts
from payouts import Refusal, order
from payouts.stakes import Limits
from tables.actor import Actor, Role
from tables.facts.rounds import BetsChanged, RoundStarted
from tables.journal.transaction import writing
from tables.journal.writer import Writer
from tables.models import Dealer, Round, RuleSet, Sitting
from tables.permissions import allowed
from tables.players.behind import Owners, admit_owners, rate_owners
from tables.preconditions import read_bets, require_between_rounds, require_open, require_round, require_shoe
from tables.procedures.dealers import require_dealer, require_licence
from tables.procedures.shoes import current_rules, fits_rules
from tables.reader import feed


@allowed(Role.DEALER)
def start_round(code: str, *, by: Actor, bets: object, banker: int | None = None) -> Round:
    """Start a round with these bets. One outside the limits stands only with a pit boss's approval."""
    with writing(code, by=by) as write:
        table = write.table
        period = require_open(write)
        require_between_rounds(write)
        if not table.keying:
            why = "Entry is suspended. A pit boss resumes it." if table.suspended else "This table enters no hands."
            raise Refusal("not_entering_hands", why)
        dealer = require_dealer(write)
        rule_set = current_rules(write)
        shoe = require_shoe(write)
        require_licence(write, write.get(Dealer, dealer))
        if shoe.spent:
            raise order.shoe_finished()
        if not fits_rules(write, shoe, rule_set):
            raise Refusal("shoe_finished", "The table's decks or its shuffle have changed. Change the shoe.")
        placed, owners = _place(write, rule_set, bets, banker)
        id = write(
            RoundStarted(
                round=table.round_count + 1,
                period=period.id,
                shoe=shoe.id,
                dealer=dealer,
                rule_set=rule_set.id,
                fee=table.fee if rule_set.rules.player_banks else 0,
                **placed,
            )
        )
        round = write.get(Round, id)
        round.rule_set = rule_set  # which saves the answer a query
        rate_owners(write, round, owners)
        feed.round_started(write)
    return round


@allowed(Role.DEALER)
def change_bets(code: str, number: int, *, by: Actor, bets: object, banker: int | None = None) -> Round:
    """Key a round's bets again, before its first card or, in a game that bets on seeing a card, until the next."""
    with writing(code, by=by) as write:
        round = require_round(write, number)
        rule_set = round.rule_set
        played = round.replay(rule_set.rules)
        if not (round.is_open and played.takes_bets):
            raise order.cards_dealt()
        order.require_same_seats(played, read_bets(write, rule_set.rules, bets, banker), banker)
        placed, owners = _place(write, rule_set, bets, banker)
        write(BetsChanged(round=number, **placed))
        rate_owners(write, round, owners)
    return round


def _place(write: Writer, rule_set: RuleSet, bets: object, banker: int | None) -> tuple[dict[str, Any], Owners]:
    """The fields of the fact, and those who bet behind."""
    read = read_bets(write, rule_set.rules, bets, banker)
    written = [bet.as_json() for bet in read]
    owners = admit_owners(write, written)
    # Those who sit the round out are noted too, in case a bet turns out to have been theirs.
    sittings = {str(seat.number): seat.sitting_id for seat in write.seats() if seat.sitting_id}
    if outside := _limits(write, read).breaches(read):
        write.require_signature(outside, code="outside_limits")
    return {"bets": written, "banker": banker, "sittings": sittings, "outside_limits": outside}, owners


def _limits(write: Writer, bets: Sequence[payouts.Bet]) -> Limits:
    """A seat's kept minimum is looked up only if its bet needs it."""
    table = write.table
    kept = {}
    for bet in bets:
        sitting = write.seat(bet.seat).sitting_id if bet.main < table.min_bet else None
        if sitting and (least := write.get(Sitting, sitting).kept_minimum):
            kept[bet.seat] = least
    return table.betting_limits(kept)
