"""The rules service: cards, money, rule sets, games, side bets and odds."""
