"""Stores a checked file: a few rows together, and many in parts, between which the tables have their turns."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from time import monotonic, sleep

from django.conf import settings
from django.db import Error, OperationalError, transaction

from casino import database
from casino.imports.batch import Batch, Kind
from tables import waits
from tables.actor import Actor
from tables.journal.turns import holding
from tables.models import Table

MOST_TOGETHER = 10
"""Rows. Each takes as long as several taps, and a buy-in at any table waits for them all."""
WORK_SECONDS = 0.05
REST_SECONDS = 0.02
"""Neither of SQLite's locks is handed over in turn: whoever has just let go would take it again."""


@contextmanager
def alone(kind: Kind) -> Iterator[None]:
    """A long file that was sent twice is checked the second time against all that the first has stored.

    SQLite's file lock holds among threads and processes everywhere, and ends with a crash.
    """
    database.make_folder()
    path = settings.PITBOOK_DATA / f"importing-{kind.name}.lock"
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as lock:
        if not _takes(lock, 0):
            with waits.waiting() as seconds:
                if not _takes(lock, seconds):
                    raise waits.Unavailable(f"Another import of {kind.name} is under way.")
        yield


def _takes(lock: sqlite3.Connection, seconds: float) -> bool:
    lock.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise OperationalError(f"{error}, in {settings.PITBOOK_DATA}") from error
        return False
    return True


def store(batch: Batch, kind: Kind, *, by: Actor, note: Callable[[], None], before_parts: Callable[[], None]) -> None:
    """The actions check each row again, against whatever has changed since it was read. `note` comes last."""
    if batch.rows_to_store > MOST_TOGETHER:
        before_parts()
        with _saying_if_begun(batch):
            _in_parts(batch, by, note)
        return
    named = {row.values["table"] for row in batch.contents.rows} if kind.writes_to_tables else set()
    with holding(named.intersection(Table.objects.values_list("code", flat=True)), by=by):
        batch.store()
        note()
        transaction.set_rollback(bool(batch.faults))


@contextmanager
def _saying_if_begun(batch: Batch) -> Iterator[None]:
    try:
        yield
    except Error as error:
        if batch.is_begun and waits.is_outage(error):
            raise waits.Unavailable(f"Only part of the file was imported. {waits.in_words(error)}") from error
        raise


def _in_parts(batch: Batch, by: Actor, note: Callable[[], None]) -> None:
    with holding([], by=by):
        pass  # a key that is used stops it here
    rest_at = monotonic() + WORK_SECONDS
    for place, write in batch.writes:
        with batch.at(place), waits.afresh(), transaction.atomic():
            write()
        if batch.faults:
            return
        batch.is_begun = True
        if monotonic() >= rest_at:
            sleep(REST_SECONDS)
            rest_at = monotonic() + WORK_SECONDS
    note()
