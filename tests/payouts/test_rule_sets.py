"""Rule sets and bets are read strictly, and written so that they read back the same."""

import json
import random

import pytest

from payouts import GAMES, Invalid, read_bets, read_rules
from tests.payouts.table import any_table, deal


@pytest.mark.parametrize("game", GAMES)
def test_rules_and_bets_survive_json(game):
    chance = random.Random(game)
    for _ in range(10):
        round_ = any_table(game, chance)
        written = json.loads(json.dumps(round_.rules.as_json()), parse_float=pytest.fail)
        assert set(written) == {"game", *(option.name for option in GAMES[game].options())}
        assert {read_rules(written), round_.rules} == {round_.rules}
        assert set(read_bets([bet.as_json() for bet in round_.bets], round_.rules)) == set(round_.bets)
        assert round_.rules.sign()[0].startswith(round_.rules.title)


@pytest.mark.parametrize("game", GAMES)
def test_the_options_defaults_are_the_games(game):
    defaults = {option.name: option.default for option in GAMES[game].options()}
    assert read_rules({"game": game}).as_json() == {"game": game, **defaults}


def test_the_sign_follows_the_options():
    sign = read_rules({"game": "blackjack", "blackjack_pays": "6:5", "dealer_hits_soft_17": False}).sign()
    assert sign[:3] == ["Blackjack, 6 decks", "Blackjack pays 6:5", "Dealer stands on all 17s"]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"game": "Pontoon"}, "Did you mean 'pontoon'"),
        ({"dealer_hit_soft_17": True}, "Did you mean 'dealer_hits_soft_17'"),
        ({"decks": 9}, "decks: .* 1 to 8, not 9"),
        ({"decks": True}, "decks: .* not true"),
        ({"insurance": 1}, "insurance: .* true or false"),
        ({"blackjack_pays": "3:0"}, "blackjack_pays: Odds"),
        ({"smallest_chip": "0"}, "smallest_chip: .* above zero"),
        ({"side_bets": {"21+3": {"flush": 5}}}, "lacks suited_trips"),
        ({"game": "pontoon", "side_bets": {}}, "cannot have 'side_bets'"),
        ({"game": "siebzehn_und_vier", "decks": 3, "banker": 2}, "1 to 2"),
        ({"bets": [10]}, "seat: .* 1 to 9"),
        ({"bets": [{"seat": 1, "main": "100000000.50"}]}, "at most 100000000.00"),
        ({"bets": [{"seat": 1, "main": 5, "sides": {}}]}, "Did you mean 'side'"),
        ({"bets": [{"seat": 1, "main": 5, "riders": [{"kind": "gift", "amount": 1}]}]}, "riders: Choose from"),
        ({"banker": 2}, "Name no banker"),
        ({"game": "home_pontoon"}, "Name the banker"),
        ({"game": "home_pontoon", "banker": 1}, "cannot have a bet"),
        ({"game": "home_pontoon", "banker": 0}, "1 to 9"),
        ({"game": "bone_ace", "banker": 3, "bets": [1, 2]}, "needs a bet"),
        ({"game": "bone_ace", "banker": 1}, "two or more seats"),
        ({"game": "bone_ace", "banker": 1, "bets": [1, {"seat": 2, "main": 5}]}, "the same bet"),
    ],
)
def test_what_is_invalid_says_why(table, cause):
    with pytest.raises(Invalid, match=cause):
        deal("", **table)
