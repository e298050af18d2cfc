"""What each seat's decisions in a round gave up against best play."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from payouts.bets import Bet
from payouts.cards import UNSEEN
from payouts.errors import Invalid
from payouts.hands import Hand, HandView
from payouts.interruptions import INTERRUPTIONS
from payouts.notation import Entry, read_entry
from payouts.odds.advice import EARLY_SURRENDER, in_bets, up_card
from payouts.odds.prices import Position, Prices, position_of, prices
from payouts.offers import most_insurance
from payouts.round import play
from payouts.rules import Rules


@dataclass(frozen=True, slots=True)
class Decision:
    """A move, and its hand as it stood. The cards are looked up afterwards, when unseen ones are known."""

    move: str
    amount: int | None
    hand: Hand  # which plays on
    places: tuple[int, ...]
    hands: int
    raises: tuple[float, ...]


def prepare_to_cost(rules: Rules) -> None:
    """Solve the game now, which `cost_of_mistakes` would do at its first call, and keep the solution in memory."""
    prices(rules)


def cost_of_mistakes(rules: Rules, bets: Sequence[Bet], entries: Iterable[str]) -> dict[int, int]:
    """By seat, the expected value given up, in hundredths. Dead hands and unseen ones are not judged.

    Best play makes whole doubles, so a redouble for less can gain on it. The cost is then below zero.
    """
    table = prices(rules)
    round_ = play(rules, bets)
    decisions: list[Decision] = []
    offered: set[str] = set()
    taken: list[Entry] = []
    for text in entries:
        entry = read_entry(text, rules)
        if entry.word and entry.word not in INTERRUPTIONS:
            if (hand := round_.deciding) and entry.word in rules.move_for:
                move = rules.move_for[entry.word].name
                decisions.append(Decision(move, entry.amount, hand, tuple(hand.places), hand.peers, in_bets(hand)))
            elif (due := round_.next) and due.expect == "offers":
                offered.update(due.legal)
                taken.append(entry)
        round_.enter(text)

    costs = dict.fromkeys((bet.seat for bet in round_.bets), 0.0)
    if decisions or taken:
        hands = round_.hands
        drawn = round_.cards
        up = up_card(hands, rules)
        for bet in round_.bets:
            with suppress(Invalid):  # an approved extra card can make a hand that no shoe holds
                if taken and (opening := _opening([hand for hand in hands if hand.seat == bet.seat])):
                    costs[bet.seat] += _offers_cost(table, rules, bet, position_of(opening, up), offered, taken)
                for made in decisions:
                    if made.hand.seat == bet.seat and not made.hand.dead:
                        cards = [drawn[place] for place in made.places]
                        costs[bet.seat] += bet.main * _decision_cost(table, made, cards, up, bet.main)
    return {seat: round(cost) for seat, cost in costs.items()}


def _opening(own: Sequence[HandView]) -> tuple[str, ...]:
    """The values that a seat was dealt, if they are to be judged: a pair if it then split."""
    first = own[0]
    cards = first.cards[:1] * 2 if len(own) > 1 else first.cards[:2]
    return () if first.state == "dead" or UNSEEN in cards else cards


def _decision_cost(table: Prices, made: Decision, cards: Sequence[str], up: int | None, bet: int) -> float:
    position = position_of(cards, up, made.hands, made.raises)
    moves = {} if UNSEEN in cards else dict(table.moves(position))
    if made.move not in moves:  # such as a stand on a face-down hand that had ended by itself
        return 0
    best = max(moves.values())
    if made.amount is None:
        return best - moves[made.move]
    return best - table.double_for(position, made.amount / bet)


def _offers_cost(
    table: Prices, rules: Rules, bet: Bet, position: Position, offered: set[str], taken: list[Entry]
) -> float:
    own = {entry.word: entry for entry in taken if entry.seat == bet.seat}
    natural = table.dealer_natural(position)
    cost = 0.0
    if "insure" in own:
        cost += (own["insure"].amount or most_insurance(bet.main, rules.smallest_chip)) * (1 - 3 * natural)
    if "even" in own:
        cost += bet.main * (table.natural_pays * (1 - natural) - 1)
    decided = "surrender" in own or any(entry.word == "close" for entry in taken)
    if f"surrender:{bet.seat}" in offered and decided and table.moves(position):
        playing_on = table.playing_on(position)
        chosen = EARLY_SURRENDER if "surrender" in own else playing_on
        cost += bet.main * (max(playing_on, EARLY_SURRENDER) - chosen)
    return cost
