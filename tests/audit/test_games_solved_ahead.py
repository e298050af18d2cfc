"""A worker solves the tables' games before it forks. No game that is at a table keeps it from starting."""

import pytest

from audit.rollups import expectation
from payouts.odds.prices import prices
from tables.models import RuleSet


@pytest.fixture(autouse=True)
def nothing_solved():
    prices.cache_clear()


def test_a_tables_game_is_solved_and_kept(floor):
    expectation.prepare()
    prices(floor.table().rule_set.rules)
    assert (prices.cache_info().misses, prices.cache_info().hits) == (1, 1)


def test_games_without_odds_and_rules_that_cannot_be_read_are_passed_over(floor):
    RuleSet.objects.update(options='{"game": "one whose package is gone"}')
    floor.add_table("HP1", {"game": "home_pontoon"})
    floor.add_table("R1", game="Roulette")
    expectation.prepare()
    assert prices.cache_info().currsize == 0
