"""A turn for an entry in mid-round that holds no lock while it thinks: one read, and one write if nothing has moved.

A table's books change only with its head, so that write is the one that a turn under the lock would have made.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn, TypeVar, cast

from django.db import IntegrityError, connection

from payouts import Refusal
from tables.actor import Actor
from tables.errors import Problem
from tables.journal import sql, tap_sql
from tables.journal.transaction import writing
from tables.journal.writer import Writer
from tables.models import Table
from tables.permissions import require_at

T = TypeVar("T")


class _NeedsTheLock(Exception):
    pass


def write_entry(code: str, by: Actor, act: Callable[[Writer], T]) -> T:
    """As `act` would within `writing`, where it is run again if the first try comes to anything but a plain entry."""
    if connection.vendor == "postgresql" and not by.second:
        with suppress(_NeedsTheLock, Refusal, Problem, IntegrityError):
            return _try_unlocked(code, by, act)
    with writing(code, by=by) as write:
        return act(write)


def _try_unlocked(code: str, by: Actor, act: Callable[[Writer], T]) -> T:
    write = _Unlocked.take(code, by)
    with connection.execute_wrapper(_no_statement):
        require_at(write.table, by)
        result = act(write)
    write.save()
    return result


def _no_statement(*_: object) -> NoReturn:
    """Another read would be of a later moment, and another write could not be taken back."""
    raise _NeedsTheLock


class _Unlocked(Writer):
    @classmethod
    def take(cls, code: str | None, by: Actor) -> Writer:
        rows = by.read_ahead or tap_sql.read_for_an_entry((code or "").upper())
        if not rows or cast(Table, rows[0]).reading:
            raise _NeedsTheLock
        return cls._of(rows, by)

    def save(self) -> None:
        if self.rows.keys() != self._before.keys():
            raise _NeedsTheLock
        head = self._before[Table, self.owner.id]["head"]
        key = self.by.key.digest if self.by.key else None
        changed = (change for id, row in self.rows.items() for change in sql.updates(row, self._before[id]))
        if not tap_sql.make_at_head(self.owner.id, head, key, self._keyed_records(), changed):
            raise _NeedsTheLock
