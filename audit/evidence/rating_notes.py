"""Holds the rows behind the feed of ratings against the records that closed or changed each rating.

A row is stored with the last record of its act. The journal does not say where an act ends, but all of its records
have one time. So a row is looked for within a *moment*: a run of records with the same time.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from datetime import datetime

from django.db.models import Exists, OuterRef

from audit.evidence.comparing import read
from audit.evidence.verdict import Broken
from tables.books import Stamp
from tables.facts import Fact
from tables.facts.house import PersonErased, PlayerSaved
from tables.facts.players import PlayerParted, PlayersJoined
from tables.facts.table import RulesAdopted, TableChanged
from tables.journal import sql
from tables.journal.rating_changes import Snapshot, is_news
from tables.models import HOUSE, RatingChange, Sitting, record_id, stream_of

WIDE = frozenset({TableChanged, RulesAdopted, PlayerSaved, PersonErased, PlayersJoined, PlayerParted})
"""Facts that may change the rating of a sitting which they do not name."""


class RatingNotes:
    def __init__(self, stream: int, name: str, after: int, sitting: Callable[[int], Sitting]) -> None:
        """It follows the records beyond `after`. `sitting` gives one as those so far have left it."""
        self._stream = stream
        self._name = name
        self._after = after
        self._sitting = sitting
        self._at: datetime | None = None
        self._moment = range(after + 1, after + 1)
        self._before: dict[int, Snapshot | None] = {}
        self._is_wide = False
        self._wide: list[range] = []
        self._touched: dict[int, list[range]] = defaultdict(list)  # while it was closed
        self._news: list[tuple[int, range]] = []

    def turn_to(self, stamp: Stamp, fact: Fact) -> None:
        """Before the fact is applied."""
        if stamp.at != self._at:
            self.end_moment()
            self._at = stamp.at
        self._moment = range(self._moment.start, stamp.seq + 1)
        if type(fact) in WIDE:
            self._is_wide = True

    def touch(self, sitting: Sitting, *, new: bool) -> None:
        """Before the fact changes it."""
        if sitting.id not in self._before:
            self._before[sitting.id] = None if new else sql.snapshot(sitting)

    def end_moment(self) -> None:
        """Only between acts."""
        moment = self._moment
        for id, before in self._before.items():
            sitting = self._sitting(id)
            if sitting.ended_at:
                self._touched[id].append(moment)
            if is_news(sitting, before):
                self._news.append((id, moment))
        if self._is_wide:
            self._wide.append(moment)
        self._before = {}
        self._is_wide = False
        self._moment = range(moment.stop, moment.stop)

    def compare(self) -> None:
        """In a snapshot, to which the records have been followed."""
        rows = RatingChange.objects.filter(stream=self._stream).order_by("seq")
        if self._after:
            rows = rows.filter(seq__gt=self._after)
        exists = Exists(Sitting.objects.filter(id=OuterRef("sitting")))
        noted = defaultdict(list)
        # The upgrade that brought the feed noted each closed sitting once, at its own record. Those come first.
        upgraded = set()
        noted_from = float("inf") if not self._after else 0
        for seq, id, real in read(rows.values_list("seq", "sitting", exists)):
            if seq < noted_from and id == record_id(self._stream, seq) and id in self._touched:
                upgraded.add(id)
            elif real and self._may_have(seq, id):
                noted_from = min(noted_from, seq)
            else:
                raise self._broken(f"record {seq} does not change sitting {id}")
            noted[id].append(seq)
        for id, moment in self._news:
            if not (any(seq in moment for seq in noted[id]) or (id in upgraded and moment.start < noted_from)):
                raise self._broken(f"it lacks the change to sitting {id} at record {moment[-1]}")

    def _may_have(self, seq: int, sitting: int) -> bool:
        if any(seq in moment for moment in self._touched.get(sitting, ())):
            return True
        index = bisect_left(self._wide, seq, key=lambda moment: moment[-1])
        is_wide = index < len(self._wide) and seq in self._wide[index]
        return is_wide and self._stream in (HOUSE, stream_of(sitting))

    def _broken(self, fault: str) -> Broken:
        return Broken(f"The feed of ratings was changed in {self._name}: {fault}.")
