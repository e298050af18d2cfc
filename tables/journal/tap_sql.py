"""A tap's statements: whose token it bears, its table with all that is in play there, and its write."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from operator import itemgetter
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import Model
from msgspec import json

from tables.actor import Actor
from tables.journal.sql import Joined, fetch, prepared
from tables.models import HOUSE, Casino, Period, Record, Round, RuleSet, Shoe, Table

BEARER = """SELECT staff.id, staff.role, device.id, device.table_id, staff.system
    FROM tables_token token
    JOIN tables_staff staff ON staff.id = token.staff_id AND staff.is_active
    LEFT JOIN tables_device device ON device.id = token.device_id
    WHERE token.digest = %(digest)s AND NOT token.revoked AND (token.expires IS NULL OR token.expires > %(now)s)
      AND (device.id IS NULL OR NOT device.revoked)"""

_ALIASES: dict[type[Model], str] = {Casino: "c", Period: "p", Shoe: "s", Round: "r", RuleSet: "g"}
_IN_PLAY = Joined(_ALIASES)
_WITH_TABLE = Joined({Table: "t"} | _ALIASES)
_FOR_AN_ENTRY = Joined(
    {Table: "t"} | _ALIASES,
    only={
        Table: "id length head code period shoe round dealer relief reader by_hand fewer_taps",
        Casino: "id time_zone shifts",
        Period: "id day shift",
        Shoe: "id gone",
        Round: "id number shoe rule_set ended_at last_seq status bets banker fee play step implied given_back remedied",
        RuleSet: "id options",
    },
)
_KEY_IS_USED = 'EXISTS (SELECT 1 FROM tables_record WHERE "key" = %s)'
_JOINS = """LEFT JOIN tables_period p ON p.id = {} LEFT JOIN tables_shoe s ON s.id = {}
    LEFT JOIN tables_round r ON r.id = {} LEFT JOIN tables_ruleset g ON g.id = r.rule_set_id"""
_SELECT_IN_PLAY = f"SELECT {_KEY_IS_USED}, {_IN_PLAY.columns} FROM tables_casino c {_JOINS.format('%s', '%s', '%s')}"
_FROM_A_TABLE = f"""FROM tables_table t JOIN tables_casino c ON c.id = {HOUSE}
    {_JOINS.format("t.period_id", "t.shoe_id", "t.round_id")} WHERE t.code = %s"""
_TAKE_TABLE = f"""SELECT t.length = (SELECT length FROM tables_table WHERE id = t.id), {_KEY_IS_USED},
    {_WITH_TABLE.columns} {_FROM_A_TABLE} FOR NO KEY UPDATE OF t SKIP LOCKED"""
_READ_FOR_AN_ENTRY = f"SELECT {_FOR_AN_ENTRY.columns} {_FROM_A_TABLE}"
_BEARER_AT_AN_ENTRY = f"SELECT * FROM ({BEARER}) caller, ({_READ_FOR_AN_ENTRY.replace('%s', '%(code)s')}) entry"
_MOVE_ON = f"""turn AS (
        SELECT id FROM tables_table WHERE id = %s AND head = %s AND NOT {_KEY_IS_USED} FOR NO KEY UPDATE SKIP LOCKED
    ),
    at_table AS (UPDATE tables_table SET length = %s, head = %s WHERE id = (SELECT id FROM turn)),
    in_round AS (
        UPDATE tables_round SET last_seq = %s, play = %s, step = %s, implied = %s, given_back = %s
        WHERE id = %s AND EXISTS (SELECT FROM turn)
    )"""
_RECORD = [field.column for field in Record._meta.concrete_fields]
_OF_A_RECORD = itemgetter(*_RECORD)
_ADD_A_RECORD = f"INSERT INTO tables_record ({', '.join(_RECORD)}) SELECT {', '.join(['%s'] * len(_RECORD))} FROM turn"


def bearer(digest: str, now: datetime) -> Actor | None:
    """Who holds the live token with this digest."""
    found = fetch(BEARER, {"digest": digest, "now": connection.ops.adapt_datetimefield_value(now)})
    return as_actor(*found[0]) if found else None


def as_actor(staff: int | None, role: str, device: int | None, table: int | None, system: str) -> Actor:
    return Actor(staff, role, device, table, service=bool(system))


def in_play(
    period: int | None, shoe: int | None, round: int | None, key: UUID | None = None
) -> tuple[list[Model], bool]:
    """The casino, those rows and the round's rule set, and whether the key has been used: one statement."""
    ids = [*prepared(Record, {"key": key}), period, shoe, round]
    ((used, *values),) = fetch(_SELECT_IN_PLAY, ids)
    return _IN_PLAY.rows(values), bool(used)


def take_table(code: str, key: UUID | None) -> tuple[list[Model], bool] | None:
    """On PostgreSQL, lock a table that is free and give it before the rows of `in_play`, all in one statement.

    If another writer commits while the statement runs, it gets the table as that one left it and the other rows as
    they were before. The two lengths then differ, and the answer is None, as it is for a table that is taken.
    """
    found = fetch(_TAKE_TABLE, [key, code]) if connection.vendor == "postgresql" else []
    if not found:
        return None
    is_of_one_moment, used, *values = found[0]
    return (_WITH_TABLE.rows(values), used) if is_of_one_moment else None


def bearer_at_an_entry(digest: str, now: datetime, code: str) -> tuple[Actor, list[Model]] | None:
    """On PostgreSQL, `bearer` and what an entry in mid-round needs of `take_table`'s rows: one statement, no lock."""
    if connection.vendor != "postgresql":
        return None
    found = fetch(_BEARER_AT_AN_ENTRY, {"digest": digest, "now": now, "code": code})
    if not found:
        return None
    staff, role, device, table, system, *values = found[0]
    return as_actor(staff, role, device, table, system), _FOR_AN_ENTRY.rows(values)


def enter_at(head: bytes, key: UUID | None, table: Table, round: Round, records: Sequence[dict[str, Any]]) -> bool:
    """On PostgreSQL, store entries in mid-round or their undoing: all that those change, in one statement.

    Nothing is stored unless the table is free and still at that head, and the key is new.
    """
    values = [table.id, head, key, table.length, table.head]
    values += round.last_seq, round.play, round.step, _text(round.implied), _text(round.given_back), round.id
    for record in records:
        values += _OF_A_RECORD(record)
    return bool(fetch(_enter(len(records)), values))


@cache
def _enter(records: int) -> str:
    added = (f", record_{n} AS ({_ADD_A_RECORD})" for n in range(records))
    return f"WITH {_MOVE_ON} {''.join(added)} SELECT 1 FROM turn"


def _text(value: object) -> str:
    return json.encode(value).decode()
