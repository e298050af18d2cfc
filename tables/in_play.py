"""A round that is being dealt: its row in the books, and the same round in the rules, kept in step."""

from collections.abc import Callable, Iterable, Mapping
from typing import cast

import payouts
from payouts.implying import Imply, Implying, given_back_by_undo
from tables import replays
from tables.facts import Fact
from tables.facts.rounds import ImpliedUndone, RoundSettled, Undone, result_of
from tables.journal.writer import Writer
from tables.models import Round, RuleSet, Shoe


class InPlay:
    def __init__(self, write: Writer, round: Round) -> None:
        self.write = write
        self.round = round
        self._replay: replays.Replay | None = None

    @classmethod
    def at_table(cls, write: Writer) -> "InPlay | None":
        """The table's open round, if it has one."""
        round = write.round
        return cls(write, round) if round and round.is_open else None

    @property
    def rules(self) -> payouts.Rules:
        return self.write.get(RuleSet, self.round.rule_set_id).rules

    @property
    def played(self) -> payouts.Round:
        """Against the real shoe. It is run only when asked for, so that an entry that no longer fits can be undone."""
        if self._replay is None:
            self._replay = replays.resume(self.round, self.rules, self._gone)
        return self._replay.played

    @property
    def _gone(self) -> Mapping[str, int]:
        return cast(Mapping[str, int], self.write.get(Shoe, self.round.shoe_id).gone)

    def set_aside(self) -> None:
        """Leave `played` for the next tap."""
        if self._replay:
            self._replay.keep()
        self._replay = None

    def judge(self, entry: str) -> str:
        """Put an entry to the rules. The caller records the text that they give back."""
        return self.played.enter(entry)

    def try_out(self, entries: Iterable[str]) -> None:
        """Raise the refusal that these entries would meet. It changes nothing."""
        trial = self.round.replay(self.rules, self._gone)
        for entry in entries:
            trial.enter(entry)

    def implying(self, imply: Imply) -> Implying:
        return Implying(imply, tuple(self.round.given_back))

    def undo(self) -> None:
        """Take back one entry."""
        round = self.round
        *before, last = round.play.split()
        self._replay = None
        reopens = not round.is_open
        if str(len(before) + 1) not in round.implied:
            self.write(Undone(round=round.number, entry=last, reopens=reopens))
            return
        bets = payouts.read_bets(round.bets, self.rules)
        hand = given_back_by_undo(payouts.play(self.rules, bets, before, banker=round.banker), last)
        self.write(ImpliedUndone(round=round.number, entry=last, reopens=reopens, given_back=hand))

    def settle_if_over(self, record: Callable[[Fact], int]) -> None:
        if self.round.is_open and self.played.settled:
            record(RoundSettled(round=self.round.number, **result_of(self.played, fee=self.round.fee)))
