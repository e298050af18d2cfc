"""The simulator's dealing, told to game protection without a database."""

from dataclasses import dataclass
from itertools import count
from random import Random

from audit.protection.findings import findings
from audit.protection.play import Change, Deal, FinishedShoe, Hand, Way
from audit.protection.spans import Spans
from casino.simulator import dealing
from casino.simulator.cheats import FAVOURS
from casino.simulator.players import Player
from casino.simulator.shoe import Shoe
from payouts import read_rules

RULES = read_rules({"game": "blackjack", "side_bets": {"21+3": "classic"}})
CUT_CARD = 218
SUSPECT, DEALER = 1, 9
"""A player's id is their seat."""
WAYS = (Way.UNDO, Way.UNDO, Way.CORRECTION, Way.PAYOUT, Way.VOID)
"""In the simulator's proportions."""


@dataclass(frozen=True)
class Dealer:
    slips: float = 0  # the share of rounds with an accident
    complaints_only: bool = False  # an accident is put right only if some player lost by it
    favours: float = 0  # the share of the suspect's lost rounds in which they try something

    def change(self, round, shoe, chance):
        """How a round's result is changed, and what each seat gains."""
        if self.favours and round.net[SUSPECT] < 0 and chance.random() < self.favours:
            way = chance.choice(WAYS)
            kinder = (o for o in dealing.other_endings(round, shoe) if o.net[SUSPECT] > round.net[SUSPECT])
            if way is Way.PAYOUT:
                return way, {SUSPECT: -round.net[SUSPECT]}
            if way is Way.VOID:
                return way, _less({}, round.net)
            return (way, _less(other.net, round.net)) if (other := next(kinder, None)) else None
        if not self.slips or chance.random() >= self.slips:
            return None
        way, gains = chance.choice(WAYS), {}
        if way is Way.PAYOUT:
            gains = {chance.choice(round.bets).seat: chance.choice((-5_00, 5_00, 10_00, 25_00))}
        elif way is Way.VOID:
            gains = _less({}, round.net)
        elif keyed := list(dealing.other_endings(round, shoe)):
            gains = _less(round.net, chance.choice(keyed).net)
        return (way, gains) if gains and (max(gains.values()) > 0 or not self.complaints_only) else None


FAULTLESS, CROOK = Dealer(), Dealer(slips=0.005, favours=FAVOURS)


def splurging(player, shoe, chance):
    """An honest player who bets flat, but for a rare bet that is twenty times as large."""
    return 20 if chance.random() < 0.01 else 1


def _less(net, other):
    return {seat: net.get(seat, 0) - amount for seat, amount in other.items()}


def shoes(seed, bettings, rounds, *, dealers=(FAULTLESS,), missing=0, stacked=0, side_bet=1_00):
    """The shoes in which the players play exactly `rounds` rounds. Each of `dealers` errs on the same cards."""
    chance = Random(seed)
    seats = {seat: Player(betting=each, side_bet=side_bet) for seat, each in enumerate(bettings, 1)}
    played = 0
    for number in count(1):
        shoe, deals, changes = Shoe(RULES, chance, CUT_CARD), [], []
        shoe.remove_tens(missing)
        shoe.burn()
        while not shoe.spent and played < rounds:
            bets = [player.bet(seat, shoe, chance) for seat, player in seats.items()]
            if stacked and chance.random() < stacked:
                shoe.stack("21+3", SUSPECT - 1, len(bets))
            round, played = dealing.deal(shoe, seats, bets, chance), played + 1
            dealing.pay(round, seats)
            deals.append(Deal(played, DEALER, round.cards, _hands(round)))
            for id, dealer in enumerate(dealers, DEALER):
                if change := dealer.change(round, shoe, chance):
                    changes.append(Change(change[0], played, id, [(seat, change[1].get(seat, 0)) for seat in seats]))
        yield FinishedShoe(1, number, RULES, deals, changes)
        if played == rounds:
            return


def _hands(round):
    net, hits = round.net, {line.seat: {line.bet: line.amount > 0} for line in round.lines if line.bet == "21+3"}
    return [Hand(bet.seat, bet.seat, bet.main, net[bet.seat], hits.get(bet.seat, {})) for bet in round.bets]


def found_in(finished, look=findings):
    """What the job finds when it looks after each shoe."""
    spans = Spans()
    return [finding for shoe in finished for finding in look(shoe, spans)]
