"""How bold the planted cheats are. The game protection benchmark plants the same, without a database."""

COUNTER_STAYS = 250  # rounds a day
FAVOURS = 0.2
"""The share of a friend's lost rounds in which the crooked dealer tries something."""
MISSING_TENS = 36
STACKED = 0.2
"""The share of a lucky player's rounds in which the cards are stacked for their side bet."""
LUCKY_STAYS = 200  # rounds
