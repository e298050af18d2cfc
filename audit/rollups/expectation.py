"""What a finished round should have won for the house, and which parts of its result were not luck."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from payouts import SIDE_BETS, Invalid, Refusal, Rules, read_bets
from payouts.odds import cost_of_mistakes, has_odds, prepare_to_cost
from tables.facts.base import hundredths
from tables.facts.stakes import opening_stakes, pairs_of
from tables.models import Round, RuleSet, Table
from tables.selectors.odds import MILLION, BetOdds


def prepare() -> None:
    """Solve the games that are at the tables. Each takes some 30 MB, which processes forked afterwards all share."""
    for rule_set in RuleSet.objects.filter(id__in=Table.objects.filter(retired=False).values("rule_set")):
        with suppress(Invalid):  # a game that has no odds, or rules that verification will report
            prepare_to_cost(rule_set.newest.rules)


def expectation(round_: Round, rules: Rules, odds: BetOdds | None) -> dict[str, int]:
    """Under `ShiftRollup`'s names. All are whole numbers, so their sums are the same in any order."""
    if not odds:
        return {"theoretical": MILLION * round_.fee}
    stakes, squares = opening_stakes(round_.bets)
    theoretical = sum(stake * odds.edges[name] for name, stake in stakes.items() if name in odds.edges)
    unknown = sum(stake for name, stake in stakes.items() if name not in odds.edges)
    sums = {"theoretical": theoretical, "unknown_stakes": unknown}
    if round_.status == Round.Status.CLOSED:
        won = -sum(round_.due.values())
        return sums | {"closed": won - round(theoretical / MILLION), "unknown_closed": unknown}
    for name in stakes.keys() & SIDE_BETS:  # a rating does without those of bets that share only the up card
        squares[pairs_of(name)] = stakes[name] ** 2 - squares[name]
    return sums | {
        "spread": round(odds.variance(squares) or 0),  # reports show none where there are unknown stakes
        "mistakes": _mistakes(round_, rules) if has_odds(rules) else 0,
        "riders": -sum(hundredths(line["amount"]) for line in round_.lines if line["rider"]),
        "awards": -sum(hundredths(line["amount"]) for line in round_.lines if line["bet"] in rules.award_titles),
        "capped": sum(map(capped, round_.lines)),
    }


def capped(line: Mapping[str, Any]) -> int:
    """What a side bet's odds would have paid, less what it was given."""
    if line["bet"] not in SIDE_BETS or line["outcome"] != "win":
        return 0
    pays = int(line["odds"].removesuffix(":1"))
    return pays * hundredths(line["stake"]) - hundredths(line["amount"])


def _mistakes(round_: Round, rules: Rules) -> int:
    try:
        return sum(cost_of_mistakes(rules, read_bets(round_.bets, rules), round_.play.split()).values())
    except (Invalid, Refusal):  # today's rules cannot replay it, which verification reports
        return 0
