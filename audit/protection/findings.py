"""Every test, put to one finished shoe."""

from audit.protection import cards, counting, favours, side_bets
from audit.protection.play import FinishedShoe
from audit.protection.spans import Finding, Spans


def findings(shoe: FinishedShoe, spans: Spans) -> list[Finding]:
    """Add the shoe to the spans that it belongs to, and give what is new."""
    return [finding for test in (counting, favours, cards, side_bets) for finding in test.look(shoe, spans)]
