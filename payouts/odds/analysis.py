"""A rule set's odds, as a value that can be stored."""

from collections.abc import Mapping
from functools import lru_cache
from math import sqrt
from typing import Any, Self

import msgspec

from payouts import money
from payouts.json_values import FrozenMap
from payouts.odds.chart import Chart
from payouts.odds.charts import chart
from payouts.odds.games import has_super_bonus, most_doubles
from payouts.odds.side_bets import SideBetOdds, covariance_with_main, side_bet_odds
from payouts.odds.solution import solve
from payouts.rules import Rules


class Analysis(msgspec.Struct, frozen=True):
    """One seat's round under best play, off the top of the shoe, measured in opening bets."""

    edge_percent: float  # negative where the game favours the player
    standard_deviation: float
    covariance: float  # between two seats in one round
    side_bets: Mapping[str, SideBetOdds]  # those whose odds are known
    chart: Chart

    @property
    def edge(self) -> float:
        return self.edge_percent / 100

    def as_json(self) -> dict[str, Any]:
        return msgspec.json.decode(msgspec.json.encode(self, enc_hook=dict), type=dict[str, Any])

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        read = msgspec.convert(stored, cls)
        return msgspec.structs.replace(read, side_bets=FrozenMap(read.side_bets))


@lru_cache(maxsize=128)
def analyse(rules: Rules) -> Analysis:
    """Work out a rule set's odds. Raises `Invalid` unless it `has_odds`."""
    solution = solve(rules)
    side_bets = {}
    for name in rules.side_bets:
        if odds := side_bet_odds(name, rules):
            with_main = covariance_with_main(name, rules, solution.given_dealer)
            side_bets[name] = msgspec.structs.replace(odds, covariance_with_main=with_main)
    # Rounded, since the last digits differ from one processor to another.
    return Analysis(
        edge_percent=round(-100 * solution.mean, 6),
        standard_deviation=round(sqrt(solution.variance), 6),
        covariance=round(solution.covariance, 6),
        side_bets=FrozenMap(side_bets),
        chart=chart(rules, solution),
    )


def left_out(rules: Rules) -> list[str]:
    """A sentence for each rule that the stated edges leave out, since its worth depends on the size of the bet."""
    sentences = []
    if has_super_bonus(rules):
        sentences.append("The edge leaves out the super bonus and the other seats' envy bonus, which are fixed sums.")
    if most_doubles(rules) > 1:
        sentences.append("The edge is for doubles that add the whole stake.")
    if rules.side_bets and rules.side_bet_cap:
        cap = money.shown(rules.side_bet_cap)
        sentences.append(f"Side bets' edges are without the cap of {cap}, which adds to them on large bets.")
    return sentences


def cautions(rules: Rules) -> list[str]:
    """For the house's eyes: a sentence for each way that the rules let a player beat the stated edge."""
    if most_doubles(rules) == 1:
        return []
    return [
        "Redoubling can favour the player: a redouble of one chip draws a card almost free, "
        "which can take 1 % of the bet off the edge. Have dealers take whole doubles only."
    ]
