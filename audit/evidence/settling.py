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
from tables.facts import Fact
from tables.facts.remedies import RoundCorrected
from tables.facts.rounds import RoundFact, RoundResult, RoundSettled, RoundStarted, result_of
from tables.journal.encoding import Body, canonical
from tables.models import Round

RulesOf = Callable[[int], dict[str, Any] | None]


class Terms(NamedTuple):
    rule_set: int
    fee: int


class Settler:
    """It keeps only the latest round, and the rounds at which the terms changed: a correction brings the rest."""

    def __init__(self, name: str, rules_of: RulesOf, verdict: Verdict, since: datetime | None = None) -> None:
        self._name = name
        self._rules_of = rules_of
        self._verdict = verdict
        self._since = since
        self._latest = Round()
        self._terms: list[Terms] = []
        self._first_rounds: list[int] = []  # of each of the terms

    def resume(self, latest: Round) -> None:
        """Go on from a round whose first records will not be taken."""
        self._latest = Round(bets=latest.bets, banker=latest.banker, play=latest.play)
        self._terms = [Terms(latest.rule_set_id, latest.fee)]
        self._first_rounds = [latest.number]

    def take(self, body: Body, fact: Fact) -> None:
        match fact:
            case RoundStarted():
                fact.restate(self._latest)
                self._note_terms(fact)
            case RoundSettled():
                self._settle(body, fact, self._latest)
            case RoundCorrected():
                corrected = Round()
                fact.restate(corrected)
                self._settle(body, fact, corrected)
            case RoundFact():
                fact.restate(self._latest)

    def _note_terms(self, started: RoundStarted) -> None:
        terms = Terms(started.rule_set, started.fee)
        if not self._terms or self._terms[-1] != terms:
            self._terms.append(terms)
            self._first_rounds.append(started.round)

    def _terms_of(self, number: int) -> Terms | None:
        """None for a round that began before the first record taken."""
        index = bisect_right(self._first_rounds, number)
        return self._terms[index - 1] if index else None

    def _settle(self, body: Body, recorded: RoundResult, round: Round) -> None:
        if self._since and body.at < self._since:
            return
        verdict = self._verdict
        terms = self._terms_of(recorded.round)
        if terms is None:
            verdict.rounds_begun_earlier += 1
            return
        verdict.rounds += 1
        fault = self._fault(recorded, round, terms)
        if not fault:
            return
        verdict.rounds_differing += 1
        if len(verdict.findings) < MOST_FINDINGS:
            revisions = f"It was settled by revision {recorded.revision} of the rules; this is {payouts.REVISION}."
            text = f"Round {recorded.round} of {self._name}, record {body.seq}: {fault} {revisions}"
            verdict.findings.append(Finding(body.stream, body.seq, recorded.round, text))

    def _fault(self, recorded: RoundResult, round: Round, terms: Terms) -> str | None:
        options = self._rules_of(terms.rule_set)
        if options is None:
            return f"its rule set, {terms.rule_set}, is not on record."
        try:
            played = round.replay(_read_rules(canonical(options)))
        except (Invalid, Refusal) as error:
            return f"the rules refuse it. {error.message}"
        if not played.settled:
            return "its entries do not finish it."
        again = _figures(RoundSettled(round=recorded.round, **result_of(played, fee=terms.fee)))
        for name, was in _figures(recorded).items():
            if was != again[name]:
                return f"the record has {name} {_show(was)}, but the rules give {_show(again[name])}."
        return None


def _figures(settled: RoundResult) -> dict[str, object]:
    """What is compared. Not `returned`, which depends on the shoe's earlier rounds."""
    return {
        "net": settled.net,
        "due": settled.due,
        "lines": [_without_reason(line) for line in settled.lines],
        "cards": settled.cards,
        "next_banker": settled.next_banker,
    }


def _without_reason(line: dict[str, Any]) -> dict[str, Any]:
    """A reason is a sentence for people, which a later version may word otherwise."""
    return {name: value for name, value in line.items() if name != "reason"}


@lru_cache(maxsize=256)
def _read_rules(options: bytes) -> payouts.Rules:
    return payouts.read_rules(msgspec.json.decode(options))


def _show(value: object) -> str:
    if isinstance(value, dict):
        value = {seat: money.text(amount) for seat, amount in value.items()}
    return canonical(value).decode()
