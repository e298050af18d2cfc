"""Settles one table's rounds again from their records alone, and notes each that comes out otherwise."""

from bisect import bisect_right
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

import payouts
from audit.evidence.verdict import MOST_FINDINGS, Finding, Verdict
from payouts import Invalid, Refusal, money
from tables.actions.rounds import result
from tables.facts import Fact
from tables.facts.remedies import RoundCorrected
from tables.facts.rounds import BetsChanged, Entered, RoundSettled, RoundStarted, Undone
from tables.journal.encoding import Body, canonical

COMPARED = ("net", "due", "lines", "cards", "next_banker")
"""Not `returned`, which depends on the shoe's earlier rounds."""

RulesOf = Callable[[int], dict[str, Any] | None]


class Terms(NamedTuple):
    rule_set: int
    fee: int


class Settler:
    """It keeps only the latest round, and the rounds at which the terms changed: a correction brings the rest."""

    def __init__(self, name: str, rules_of: RulesOf, verdict: Verdict, since: datetime | None = None) -> None:
        self._name, self._rules_of, self._verdict, self._since = name, rules_of, verdict, since
        self._terms: list[tuple[int, Terms]] = []
        self._placed: RoundStarted | BetsChanged | None = None
        self._play: list[str] = []

    def take(self, body: Body, fact: Fact) -> None:
        match fact:
            case Entered():
                self._play.append(fact.entry)
            case Undone():
                del self._play[-1:]
            case RoundStarted():
                self._placed, self._play, terms = fact, [], Terms(fact.rule_set, fact.fee)
                if not self._terms or self._terms[-1][1] != terms:
                    self._terms.append((fact.round, terms))
            case BetsChanged():
                self._placed = fact
            case RoundSettled():
                self._settle(body, fact, self._placed, self._play)
            case RoundCorrected():
                self._settle(body, fact, fact, fact.play.split())

    def _settle(
        self,
        body: Body,
        recorded: RoundSettled | RoundCorrected,
        placed: RoundStarted | BetsChanged | RoundCorrected | None,
        play: list[str],
    ) -> None:
        if self._since and body.at < self._since:
            return
        verdict, number = self._verdict, recorded.round
        index = bisect_right(self._terms, number, key=lambda change: change[0])
        if not (index and placed):
            verdict.rounds_begun_earlier += 1
            return
        verdict.rounds += 1
        if fault := self._fault(recorded, self._terms[index - 1][1], placed.bets, placed.banker, play):
            verdict.rounds_differing += 1
            if len(verdict.findings) < MOST_FINDINGS:
                revisions = f"It was settled by revision {recorded.revision} of the rules; this is {payouts.REVISION}."
                text = f"Round {number} of {self._name}, record {body.seq}: {fault} {revisions}"
                verdict.findings.append(Finding(body.stream, body.seq, number, text))

    def _fault(self, recorded: Fact, terms: Terms, bets: object, banker: int | None, play: list[str]) -> str | None:
        if (options := self._rules_of(terms.rule_set)) is None:
            return f"its rule set, {terms.rule_set}, is not on record."
        try:
            rules = _read_rules(canonical(options))
            game = payouts.play(rules, payouts.read_bets(bets, rules), play, banker=banker)
        except (Invalid, Refusal) as error:
            return f"the rules refuse it. {error.message}"
        if not game.settled:
            return "its entries do not finish it."
        again = result(game, banker=banker, fee=terms.fee)
        for name in COMPARED:
            if (was := getattr(recorded, name)) != again[name]:
                return f"the record has {name} {_show(was)}, but the rules give {_show(again[name])}."
        return None


@lru_cache(maxsize=256)
def _read_rules(options: bytes) -> payouts.Rules:
    return payouts.read_rules(msgspec.json.decode(options))


def _show(value: object) -> str:
    if isinstance(value, dict):
        value = {seat: money.text(amount) for seat, amount in value.items()}
    return canonical(value).decode()
