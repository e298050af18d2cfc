"""A turn for an entry in mid-round that holds no lock while it thinks, and writes only if nothing has moved.

A table's books change only with its head, so that write is the one that a turn under the lock would have made. It
leaves the rows for the round's next entry, which then needs no read.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

from django.db import IntegrityError, connection
from django.db.models import Model

from payouts import Refusal
from tables import clock
from tables.actor import Actor
from tables.errors import Problem
from tables.facts import Fact
from tables.facts.rounds import Entered, Implied, ImpliedUndone, Undone
from tables.journal import entry_sql
from tables.journal.writer import Writer
from tables.models import Round, Table
from tables.permissions import require_at
from tables.pinboard import Pinboard

PLAIN = {Entered, Implied, Undone, ImpliedUndone}
"""In an open round, and with no remedy, these change only what `entry_sql.enter_at` stores."""

_LEFT: Pinboard[tuple[tuple[str, int, int], list[Any]]] = Pinboard(places=8192, room=8192)
"""By table: the token, round and step of the entry that should come next, and the row that it would read."""


class Glance(NamedTuple):
    """A token's bearer and a table's rows, as they stood at some moment. The write finds out whether they still do."""

    token: str  # its digest
    bearer: Actor
    rows: list[Model]


class Stored(NamedTuple):
    """How things stood as an entry was written."""

    table: Table
    round: Round
    house: bytes  # its mark


class _NeedsTheLock(Exception):
    pass


def glance_at(code: str, number: int, step: int, token: str) -> Glance | None:
    """For an entry at this step of this round. None if the token or the table is unknown, and always on SQLite."""
    left = _LEFT.find(code)
    row = left[1] if left and left[0] == (token, number, step) else entry_sql.read(token, clock.now(), code)
    return Glance(token, *entry_sql.from_row(row)) if row else None


def try_unlocked(glance: Glance, by: Actor, act: Callable[[Writer], object]) -> Stored | None:
    """As `act` would within `writing`. Unless it comes to a plain entry, nothing is written and the answer is None."""
    write = _Unlocked.of(glance.rows, by)
    table, round = write.table, write.round
    if table.reading or not (round and round.is_open):
        return None
    head = table.head
    try:
        with connection.execute_wrapper(_no_statement):
            require_at(table, by)
            act(write)
        house = entry_sql.enter_at(head, glance.token, write)
    except (_NeedsTheLock, Refusal, Problem, IntegrityError):
        return None
    if house is None:
        return None
    _LEFT.pin(table.code, ((glance.token, round.number, round.step), entry_sql.to_row(by, glance.rows)))
    return Stored(table, round, house)


def _no_statement(*_: object) -> NoReturn:
    """Another read would be of a later moment, and another write could not be taken back."""
    raise _NeedsTheLock


class _Unlocked(Writer):
    """It takes only facts of which it is known what they change, and so need not compare rows to find out."""

    def also(self, fact: Fact) -> int:
        if type(fact) not in PLAIN or (isinstance(fact, Entered) and fact.remedy):
            raise _NeedsTheLock
        return super().also(fact)

    def _keep(self, row: Model) -> None:
        self.rows[type(row), row.pk] = row
