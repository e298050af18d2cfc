"""Dealing and betting with no database."""

from collections import Counter
from itertools import pairwise
from random import Random
from statistics import correlation

import pytest

from casino.simulator import betting, dealing
from casino.simulator.players import Player
from casino.simulator.shoe import Shoe
from casino.simulator.tray import racked
from payouts import Bet, odds, play, read_rules
from payouts.cards import POINTS
from tables.models.casino import usual_chips

BLACKJACK = read_rules({"game": "blackjack", "side_bets": {"21+3": "classic"}})


def sitting(kind, shoes=25, **habits):
    """Each round of one player's, with the true count before it."""
    chance, seats, played = Random(1), {1: Player(betting=kind, **habits)}, []
    for _ in range(shoes):
        shoe, count = Shoe(BLACKJACK, chance, 218), 0
        for round in dealing.deal_shoe(shoe, seats, chance):
            played.append((round, count))
            count = shoe.running_count / (1 - shoe.depth) / 6
    return played


def follows_count(kind):
    played = sitting(kind)
    return correlation([round.bets[0].main for round, _ in played], [count for _, count in played])


def test_a_shoe_deals_only_its_own_cards_and_stops_after_the_cut_card():
    shoe, seats = Shoe(BLACKJACK, Random(1), 218), {seat: betting.anyone(Random(seat)) for seat in (1, 2, 3)}
    rounds = list(dealing.deal_shoe(shoe, seats, Random(2)))
    dealt = [card for round in rounds for card in round.cards]
    assert Counter(dealt + shoe.cards) == Counter(BLACKJACK.pack * 6)
    assert len(dealt) - len(rounds[-1].cards) < 218 <= len(dealt)
    assert [player.result for player in seats.values()] == [sum(r.net[seat] for r in rounds) for seat in seats]


def test_a_short_shoe_lacks_only_tens():
    shoe = Shoe(BLACKJACK, Random(1))
    shoe.remove_tens(36)
    assert Counter(POINTS[card] for card in shoe.cards) == dict.fromkeys(range(1, 10), 24) | {10: 60}


def test_only_a_counters_bets_follow_the_count_and_cover_blurs_them():
    assert follows_count(betting.counting()) > 0.7 > follows_count(betting.counting(cover=0.4)) > 0.2
    assert abs(follows_count(betting.at_random)) < 0.1


def test_a_counter_spreads_one_to_eight():
    stakes = {round.bets[0].main for round, _ in sitting(betting.counting())}
    assert (min(stakes), max(stakes)) == (10_00, 80_00)


@pytest.mark.parametrize(("kind", "sign"), [(betting.chasing, -1), (betting.pressing, 1)])
def test_a_progression_rises_only_after_its_cue(kind, sign):
    rounds = [round for round, _ in sitting(kind, shoes=3)]
    cues = [last.net[1] * sign for last, this in pairwise(rounds) if this.bets[0].main > last.bets[0].main]
    assert min(cues) > 0


@pytest.mark.parametrize(("hunches", "errs"), [(0, False), (0.5, True)])
def test_only_hunches_cost_anything_against_the_chart(hunches, errs):
    played = sitting(betting.flat, shoes=3, hunches=hunches)
    cost = sum(sum(odds.cost_of_mistakes(BLACKJACK, r.bets, r.entries).values()) for r, _ in played)
    assert (cost > 0) == errs


@pytest.mark.parametrize("game", ["blackjack", "pontoon"])
def test_a_round_can_be_finished_from_any_point(game):
    rules, chance, seats = read_rules({"game": game}), Random(3), {1: Player(betting=betting.flat)}
    for _ in range(30):
        whole = dealing.deal(Shoe(rules, chance), seats, [Bet(1, 10_00)], chance)
        for cut in range(len(whole.entries)):
            dealing.finish(part := play(rules, whole.bets, whole.entries[:cut]), chance)
            assert part.settled


@pytest.mark.parametrize("amount", [0, 50, 1_50, 17_321_50, 20_000_00])
def test_a_rack_is_worth_its_amount(amount):
    assert sum(chip * count for chip, count in racked(amount, usual_chips()).items()) == amount
