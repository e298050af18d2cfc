"""What a rule set's bets are expected to win, and how widely their results spread."""

from collections.abc import Mapping

from msgspec import Struct

from payouts.odds import Analysis, analyse
from tables.facts.stakes import PAIRS
from tables.models import Odds, RuleSet

MILLION = 10**6


class BetOdds(Struct, frozen=True):
    """By bet: the house edge in millionths, and the variance of a bet of one, which under `PAIRS` is a covariance."""

    edges: Mapping[str, int]
    variances: Mapping[str, float]


def bet_odds(rule_set: int) -> BetOdds | None:
    """None where a player banks. Odds that no job has stored yet are worked out here, so a tap must not ask."""
    rules = RuleSet.objects.get(pk=rule_set).rules
    if rules.player_banks:
        return None
    stored = Odds.objects.filter(rule_set=rule_set).values_list("analysis", flat=True).first()
    main = Analysis.from_json(stored) if stored else analyse(rules)
    figures = {name: (bet.edge_percent, bet.standard_deviation) for name, bet in main.side_bets.items()}
    figures["main"] = main.edge_percent, main.standard_deviation
    return BetOdds(
        edges={name: round(percent * 10_000) for name, (percent, _) in figures.items()},
        variances={name: deviation**2 for name, (_, deviation) in figures.items()} | {PAIRS: main.covariance},
    )
