"""Exact odds for the house's games and for side bets. This is the only part of `payouts` that needs NumPy."""

from payouts.odds.advice import best, hand_values, values, values_before_peek
from payouts.odds.analysis import Analysis, analyse, cautions, left_out
from payouts.odds.chart import Chart
from payouts.odds.games import has_odds
from payouts.odds.mistakes import cost_of_mistakes, prepare_to_cost
from payouts.odds.side_bets import SideBetOdds, hit_chance, hit_covariance, side_bet_odds
from payouts.odds.variants import changes

__all__ = [
    "Analysis",
    "Chart",
    "SideBetOdds",
    "analyse",
    "best",
    "cautions",
    "changes",
    "cost_of_mistakes",
    "hand_values",
    "has_odds",
    "hit_chance",
    "hit_covariance",
    "left_out",
    "prepare_to_cost",
    "side_bet_odds",
    "values",
    "values_before_peek",
]
