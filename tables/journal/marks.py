"""Marks: a few values that change whenever a view would, and cost one statement. Polls compare them."""

from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connection, connections

from tables.actor import Actor
from tables.digests import digest
from tables.journal import sql, tap_sql
from tables.models import HOUSE

HOUSE_MARK = f"""(SELECT hash FROM tables_record WHERE stream = {HOUSE} AND (seq %% 64 = 0 OR kind NOT IN (
        'export_asked', 'exported', 'player_saved', 'sign_in_failed', 'signed_in', 'token_issued', 'token_revoked'
    )) ORDER BY seq DESC LIMIT 1)"""
"""The house's latest record, but for the kinds that come all day: each would have every table read again at once.

Of those only `player_saved` shows anywhere, so marks hold the players themselves. Every 64th keeps the search short.
"""

_OF_A_TABLE = f"""SELECT t.head, t.length, round.step, round.status = 'open', round.ended_at, t.cards_changed_at,
        {HOUSE_MARK},
        (SELECT head FROM tables_casino),
        (SELECT count(*) FROM tables_approval WHERE table_id = t.id AND asked_at >= %(since)s),
        EXISTS (SELECT 1 FROM tables_approval WHERE table_id = t.id AND status = 'pending'),
        (SELECT JOINED(COALESCE(person.bar || ':' || person.name, player.bar || ':' || player.name), '/')
            FROM tables_seat seat
            JOIN tables_sitting sitting ON sitting.id = seat.sitting_id
            JOIN tables_player player ON player.id = sitting.player_id
            LEFT JOIN tables_player person ON person.id = player.joined_to_id
            WHERE seat.table_id = t.id),
        (SELECT tape FROM tables_feed WHERE id = t.reader_id),
        t.round_id, caller.*
    FROM (CALLER) caller CROSS JOIN tables_table t
    LEFT JOIN tables_round round ON round.id = t.round_id
    WHERE t.code = %(code)s"""
_KNOWN = "SELECT (SELECT seen_at FROM tables_device WHERE id = %(device)s) AS seen_at"
_DEVICE = "SELECT seen_at, NULL, kind, id, table_id, '' FROM tables_device WHERE secret = %(digest)s AND NOT revoked"
_BEARER = tap_sql.BEARER.replace("SELECT", "SELECT device.seen_at,", 1)


class TableMark(NamedTuple):
    head: bytes
    length: int
    step: int | None
    round_is_open: bool | None
    round_ended_at: datetime | None
    cards_changed_at: datetime | None
    house: bytes
    house_head: bytes
    recent_approvals: int
    has_pending_approval: bool
    players: str | None
    tape: str | None
    round: int | None
    device_seen_at: datetime | None


def of_table(code: str, *, since: datetime, device: int | None) -> TableMark | None:
    """Approvals are recent if they were asked `since`."""
    found = _of_table(_KNOWN, code=code, since=since, device=device)
    return found[0] if found else None


def with_bearer(code: str, secret: str, *, since: datetime, now: datetime) -> tuple[TableMark, Actor] | None:
    """`of_table`, and whose live token or device's secret this is, together."""
    caller = _DEVICE if secret.startswith("pbd_") else _BEARER
    found = _of_table(caller, code=code, since=since, digest=digest(secret), now=now)
    return (found[0], tap_sql.as_actor(*found[1])) if found else None


def _of_table(caller: str, **given: Any) -> tuple[TableMark, list[Any]] | None:
    db = connections[DEFAULT_DB_ALIAS]
    adapt = db.ops.adapt_datetimefield_value
    values = {name: adapt(value) if isinstance(value, datetime) else value for name, value in given.items()}
    found = sql.fetch(_statement(caller, db.vendor), values)
    if not found:
        return None
    row = list(found[0] if db.vendor == "postgresql" else map(sql.in_utc, found[0]))
    width = len(TableMark._fields)
    return TableMark(*row[:width]), row[width:]


@cache
def _statement(caller: str, vendor: str) -> str:
    joined = "string_agg" if vendor == "postgresql" else "group_concat"
    return _OF_A_TABLE.replace("JOINED", joined).replace("CALLER", caller)


class FloorMark(NamedTuple):
    records: int  # of all tables
    house: bytes
    house_head: bytes


class SignedIn(NamedTuple):
    """A session, with all of its person that Django looks at to let them in."""

    session: str | None
    person: int
    role: str
    password: str
    roles_ended: int


_OF_THE_FLOOR = f"""SELECT (SELECT CAST(COALESCE(sum(length), 0) AS bigint) FROM tables_table), {HOUSE_MARK},
    (SELECT head FROM tables_casino)"""
_WHILE_SIGNED_IN = f"""{_OF_THE_FLOOR} FROM django_session, tables_staff
    WHERE session_key = %s AND id = %s AND role = %s AND password = %s AND roles_ended = %s
      AND is_active AND expire_date > %s"""


def of_floor() -> FloorMark:
    return FloorMark(*sql.fetch(_OF_THE_FLOOR)[0])


def of_floor_for(viewer: SignedIn, *, now: datetime) -> FloorMark | None:
    """None if the session has ended, or its person is no longer as they were."""
    found = sql.fetch(_WHILE_SIGNED_IN, [*viewer, connection.ops.adapt_datetimefield_value(now)])
    return FloorMark(*found[0]) if found else None


def of_tiles() -> dict[int, object]:
    """By table. An entry in mid-round shows on no tile, and leaves the mark as it was: each step is one record."""
    statement = """SELECT t.id, t.head, t.length - (
            SELECT step FROM tables_round WHERE id = t.round_id AND status = 'open'
        ), t.round_id FROM tables_table t"""
    return {id: head if others is None else (round, others) for id, head, others, round in sql.fetch(statement)}
