"""Reads the database's journal a page at a time, beside tables that are dealing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from django.db import connection
from django.db.models import Min

from audit.evidence.signed import Head, Heads
from tables.journal import sql
from tables.models import HOUSE, Casino, Record, Table

PAGE = 2000
LOOK_UP = ("seq", "kind", "at", "day", "by", "round")
_A_RUN = "SELECT {} FROM tables_record WHERE stream = %s AND seq > %s AND seq <= %s ORDER BY seq"
"""By hand: a seal reads a short one of every table, which costs less than the ORM takes to build its query."""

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
    columns = ("body", "hash", *(LOOK_UP if look_up else ()))
    read = _from_postgres if connection.vendor == "postgresql" else _from_sqlite
    for start in range(after, through, PAGE):
        page = read(columns, stream, start, min(start + PAGE, through))
        if not page:
            return
        yield page


def scan(stream: int, after: int, through: int, take: Callable[[Page], None]) -> None:
    """As `pages`, for a `take` that makes no query: PostgreSQL reads the next page while this one is taken."""
    if connection.vendor != "postgresql" or through - after <= PAGE:
        for page in pages(stream, after, through):
            take(page)
        return
    with _binary_cursor() as cursor, connection.connection.pipeline():
        page = []
        for start in range(after, through, PAGE):
            cursor.execute(_A_RUN.format("body, hash"), (stream, start, min(start + PAGE, through)), binary=True)
            take(page)
            page = cursor.fetchall()
            if not page:
                return
        take(page)


def _from_postgres(columns: tuple[str, ...], stream: int, after: int, through: int) -> Page:
    with _binary_cursor() as cursor:
        cursor.execute(_A_RUN.format(", ".join(columns)), (stream, after, through), binary=True)
        return cast(Page, cursor.fetchall())


def _from_sqlite(columns: tuple[str, ...], stream: int, after: int, through: int) -> Page:
    rows = Record.objects.filter(stream=stream, seq__gt=after, seq__lte=through).order_by("seq").values_list(*columns)
    # A tool that edits a body may leave it as text.
    return [row if type(row[0]) is bytes else (str(row[0]).encode(), *row[1:]) for row in rows]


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
