"""A round that was kept is the round that a replay would give."""

import random

import pytest

import payouts
from payouts import views
from tables import replays
from tables.models import Round
from tests.benchmarks import history
from tests.floor import BLACKJACK

RULES = payouts.read_rules(BLACKJACK)
BETS = [{"seat": 1, "main": "25"}]


def row(play, bets=BETS):
    return Round(table_id=1, bets=bets, play=play)


def shown(played):
    return views.round_view(played, number=1, step=0, fee=0)


def kept(round, gone=None):
    replay = replays.resume(round, RULES, gone)
    replay.keep()
    return replay.played


def test_whichever_way_a_round_moves_between_two_taps():
    chance = random.Random(1)
    for bets, entries, _ in history.play_shoe(chance, players=7):
        length = 0
        while length < len(entries):
            length = max(0, length + chance.choice([-2, -1, 0, 1, 1, 1, 2, 5]))
            round = row(" ".join(entries[:length]), bets)
            assert shown(kept(round)) == shown(round.replay(RULES))


def test_it_goes_on_from_the_kept_one_which_nobody_else_can_have_meanwhile():
    first = kept(row("TS"))
    taken = replays.resume(row("TS 9D"), RULES)
    assert taken.played is first
    assert replays.resume(row("TS 9D"), RULES).played is not first


def test_but_not_from_other_cards_bets_or_rules():
    kept(row("TS 9D"))
    assert kept(row("TS 8D 2H")).entries == ("TS", "8D", "2H")
    assert kept(row("TS 8D 2H", [{"seat": 1, "main": "50"}])).bets[0].main == 50_00
    others = payouts.read_rules(BLACKJACK | {"decks": 2})
    assert replays.resume(row("TS 8D 2H", [{"seat": 1, "main": "50"}]), others).played.rules is others


def test_the_shoe_is_the_one_given_and_never_shows_in_a_view():
    no_aces = {"AS": RULES.decks}
    assert "AS" in kept(row("TS"), {}).legal_cards()
    assert "AS" not in kept(row("TS"), no_aces).legal_cards()
    assert "AS" in kept(row("TS")).legal_cards()
    with pytest.raises(payouts.Refusal) as caught:
        kept(row("TS 9D AS"), no_aces)
    assert (caught.value.code, caught.value.at) == ("too_many_copies", 3)
