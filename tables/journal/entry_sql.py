"""PostgreSQL's statements for an entry that takes no lock beforehand: what it reads, and its write."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from operator import itemgetter
from typing import Any

from django.db import connection
from django.db.models import Model
from msgspec import json

from tables.actor import Actor
from tables.journal.marks import HOUSE_MARK
from tables.journal.sql import Joined, fetch
from tables.journal.tap_sql import ALIASES, BEARER, FROM_A_TABLE, KEY_IS_USED, as_actor
from tables.journal.writer import Writer
from tables.models import Casino, Period, Record, Round, RuleSet, Shoe, Table

_NEEDED = Joined(
    {Table: "t"} | ALIASES,
    only={
        Table: "id length head code period shoe round dealer relief reader by_hand fewer_taps",
        Casino: "id time_zone shifts",
        Period: "id day shift",
        Shoe: "id gone",
        Round: """id table number shoe rule_set ended_at last_seq status bets banker fee play step implied given_back
            remedied""",
        RuleSet: "id options",
    },
)
"""A rule set's options never change. The table's head covers the rest, but for the casino's, which the write checks."""
_BEARER = BEARER % {"digest": "%s", "now": "%s"}
_READ = f"SELECT * FROM ({_BEARER}) caller, (SELECT {_NEEDED.columns} {FROM_A_TABLE}) entry"
_MOVE_ON = f"""turn AS (
        SELECT id FROM tables_table WHERE id = %s AND head = %s AND NOT {KEY_IS_USED}
            AND EXISTS ({_BEARER} AND staff.id = %s AND staff.role = %s AND COALESCE(device.table_id, 0) = %s)
            AND EXISTS (SELECT FROM tables_casino WHERE time_zone = %s AND shifts = %s)
        FOR NO KEY UPDATE SKIP LOCKED
    ),
    at_table AS (UPDATE tables_table SET length = %s, head = %s WHERE id = (SELECT id FROM turn)),
    in_round AS (
        UPDATE tables_round SET last_seq = %s, play = %s, step = %s, implied = %s, given_back = %s
        WHERE id = %s AND EXISTS (SELECT FROM turn)
    )"""
_RECORD = [field.column for field in Record._meta.concrete_fields]
_OF_A_RECORD = itemgetter(*_RECORD)
_ADD_A_RECORD = f"INSERT INTO tables_record ({', '.join(_RECORD)}) SELECT {', '.join(['%s'] * len(_RECORD))} FROM turn"


def read(token: str, now: datetime, code: str) -> Sequence[Any] | None:
    """In one row, who holds the live token with this digest, and what an entry needs of the table's books."""
    found = fetch(_READ, [token, now, code]) if connection.vendor == "postgresql" else []
    return found[0] if found else None


def from_row(row: Sequence[Any]) -> tuple[Actor, list[Model]]:
    staff, role, device, table, system, *values = row
    return as_actor(staff, role, device, table, system), _NEEDED.rows(values)


def to_row(by: Actor, rows: Sequence[Model]) -> list[Any]:
    return [by.id, by.role, by.device, by.table, by.service, *_NEEDED.values(rows)]


def enter_at(head: bytes, token: str, write: Writer) -> bytes | None:
    """Store entries in mid-round or their undoing: all that those change, in one statement. Gives the house's mark.

    Nothing is stored unless the table is free and still at that head, the key is new, and the token's bearer and the
    casino's calendar are as the writer took them to be.
    """
    by, casino, table, round = write.by, write.casino, write.table, write.round
    assert round
    values = [table.id, head, by.key.digest if by.key else None]
    values += token, write.now, by.id, by.role, by.table or 0
    values += casino.time_zone, _text(casino.shifts)
    values += table.length, table.head
    values += round.last_seq, round.play, round.step, _text(round.implied), _text(round.given_back), round.id
    records = write.keyed_records()
    for record in records:
        values += _OF_A_RECORD(record)
    stored = fetch(_enter(len(records)), values)
    return stored[0][0] if stored else None


@cache
def _enter(records: int) -> str:
    added = (f", record_{n} AS ({_ADD_A_RECORD})" for n in range(records))
    return f"WITH {_MOVE_ON} {''.join(added)} SELECT {HOUSE_MARK} FROM turn"


def _text(value: object) -> str:
    return json.encode(value).decode()
