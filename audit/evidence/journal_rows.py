"""Reads the database's journal a page at a time, beside tables that are dealing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.db.models import Min, QuerySet

from audit.evidence.signed import Head, Heads
from tables.journal import sql
from tables.models import HOUSE, Casino, Record, Table

PAGE = 2000
SHORT = 200
"""A run such as each table adds between two seals. To build and plan its query would cost more than to read it."""
_A_SHORT_RUN = "SELECT body, hash FROM tables_record WHERE stream = %s AND seq > %s AND seq <= %s ORDER BY seq"
LOOK_UP = ("seq", "kind", "at", "day", "by", "round")

Page = list[tuple[Any, ...]]
"""Rows that begin with a record's body and hash."""


@contextmanager
def snapshot() -> Iterator[None]:
    """Read everything as of one moment. Not `atomic()`, which on SQLite would hold up every writer."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        level = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ READ ONLY"
        cursor.execute(f"BEGIN {level}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def pages(stream: int, after: int, through: int, *, look_up: bool = False) -> Iterator[Page]:
    """The records whose `seq` is in that range, in order. A page is short where some are missing."""
    for start in range(after, through, PAGE):
        query = _query(stream, start, min(start + PAGE, through), LOOK_UP if look_up else ())
        if connection.vendor == "postgresql":
            with _binary_cursor() as cursor:
                page = cursor.execute(*query.query.sql_with_params(), binary=True).fetchall()
        else:
            # A tool that edits a body may leave it as text.
            page = [row if type(row[0]) is bytes else (str(row[0]).encode(), *row[1:]) for row in query]
        if not page:
            return
        yield page


def scan(stream: int, after: int, through: int, take: Callable[[Page], None]) -> None:
    """As `pages`, for a `take` that makes no query: PostgreSQL reads the next page while this one is taken."""
    if connection.vendor == "postgresql" and 0 < through - after <= SHORT:
        take(sql.fetch(_A_SHORT_RUN, [stream, after, through]))
        return
    if connection.vendor != "postgresql" or through - after <= PAGE:
        for page in pages(stream, after, through):
            take(page)
        return
    statement, _ = _query(stream, after, through, ()).query.sql_with_params()
    with _binary_cursor() as cursor, connection.connection.pipeline():
        page = []
        for start in range(after, through, PAGE):
            cursor.execute(statement, (start, min(start + PAGE, through), stream), binary=True)
            take(page)
            page = cursor.fetchall()
            if not page:
                return
        take(page)


def _query(stream: int, after: int, through: int, more: tuple[str, ...]) -> QuerySet[Record, tuple[Any, ...]]:
    rows = Record.objects.filter(seq__gt=after).filter(seq__lte=through).filter(stream=stream)
    return rows.order_by("seq").values_list("body", "hash", *more)


@contextmanager
def _binary_cursor() -> Iterator[Any]:
    """Django's own cursors ask for text, in which bytes travel as hexadecimal."""
    from psycopg import Cursor  # slow to import, and SQLite has no need of it

    connection.ensure_connection()
    with connection.wrap_database_errors, Cursor(connection.connection) as cursor:
        yield cursor


def heads() -> Heads:
    """What each stream's own row says of it."""
    owners = [Casino.objects.all(), Table.objects.order_by("id")]
    rows = [row for owner in owners for row in owner.values_list("id", "length", "head")]
    return {id: Head(length, bytes(head).hex()) for id, length, head in rows}


def holds(stream: int, head: Head) -> bool:
    """Whether the stream has that hash at that place."""
    statement = "SELECT 1 FROM tables_record WHERE stream = %s AND seq = %s AND hash = %s"
    return not head.length or bool(sql.fetch(statement, [stream, head.length, bytes.fromhex(head.hash)]))


def streams() -> Iterator[int]:
    """The streams that have records, found by stepping through the index."""
    stream = Record.objects.aggregate(first=Min("stream"))["first"]
    while stream is not None:
        yield stream
        stream = Record.objects.filter(stream__gt=stream).aggregate(first=Min("stream"))["first"]


def name(stream: int) -> str:
    found = sql.fetch("SELECT code FROM tables_table WHERE id = %s", [stream])
    return label(stream, found[0][0] if found else None)


def label(stream: int, code: str | None) -> str:
    if stream == HOUSE:
        return f"stream {stream} (the house)"
    if code:
        return f"stream {stream} (table {code})"
    return f"stream {stream}"
