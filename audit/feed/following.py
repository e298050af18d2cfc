"""One page of a feed: whatever lies beyond a cursor, stream by stream."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Generic, NamedTuple, TypeVar

from django.db.models import Min

from audit.feed import cursor
from audit.feed.cursor import Cursor, Places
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
    after_part: int | None = None  # record `after` itself may have later parts to give


class Found(NamedTuple, Generic[T]):
    thing: T
    seq: int
    part: int | None = None  # its order among the things of one record, which may have several


Take = Callable[[Run, int], Sequence[Found[T]]]
"""A run's first things, up to so many. It gives fewer only if the run has no more."""


@dataclass(frozen=True)
class Page(Generic[T]):
    things: list[T]
    next: str


def page(feed: str, take: Take[T], *, after: str, since: date | None, tables: Collection[str], limit: int) -> Page[T]:
    """`since` only says where to begin, so that a follower can send it with every cursor."""
    reached = cursor.read(feed, after) if after else Cursor()
    streams = _streams()
    if since and not after:
        reached = Cursor(_before(since, streams))
    things: list[T] = []
    for whole in _chosen(streams, tables):
        stream = whole.stream
        run = Run(stream, whole.table, reached.places.get(stream, 0), whole.through, reached.parts.get(stream))
        if run.after >= run.through and run.after_part is None:
            continue
        taken = take(run, limit - len(things))
        things += [found.thing for found in taken]
        if len(things) == limit:
            reached.move(stream, taken[-1].seq, taken[-1].part)
            break
        reached.move(stream, run.through)
    return Page(things, cursor.write(feed, reached))


def _streams() -> list[Run]:
    """Each as far as it is committed.

    The house is measured last and comes first, so a rule set or a member arrives before any record that names it.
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
