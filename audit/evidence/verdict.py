"""What a verification comes to: `Broken` for the first thing that is wrong, or else a `Verdict`."""

from collections.abc import Callable, Iterator
from typing import TypedDict

from msgspec import Struct

from audit.evidence.unchecked import UNCHECKED
from payouts import Invalid

Progress = Callable[[int, int], None]
"""Is told how much is done, and of how much."""

MOST_FINDINGS = 100


def quietly(done: int, total: int) -> None:
    """The progress that nobody watches."""


class Broken(Invalid):
    """The evidence does not hold."""


class SettledOtherwise(TypedDict):
    """A round that the rules settle otherwise than its record says."""

    stream: int
    seq: int
    round: int
    text: str


class VerificationResult(TypedDict, total=False):
    """Empty until it is done. Then it has `intact` and `summary`, and the rest only if the evidence holds.

    `covered` says how much of history it went through, and `whole` whether that was all.
    A nightly one has the `days` whose packs it filed.
    """

    intact: bool
    summary: list[str]
    records: int
    streams: int
    seals: int
    last_seal: str
    unsealed: int
    signer_checked: bool
    signer: str
    books_checked: bool
    whole: bool
    covered: str
    rounds: int
    rounds_begun_earlier: int
    rounds_differing: int
    findings: list[SettledOtherwise]
    warnings: list[str]
    days: list[str]


class Finding(Struct, frozen=True):
    """A round that the rules settle otherwise than its record says."""

    stream: int
    seq: int
    round: int
    text: str

    def as_json(self) -> SettledOtherwise:
        return {"stream": self.stream, "seq": self.seq, "round": self.round, "text": self.text}


class Verdict(Struct):
    records: int = 0
    streams: int = 0
    seals: int = 0
    last_seal: str = ""
    unsealed: int = 0
    signer_checked: bool = False
    signer: str = ""
    books_checked: bool = False
    whole: bool = True
    covered: str = ""
    rounds: int = 0
    rounds_begun_earlier: int = 0
    rounds_differing: int = 0
    findings: list[Finding] = []  # the first MOST_FINDINGS of those
    warnings: list[str] = []

    def as_json(self) -> VerificationResult:
        """As a job's result keeps it, and the API gives it."""
        return {
            "records": self.records,
            "streams": self.streams,
            "seals": self.seals,
            "last_seal": self.last_seal,
            "unsealed": self.unsealed,
            "signer_checked": self.signer_checked,
            "signer": self.signer,
            "books_checked": self.books_checked,
            "whole": self.whole,
            "covered": self.covered,
            "rounds": self.rounds,
            "rounds_begun_earlier": self.rounds_begun_earlier,
            "rounds_differing": self.rounds_differing,
            "findings": [finding.as_json() for finding in self.findings],
            "warnings": self.warnings,
        }

    def lines(self) -> Iterator[str]:
        intact = "Intact" if self.whole else "Intact in what was covered"
        yield f"{intact}. Records: {self.records:,}. Streams: {self.streams:,}. Seals: {self.seals:,}."
        if self.covered:
            yield self.covered
        yield self.last_seal or "There is no seal yet, so a cut-off end or a rewritten chain would not show."
        yield f"Records newer than the last seal: {self.unsealed:,}."
        yield self.signer
        if self.books_checked:
            yield "The books agree with the journal."
            yield "So do roll-ups, odds, roles, tokens, devices, bars, the feed of ratings, exports and daily packs."
        yield f"Rounds settled again: {self.rounds:,}. With another answer: {self.rounds_differing:,}."
        if self.rounds_begun_earlier:
            yield f"Rounds not settled again, as they began before these records: {self.rounds_begun_earlier:,}."
        yield from (f"Finding: {finding.text}" for finding in self.findings)
        if more := self.rounds_differing - len(self.findings):
            yield f"There are {more:,} more findings."
        yield from (f"Warning: {warning}" for warning in self.warnings)
        if self.books_checked:
            yield f"Not checked: {'; '.join(each.what for each in UNCHECKED if each.matters)}."
            yield "The manual's page on the journal says why, and lists the working notes that prove nothing."
