"""A side bet's odds, from a count of every deal of a seat's two cards and the up card."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import perm, sqrt

from msgspec import Struct

from payouts.cards import PACK
from payouts.side_bets import SIDE_BETS, Paytable


class LineOdds(Struct, frozen=True):
    line: str  # the paytable's key
    label: str
    pays: int
    probability: float


class SideBetOdds(Struct, frozen=True):
    edge_percent: float
    standard_deviation: float  # of one bet's result, in bets
    lines: tuple[LineOdds, ...]

    @property
    def edge(self) -> float:
        return self.edge_percent / 100


def side_bet_odds(name: str, paytable: Paytable, decks: int) -> SideBetOdds:
    deals: Counter[str | None] = Counter()
    for (line, different), count in _deals_of_one_pack(name).items():
        copies = {1: perm(decks, 3), 2: perm(decks, 2) * decks, 3: decks**3}[different]
        deals[line] += count * copies
    every = deals.total()
    mean, square = (
        sum(count * (paytable[line] if line else -1) ** power for line, count in deals.items()) / every
        for power in (1, 2)
    )
    lines = tuple(
        LineOdds(line, label, paytable[line], deals[line] / every) for line, label in SIDE_BETS[name].lines.items()
    )
    return SideBetOdds(round(-100 * mean, 6), round(sqrt(square - mean**2), 6), lines)


@cache
def _deals_of_one_pack(name: str) -> Counter[tuple[str | None, int]]:
    """How many ordered deals, repeats allowed, make each line out of one, two or three different cards."""
    best_line = SIDE_BETS[name].best_line
    deals: Counter[tuple[str | None, int]] = Counter()
    for first, second in combinations_with_replacement(PACK, 2):
        for up in PACK:
            deals[best_line(first, second, up), len({first, second, up})] += 1 if first == second else 2
    return deals
