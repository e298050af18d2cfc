"""Whether a table is open, at what minimum and how full, from one record to the next."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, timedelta, tzinfo
from typing import Any

import msgspec

from tables.books import Stamp
from tables.facts.base import Fact
from tables.facts.clock import ClockWasAhead
from tables.facts.periods import PeriodClosed, PeriodOpened
from tables.facts.seats import PlayerLeft, PlayerMoved, PlayerSat
from tables.facts.table import EntryResumed, EntrySuspended, LimitsChanged, TableChanged
from tables.journal import encoding
from tables.models import Record, Round, record_id

LONGEST_PAUSE = timedelta(minutes=5)
"""After a longer one between rounds, the table was idle rather than its dealer slow."""
LONGEST_SILENCE = timedelta(days=7)
"""Of an open table's time between two records, no more is counted. A clock that leaps a year would add every hour."""
HOUR = timedelta(hours=1)
MILLISECOND = timedelta(milliseconds=1)


def hour_of(moment: datetime, zone: tzinfo) -> datetime:
    """When its hour began on the casino's clocks. In some zones that is not on UTC's hour."""
    local = moment.astimezone(zone)
    return moment - timedelta(minutes=local.minute, seconds=local.second, microseconds=local.microsecond)


class Presence(msgspec.Struct, omit_defaults=True):
    """A table as it stood `at` one of its records. The roll-ups' cursor keeps it between runs."""

    at: datetime | None = None
    period: int | None = None
    seat_count: int = 0
    enters_hands: bool = False
    suspended: bool = False
    minimum: int = 0
    minimum_since: int = 0  # the record that set it
    seated: set[int] = set()
    betting: set[int] = set()
    betting_until: datetime | None = None
    wrong_clocks: list[ClockWasAhead] = []
    rebooked: dict[int, date] = {}  # periods' true days

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Presence":
        return msgspec.convert(stored, cls, str_keys=True)

    def as_json(self) -> dict[str, Any]:
        stored: dict[str, Any] = msgspec.to_builtins(self, order="deterministic", str_keys=True)
        return stored

    def pass_time(self, until: datetime, zone: tzinfo) -> Iterator[tuple[datetime, Counter[str]]]:
        """Move on to a moment, and give each hour's share of the open time since, under `HourRollup`'s names."""
        counted_until = min(until, (self.at or until) + LONGEST_SILENCE)
        while self.period and self.at and self.at < counted_until:
            hour = hour_of(self.at, zone)
            end = min(counted_until, hour + HOUR)
            taken = self.seated
            if self.betting_until and self.at < self.betting_until:
                end = min(end, self.betting_until)
                taken = self.seated | self.betting
            yield hour, self._time((end - self.at) // MILLISECOND, len(taken))
            self.at = end
        self.at = max(until, self.at or until)  # a clock that goes back counts no time twice

    def true_time(self, at: datetime, seq: int) -> datetime:
        """Of a record, or of the round that it began."""
        for wrong in self.wrong_clocks:
            if seq <= wrong.last:
                at = wrong.true_time(at)
        return at

    def _time(self, milliseconds: int, taken: int) -> Counter[str]:
        return Counter(
            open_time=milliseconds,
            entered_time=milliseconds if self.enters_hands and not self.suspended else 0,
            seat_time=milliseconds * max(self.seat_count, taken),
            taken_time=milliseconds * taken,
        )

    def take(self, fact: Fact, stamp: Stamp) -> None:
        match fact:
            case PeriodOpened():
                self.period = stamp.id
            case PeriodClosed():
                self.period = None
                if not fact.rolled_over:
                    self.betting = set()
            case TableChanged():
                self.seat_count = fact.seat_count
                self.enters_hands = fact.enters_hands and fact.rule_set is not None
                self._set_minimum(fact.min_bet, stamp)
            case LimitsChanged():
                self._set_minimum(fact.min_bet, stamp)
            case EntrySuspended() | EntryResumed():
                self.suspended = isinstance(fact, EntrySuspended)
            case PlayerSat():
                self.seated.add(fact.seat)
            case PlayerMoved():
                self._vacate(fact.seat)
                self.seated.add(fact.to)
            case PlayerLeft():
                self._vacate(fact.seat)

    def play(self, round: Round, stamp: Stamp) -> None:
        """A seat with a bet is taken, though nobody was seated there, until the next round or a long pause."""
        self.betting = set(round.seats)
        self.betting_until = self.true_time(stamp.at, stamp.seq) + LONGEST_PAUSE

    def minimum_of(self, round: Round) -> int:
        """The table's minimum when the round began."""
        began = round.id - record_id(round.table_id, 0)
        if began > self.minimum_since:
            return self.minimum
        changes = Record.objects.filter(stream=round.table_id, kind__in=[TableChanged.kind, LimitsChanged.kind])
        change = encoding.decode(changes.filter(seq__lt=began).latest("seq").body).fact
        assert isinstance(change, TableChanged | LimitsChanged)
        return change.min_bet

    def _set_minimum(self, minimum: int, stamp: Stamp) -> None:
        if minimum != self.minimum:
            self.minimum = minimum
            self.minimum_since = stamp.seq

    def _vacate(self, seat: int) -> None:
        self.seated.discard(seat)
        self.betting.discard(seat)
