"""Settlement: from a game's verdict on each hand to a line for each bet."""

from collections import Counter
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from payouts import money, written
from payouts.bets import NO_SIDE_BETS
from payouts.cards import UNSEEN
from payouts.felt import Felt, Seat
from payouts.hands import Hand, Ride
from payouts.ratios import EVENS, Odds
from payouts.side_bets import SIDE_BETS, Showing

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
    player: int | None = None  # whose bet behind it is

    def as_json(self) -> written.Line:
        line: written.Line = {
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
        if self.player:
            line["player"] = self.player
        return line


class Payment(Struct, frozen=True):
    """Chips that pass from one seat to another, where a player banks."""

    payer: int
    payee: int
    amount: int

    def as_json(self) -> written.Payment:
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
    if ties_push:
        return push(f"Both have {total}.")
    return lose(f"Both have {total}, and the {bank} wins ties.")


def award(seat: int, bet: str, amount: int, reason: str) -> Line:
    """A fixed sum, which is not rounded."""
    return Line(seat, 1, bet, 0, "", amount, "win", reason)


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
            if hand.rides:
                lines += filter(None, [_rider_line(felt, hand, verdict, ride) for ride in hand.rides])
        if seat.bet.side is NO_SIDE_BETS and not seat.insurance:
            continue
        for name, stake in side_stakes(seat).items():
            if verdict := side_verdict(felt, seat, name):
                line = _line(rules, verdict, number, 1, name, stake, stake)
                lines.append(line if name == "insurance" else _capped(line, rules.side_bet_cap))
    if rules.award_titles:
        lines += rules.awards(felt)
        dealt = list(felt.seats)
        lines.sort(key=lambda line: dealt.index(line.seat))
    return tuple(lines)


def _rider_line(felt: Felt, hand: Hand, seats_verdict: Verdict, ride: Ride) -> Line | None:
    assert hand.seat is not None
    rider = ride.rider
    verdict: Verdict | None = structs.replace(seats_verdict, on=None)
    has_followed = hand.index > 1 or ride.stake > rider.amount
    if has_followed and not hand.dead:
        verdict = felt.rules.verdict(felt, hand.as_ridden(ride))
    if verdict is None:
        return None
    if rider.evens and verdict.sign > 0 and verdict.odds.ratio > 1:
        verdict = win(f"{verdict.reason} The coupon is held to 1:1.", EVENS, verdict.outcome)
    on = ride.stake if verdict.on is None else verdict.on
    if rider.kind == "coupon" and verdict.sign < 0:
        on = 0
    line = _line(felt.rules, verdict, hand.seat, hand.index, rider.kind, ride.stake, on)
    return structs.replace(line, rider=True, player=rider.player)


def _capped(line: Line, cap: int) -> Line:
    if not cap or line.amount <= cap:
        return line
    return structs.replace(line, amount=cap, reason=f"{line.reason} A side bet wins at most {money.text(cap)}.")


def side_stakes(seat: Seat) -> dict[str, int]:
    stakes = dict(seat.bet.side)
    if seat.insurance:
        stakes["insurance"] = seat.insurance
    return stakes


def side_verdict(felt: Felt, seat: Seat, name: str) -> Verdict | None:
    """For a side bet or insurance, or None while it is undecided."""
    if name in seat.void:
        return DEAD
    if name == "insurance":
        return felt.rules.insurance_verdict(felt)
    showing = showing_at(felt, seat)
    if showing is None:
        return None
    side_bet = SIDE_BETS[name]
    won = side_bet.decide(showing)
    if won is None:
        return None
    # Another bet's reason names no cards, since the dealer's may go on after it is decided.
    three_cards = " ".join([*showing.cards, showing.dealer[0]]) if side_bet.best_line else ""
    if not won:
        return lose(f"Nothing in {three_cards or 'these cards'}.")
    labels = Counter(side_bet.lines[line] for line in won)
    reason = " and ".join(label if times == 1 else f"{label} × {times}" for label, times in labels.items())
    if three_cards:
        reason += f": {three_cards}"
    pays = sum(felt.rules.side_bets[name][line] for line in won)
    return win(f"{reason}.", Odds(pays))


def showing_at(felt: Felt, seat: Seat) -> Showing | None:
    """None until the seat's first two cards and the up card are seen."""
    cards = [felt.shoe.cards[place] for place in seat.dealt[:2]]
    dealer = felt.bank
    if len(cards) < 2 or not dealer.cards or UNSEEN in cards or dealer.unseen:
        return None
    natural = None if felt.bank_may_have_natural else dealer.natural
    return Showing((cards[0], cards[1]), tuple(dealer.cards), dealer.total, natural, dealer_done=felt.played)


def _line(rules: "Rules", verdict: Verdict, seat: int, hand: int, bet: str, stake: int, on: int) -> Line:
    # Stakes are whole chips, so rounding the signed amount rounds a payout and a refund alike.
    odds = verdict.odds
    chip = rules.smallest_chip
    chips, rest = divmod(verdict.sign * on * odds.win, odds.per * chip)
    if rest and rules.rounding == "up":
        chips += 1
    posted = str(odds) if verdict.sign else ""
    return Line(seat, hand, bet, stake, posted, chips * chip, verdict.outcome, verdict.reason)
