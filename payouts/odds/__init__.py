"""Exact odds for the games that the house banks. This is the only part of `payouts` that needs NumPy."""

from payouts.odds.advice import best, hand_values, values, values_before_peek
from payouts.odds.analysis import Analysis, analyse
from payouts.odds.chart import Chart
from payouts.odds.mistakes import cost_of_mistakes
from payouts.odds.side_bets import SideBetOdds
from payouts.odds.variants import changes

__all__ = [
    "Analysis",
    "Chart",
    "SideBetOdds",
    "analyse",
    "best",
    "changes",
    "cost_of_mistakes",
    "hand_values",
    "values",
    "values_before_peek",
]
