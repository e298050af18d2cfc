"""Keeps the roll-ups level with the journal, from a cursor on each table's stream."""

import logging
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from django.db import transaction
from django.db.models import BigIntegerField, F, OuterRef, Subquery
from django.db.models.functions import Cast

from audit.models import BetRollup, Cursor, DealerRollup, HourRollup, ShiftRollup, ShoeRollup
from audit.rollups import adding
from audit.rollups.presence import Presence
from audit.rollups.tally import House, tally
from tables.facts.rounds import Entered
from tables.journal import sql
from tables.models import Record, Table, record_id

log = logging.getLogger(__name__)

BATCH = 4000
"""Records to a transaction."""

Progress = Callable[[int, int], None]
"""Told how many things are done, and of how many."""


@dataclass(frozen=True)
class Lag:
    """A table whose roll-ups hold its stream up to `seq`, which is short of its `length`."""

    table: str
    stream: int
    seq: int
    length: int

    @property
    def records(self) -> int:
        return self.length - self.seq


class Stalled(Exception):
    """Some tables' records could not be rolled up. Every other table's were."""

    def __init__(self, errors: Mapping[str, Exception]) -> None:
        causes = [f"{table} ({type(error).__name__}: {error})" for table, error in errors.items()]
        super().__init__(f"The roll-ups are behind for {', '.join(causes)}.")
        self.tables = list(errors)


def unwatched(done: int, total: int) -> None:
    """The progress of work that nobody follows."""


def lags() -> list[Lag]:
    cursors = dict(Cursor.objects.values_list("stream", "seq"))
    tables = Table.objects.order_by("code").values_list("code", "id", "length")
    every = [Lag(code, stream, cursors.get(stream, 0), length) for code, stream, length in tables]
    return [lag for lag in every if lag.records > 0]


def behind() -> int:
    """How many records the roll-ups lack."""
    return sum(lag.records for lag in lags())


def catch_up(progress: Progress = unwatched) -> int:
    """Take in every record written so far, and say how many that was. Any number may run at once.

    A table that fails is left where it is, and `Stalled` is raised once the others are done.
    """
    lagging = lags()
    total = sum(lag.records for lag in lagging)
    lagging = _pass_over_entries(lagging)
    done = total - sum(lag.records for lag in lagging)
    errors = {}
    house = House()
    for lag in lagging:
        seq = lag.seq
        while seq < lag.length:
            try:
                seq = _advance(lag.stream, seq, min(seq + BATCH, lag.length), house)
            except Exception as error:
                log.exception("Table %s cannot be rolled up beyond record %s", lag.table, seq)
                errors[lag.table] = error
                break
            taken = min(seq, lag.length) - lag.seq  # another run may have moved the cursor, either way
            progress(done + max(0, taken), total)
        done += lag.records
    if errors:
        raise Stalled(errors)
    return total


def rebuild(progress: Progress = unwatched) -> int:
    """Throw the roll-ups away, and make them again from the first record."""
    for stream in Table.objects.values_list("id", flat=True):
        with transaction.atomic():
            Cursor.objects.update_or_create(stream=stream, defaults={"seq": 0, "presence": {}})
            for model in ShiftRollup, BetRollup, HourRollup, DealerRollup, ShoeRollup:
                model.objects.filter(table=stream).delete()
    return catch_up(progress)


def _pass_over_entries(lagging: list[Lag]) -> list[Lag]:
    """Move on together the cursors of tables that have only made entries, which add nothing. Returns the other tables.

    On a busy floor that is six tables in seven.
    """
    others = Record.objects.filter(stream=OuterRef("pk")).exclude(kind=Entered.kind).order_by("-seq")
    tables = Table.objects.filter(id__in=[lag.stream for lag in lagging])
    last_other = dict(tables.values_list("id", Subquery(others.values("seq")[:1])))
    rest = []
    places = defaultdict(list)
    for lag in lagging:
        if last_other[lag.stream] and last_other[lag.stream] <= lag.seq:
            places[lag.records].append(record_id(lag.stream, lag.seq))
        else:
            rest.append(lag)
    cursors = Cursor.objects.alias(place=Cast("stream", BigIntegerField()) * record_id(1, 0) + F("seq"))
    for records, unmoved in places.items():
        cursors.filter(place__in=unmoved).update(seq=F("seq") + records)
    return rest


def _advance(stream: int, after: int, last: int, house: House) -> int:
    """Add a run of records, unless the cursor has moved meanwhile. Returns where it stands."""
    (cursor,) = sql.select(Cursor, "stream", stream) or [Cursor.objects.get_or_create(stream=stream)[0]]
    if cursor.seq != after:
        return cursor.seq
    presence = Presence.from_json(cursor.presence)
    changes = tally(stream, after, last, presence, house)
    with transaction.atomic():
        if not Cursor.objects.filter(stream=stream, seq=after).update(seq=last, presence=presence.as_json()):
            return Cursor.objects.get(stream=stream).seq
        for (model, key), sums in changes.items():
            adding.add(model, {"table_id": stream, **dict(key)}, sums)
    return last
