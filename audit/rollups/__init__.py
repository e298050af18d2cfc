"""Keeps the roll-ups level with the journal, from a cursor on each table's stream."""

from collections.abc import Callable

from django.db import transaction
from django.db.models import F

from audit.models import BetRollup, Cursor, DealerRollup, ShiftRollup, ShoeRollup
from audit.rollups.tally import tally
from tables.models import Table

BATCH = 4000
"""Records to a transaction."""

Progress = Callable[[int, int], None]
"""Told how many things are done, and of how many."""


def unwatched(done: int, total: int) -> None:
    """The progress of work that nobody follows."""


def behind() -> int:
    """How many records the roll-ups lack."""
    return sum(length - seq for _, seq, length in _lagging())


def catch_up(progress: Progress = unwatched) -> int:
    """Take in every record written so far, and say how many that was. Any number may run at once."""
    lagging, done = _lagging(), 0
    total = sum(length - seq for _, seq, length in lagging)
    for stream, start, length in lagging:
        seq = start
        while seq < length:
            seq = _advance(stream, seq, min(seq + BATCH, length))
            progress(done + max(0, min(seq, length) - start), total)
        done += length - start
    return total


def rebuild(progress: Progress = unwatched) -> int:
    """Throw the roll-ups away, and make them again from the first record."""
    for stream in Table.objects.values_list("id", flat=True):
        with transaction.atomic():
            Cursor.objects.update_or_create(stream=stream, defaults={"seq": 0})
            for model in ShiftRollup, BetRollup, DealerRollup, ShoeRollup:
                model.objects.filter(table=stream).delete()
    return catch_up(progress)


def _lagging() -> list[tuple[int, int, int]]:
    cursors = dict(Cursor.objects.values_list("stream", "seq"))
    streams = [(id, cursors.get(id, 0), length) for id, length in Table.objects.values_list("id", "length")]
    return [(stream, seq, length) for stream, seq, length in streams if seq < length]


def _advance(stream: int, after: int, last: int) -> int:
    """Add a run of records, unless the cursor has moved meanwhile. Returns where it stands."""
    changes = tally(stream, after, last)
    with transaction.atomic():
        Cursor.objects.get_or_create(stream=stream)
        if not Cursor.objects.filter(stream=stream, seq=after).update(seq=last):
            return Cursor.objects.get(stream=stream).seq
        for (model, key), sums in changes.items():
            where, rows = {"table_id": stream, **dict(key)}, model._default_manager
            if not rows.filter(**where).update(**{name: F(name) + amount for name, amount in sums.items()}):
                rows.create(**where, **sums)
    return last
