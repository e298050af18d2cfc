"""The feed of records."""

from collections.abc import Collection
from datetime import date
from functools import partial
from heapq import merge
from itertools import islice

from django.db import connection
from msgspec import Struct, json, structs

from audit.feed import following
from audit.feed.following import Found, Run
from payouts import Invalid
from payouts.errors import quote
from tables.actor import Actor, Role
from tables.facts import KINDS
from tables.facts.oversight import FindingWritten
from tables.facts.rounds import Entered
from tables.journal.encoding import Body
from tables.models import record_id

USUAL = 1000
MOST = 10_000
SHORT_RUN = 2000
"""A longer one is searched kind by kind, in an index, and not read through."""


class FeedRecord(Body, frozen=True, omit_defaults=True):
    """A record as the journal holds it, with its `id` and its `table`, which the house's records lack."""

    id: int = 0
    table: str | None = None


class RecordsPage(Struct, frozen=True):
    """No records is the end for now. Keep `next` even then."""

    records: list[FeedRecord]
    next: str


def follow_records(
    *,
    by: Actor,
    after: str = "",
    since: date | None = None,
    kind: Collection[str] = (),
    table: Collection[str] = (),
    limit: int = USUAL,
) -> RecordsPage:
    """The records after a cursor, with their facts.

    Each comes once, in its stream's order. An observer is given no finding.
    """
    take = partial(_take, kinds=_known(kind), withheld="" if by.role == Role.AUDITOR else FindingWritten.kind)
    page = following.page("records", take, after=after, since=since, tables=table, limit=limit)
    return RecordsPage(page.things, page.next)


def _known(kinds: Collection[str]) -> set[str]:
    if unknown := set(kinds) - {kind for kind, _ in KINDS}:
        raise Invalid(f"There is no kind of record {quote(min(unknown))}.")
    return set(kinds)


_decode = json.Decoder(FeedRecord).decode


def _take(run: Run, most: int, *, kinds: set[str], withheld: str) -> list[Found[FeedRecord]]:
    if not kinds:
        rows = _rows(run, most, "kind <> %s", [withheld])
    elif not (kinds := kinds - {withheld}):
        rows = []
    elif run.through - run.after <= SHORT_RUN:
        rows = _rows(run, most, f"kind IN ({', '.join(['%s'] * len(kinds))})", list(kinds))
    else:
        rows = list(islice(merge(*(_of_kind(run, most, kind) for kind in kinds)), most))
    return [Found(_placed(body, run, seq), seq) for seq, body in rows]


def _of_kind(run: Run, most: int, kind: str) -> list[tuple[int, bytes]]:
    indexed = "" if kind == Entered.kind else f" AND NOT (kind = '{Entered.kind}')"  # SQLite must be told so
    return _rows(run, most, f"kind = %s{indexed}", [kind])


def _rows(run: Run, most: int, condition: str, values: list[str]) -> list[tuple[int, bytes]]:
    """By hand, since a page may ask each of hundreds of streams, and the ORM would cost more than the database."""
    statement = f"""SELECT seq, body FROM tables_record
        WHERE stream = %s AND seq > %s AND seq <= %s AND {condition} ORDER BY seq LIMIT %s"""
    with connection.cursor() as database:
        database.execute(statement, [run.stream, run.after, run.through, *values, most])
        return list(database.fetchall())


def _placed(body: bytes, run: Run, seq: int) -> FeedRecord:
    return structs.replace(_decode(body), id=record_id(run.stream, seq), table=run.table)
