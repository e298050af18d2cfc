"""A turn for an entry in mid-round that holds no lock while it thinks: one read, and one write if nothing has moved.

A table's books change only with its head, so that write is the one that a turn under the lock would have made.
"""

from collections.abc import Callable, Sequence
from typing import NoReturn, TypeVar

from django.db import IntegrityError, connection
from django.db.models import Model

from payouts import Refusal
from tables.actor import Actor
from tables.errors import Problem
from tables.facts import Fact
from tables.facts.rounds import Entered, Implied, ImpliedUndone, Undone
from tables.journal import tap_sql
from tables.journal.writer import Writer
from tables.permissions import require_at

T = TypeVar("T")

PLAIN = {Entered, Implied, Undone, ImpliedUndone}
"""In an open round, and with no remedy, these change only what `tap_sql.enter_at` stores."""


class _NeedsTheLock(Exception):
    pass


def try_unlocked(rows: Sequence[Model], by: Actor, act: Callable[[Writer], T]) -> T | None:
    """As `act` would within `writing`, on the rows of `tap_sql.bearer_at_an_entry`.

    If it comes to anything but a plain entry, nothing is written and the answer is None.
    """
    write = _Unlocked.of(rows, by)
    if write.table.reading or not (write.round and write.round.is_open):
        return None
    head = write.table.head
    try:
        with connection.execute_wrapper(_no_statement):
            require_at(write.table, by)
            result = act(write)
        return result if write.save_at(head) else None
    except (_NeedsTheLock, Refusal, Problem, IntegrityError):
        return None


def _no_statement(*_: object) -> NoReturn:
    """Another read would be of a later moment, and another write could not be taken back."""
    raise _NeedsTheLock


class _Unlocked(Writer):
    """It takes only facts of which it is known what they change, and so need not compare rows to find out."""

    def also(self, fact: Fact) -> int:
        if type(fact) not in PLAIN or (isinstance(fact, Entered) and fact.remedy):
            raise _NeedsTheLock
        return super().also(fact)

    def save_at(self, head: bytes) -> bool:
        assert self.round
        key = self.by.key.digest if self.by.key else None
        return tap_sql.enter_at(head, key, self.table, self.round, self._keyed_records())

    def _keep(self, row: Model) -> None:
        self.rows[type(row), row.pk] = row
