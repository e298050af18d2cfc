"""Counting every three-card hand gives 21+3's known figures."""

from collections import Counter
from itertools import combinations_with_replacement
from math import comb, prod

import pytest

from payouts import SIDE_BETS
from payouts.cards import PACK

BET = SIDE_BETS["21+3"]


def count_hands(decks):
    counts = Counter()
    for cards in combinations_with_replacement(PACK, 3):
        counts[BET.best_line(*cards)] += prod(comb(decks, cards.count(card)) for card in set(cards))
    return counts


def test_the_hands_of_six_decks():
    counts = count_hands(6)
    assert counts.total() == 5_013_320
    assert [counts[line] for line in [*BET.lines, None]] == [1040, 10_368, 25_272, 155_520, 292_896, 4_528_224]


@pytest.mark.parametrize(
    ("decks", "edges"), [(4, [4.244, 14.378, 6.390]), (6, [3.239, 13.390, 4.621]), (8, [2.736, 12.891, 3.704])]
)
def test_the_edge_of_each_paytable(decks, edges):
    counts = count_hands(decks)
    for name, edge in zip(["classic", "xtreme", "tiered"], edges, strict=True):
        won = sum(count * BET.paytables[name].get(line, -1) for line, count in counts.items())
        assert round(-100 * won / counts.total(), 3) == edge
