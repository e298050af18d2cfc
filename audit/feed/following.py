"""One page of a feed: whatever lies beyond a cursor, stream by stream."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Generic, TypeVar

from django.db.models import Min

from audit.feed import cursor
from audit.feed.cursor import Places
from payouts import Invalid
from payouts.errors import quote
from tables.models import HOUSE, Casino, Record, Table

T = TypeVar("T")


@dataclass(frozen=True)
class Run:
    """The part of a stream that a follower has not had."""

    stream: int
    table: str | None
    after: int
    through: int


Take = Callable[[Run, int], Sequence[tuple[int, T]]]
"""A run's first things, up to so many, each with its `seq`. It gives fewer only if the run has no more."""


@dataclass(frozen=True)
class Page(Generic[T]):
    things: list[T]
    next: str


def page(feed: str, take: Take[T], *, after: str, since: date | None, tables: Collection[str], limit: int) -> Page[T]:
    """`since` only says where to begin, so that a follower can send it with every cursor."""
    places = cursor.read(feed, after) if after else {}
    streams = _streams()
    if since and not after:
        places = _before(since, streams)
    things: list[T] = []
    for whole in _chosen(streams, tables):
        run = Run(whole.stream, whole.table, places.get(whole.stream, 0), whole.through)
        if run.after >= run.through:
            continue
        taken = take(run, limit - len(things))
        things += [thing for _, thing in taken]
        if len(things) >= limit:
            places[run.stream] = taken[-1][0]
            break
        places[run.stream] = run.through
    return Page(things, cursor.write(feed, places))


def _streams() -> list[Run]:
    """Each as far as it is committed.

    The house is measured last and comes first, so a rule set or a player arrives before any record that names it.
    """
    lengths = Table.objects.order_by("id").values_list("id", "code", "length")
    tables = [Run(id, code, 0, length) for id, code, length in lengths]
    return [Run(HOUSE, None, 0, Casino.objects.values_list("length", flat=True).get()), *tables]


def _chosen(streams: Sequence[Run], tables: Collection[str]) -> Sequence[Run]:
    codes = {code.upper() for code in tables}
    if unknown := codes - {run.table for run in streams}:
        raise Invalid(f"There is no table {quote(min(unknown))}.")
    return [run for run in streams if run.table in codes] if codes else streams


def _before(day: date, streams: Sequence[Run]) -> Places:
    """Just before each stream's first record of that gaming day or a later one."""
    firsts = dict(Record.objects.filter(day__gte=day).values_list("stream").annotate(Min("seq")).order_by())
    places = {run.stream: min(run.through, firsts.get(run.stream, run.through + 1) - 1) for run in streams}
    return {stream: seq for stream, seq in places.items() if seq}
