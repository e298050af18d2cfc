"""What a rule set's bets are expected to win, and how widely their results spread."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet
from msgspec import Struct

from payouts.odds import Analysis, SideBetOdds, analyse, has_odds, side_bet_odds
from tables.facts.stakes import PAIRS, pairs_of, with_main
from tables.models import Odds, RuleSet

MILLION = 10**6


class BetOdds(Struct, frozen=True):
    """By bet: the house edge in millionths, and the variance of a bet of one.

    Under the name of a product of stakes, such as `PAIRS`, the variance is a covariance.
    A bet whose odds are not known is in neither.
    """

    edges: Mapping[str, int]
    variances: Mapping[str, float]

    def variance(self, squares: Mapping[str, int]) -> float | None:
        """Of bets whose stakes have these squares, if all their odds are known."""
        if any(square and name not in self.variances for name, square in squares.items()):
            return None
        return sum(square * self.variances[name] for name, square in squares.items() if square)


def bet_odds(rule_set: int) -> BetOdds | None:
    """None where a player banks. Odds that no job has stored yet are worked out here, so a tap must not ask."""
    row = RuleSet.objects.get(pk=rule_set)
    if row.rules.player_banks:
        return None
    known: dict[str, Analysis | SideBetOdds] = {}
    variances = {}
    if has_odds(row.rules):
        # The job will copy a twin's, which an earlier release may have worked out otherwise than today's would.
        stored = stored_analysis(row) or twins_odds(row).values_list("analysis", flat=True).first()
        analysis = Analysis.from_json(stored) if stored else analyse(row.rules)
        known = {"main": analysis, **analysis.side_bets}
        variances[PAIRS] = analysis.covariance
    else:
        for name in row.rules.side_bets:
            if odds := side_bet_odds(name, row.rules):
                known[name] = odds
    for name, each in known.items():
        if isinstance(each, SideBetOdds):
            variances[pairs_of(name)] = each.covariance
            variances[with_main(name)] = each.covariance_with_main
    return BetOdds(
        edges={name: millionths(odds.edge_percent) for name, odds in known.items()},
        variances=variances | {name: odds.standard_deviation**2 for name, odds in known.items()},
    )


def stored_analysis(row: RuleSet) -> dict[str, Any]:
    """Empty until a job has stored it. Whatever is stored for a game without odds is another game's."""
    if not has_odds(row.rules):
        return {}
    return Odds.objects.filter(rule_set=row).values_list("analysis", flat=True).first() or {}


def twins_odds(row: RuleSet) -> QuerySet[Odds]:
    """What is stored for the rule sets with these very options, this one among them. They share one result."""
    return Odds.objects.filter(rule_set__options=row.options)


def millionths(percent: float) -> int:
    return round(percent * 10_000)
