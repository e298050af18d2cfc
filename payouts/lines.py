"""Settlement: from a game's verdict on each hand to a line for each bet."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from payouts import money
from payouts.bets import NO_SIDE_BETS
from payouts.cards import UNSEEN
from payouts.felt import Felt, Seat
from payouts.ratios import EVENS, Odds
from payouts.side_bets import SIDE_BETS

if TYPE_CHECKING:
    from payouts.rules import Rules


class Line(Struct, frozen=True):
    """One bet, decided. `amount` is the bettor's gain or loss; `odds` is empty where the stake goes back."""

    seat: int
    hand: int
    bet: str
    stake: int
    odds: str
    amount: int
    outcome: str
    reason: str
    rider: bool = False

    def as_json(self) -> dict[str, Any]:
        return {
            "seat": self.seat,
            "hand": self.hand,
            "bet": self.bet,
            "stake": money.text(self.stake),
            "odds": self.odds,
            "amount": money.text(self.amount),
            "outcome": self.outcome,
            "reason": self.reason,
            "rider": self.rider,
        }


class Payment(Struct, frozen=True):
    """Chips that pass from one seat to another, where a player banks."""

    payer: int
    payee: int
    amount: int

    def as_json(self) -> dict[str, Any]:
        return {"payer": self.payer, "payee": self.payee, "amount": money.text(self.amount)}


class Verdict(Struct, frozen=True, gc=False):
    sign: int
    outcome: str
    reason: str
    odds: Odds = EVENS
    on: int | None = None  # the part of the stake that counts, if not all of it


def win(reason: str, odds: Odds = EVENS, outcome: str = "win") -> Verdict:
    return Verdict(1, outcome, reason, odds)


def lose(reason: str, odds: Odds = EVENS, outcome: str = "lose", on: int | None = None) -> Verdict:
    return Verdict(-1, outcome, reason, odds, on)


def push(reason: str) -> Verdict:
    return Verdict(0, "push", reason)


@lru_cache(maxsize=64)
def bust(total: int) -> Verdict:
    return Verdict(-1, "bust", f"Bust with {total}.")


@lru_cache(maxsize=4096)
def compare(total: int, theirs: int, bank: str, *, ties_push: bool, odds: Odds = EVENS) -> Verdict:
    """A standing total against that of the `bank`, who is "dealer" or "banker"."""
    if theirs > 21:
        return win(f"The {bank} is bust with {theirs}.", odds)
    if total > theirs:
        return win(f"{total} beats the {bank}'s {theirs}.", odds)
    if total < theirs:
        return lose(f"The {bank}'s {theirs} beats {total}.", odds)
    return push(f"Both have {total}.") if ties_push else lose(f"Both have {total}, and the {bank} wins ties.")


DEAD = Verdict(0, "dead", "The hand is dead, and the stake goes back.")


def decided(felt: Felt) -> tuple[Line, ...]:
    """The bets decided so far, seat by seat in the order dealt."""
    rules = felt.rules
    lines = []
    for number, seat in felt.seats.items():
        for hand in seat.hands:
            verdict = DEAD if hand.dead else rules.verdict(felt, hand)
            if verdict is None:
                continue
            on = hand.stake if verdict.on is None else verdict.on
            lines.append(_line(rules, verdict, number, hand.index, "main", hand.stake, on))
            for rider in seat.bet.riders if hand.index == 1 else ():
                on = 0 if rider.kind == "coupon" and verdict.sign < 0 else rider.amount
                lines.append(_line(rules, verdict, number, 1, rider.kind, rider.amount, on, rider=True))
        if seat.bet.side is NO_SIDE_BETS and not seat.insurance:
            continue
        for name, stake in side_stakes(seat).items():
            if verdict := _side_verdict(felt, seat, name):
                lines.append(_line(rules, verdict, number, 1, name, stake, stake))
    return tuple(lines)


def side_stakes(seat: Seat) -> dict[str, int]:
    stakes = {name: seat.bet.side[name] for name in seat.bet.side}
    if seat.insurance:
        stakes["insurance"] = seat.insurance
    return stakes


def _side_verdict(felt: Felt, seat: Seat, name: str) -> Verdict | None:
    if name in seat.void:
        return DEAD
    if name == "insurance":
        return felt.rules.insurance_verdict(felt)
    cards = [felt.shoe.cards[place] for place in seat.dealt] + felt.bank.cards[:1]
    if len(cards) < 3 or UNSEEN in cards:
        return None
    side_bet = SIDE_BETS[name]
    if line := side_bet.best_line(*cards):
        return win(f"{side_bet.lines[line]}: {' '.join(cards)}.", Odds(felt.rules.side_bets[name][line]))
    return lose(f"Nothing in {' '.join(cards)}.")


def _line(
    rules: "Rules", verdict: Verdict, seat: int, hand: int, bet: str, stake: int, on: int, rider: bool = False
) -> Line:
    # Stakes are whole chips, so rounding the signed amount rounds a payout and a refund alike.
    odds, chip = verdict.odds, rules.smallest_chip
    chips, rest = divmod(verdict.sign * on * odds.win, odds.per * chip)
    amount = (chips + (rest > 0 and rules.rounding == "up")) * chip
    posted = str(odds) if verdict.sign else ""
    return Line(seat, hand, bet, stake, posted, amount, verdict.outcome, verdict.reason, rider)
