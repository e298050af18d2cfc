"""A tap's statements: whose token it bears, and its table with all that is in play there."""

from datetime import datetime
from uuid import UUID

from django.db import connection
from django.db.models import Model

from tables.actor import Actor
from tables.journal.sql import Joined, fetch, prepared
from tables.models import HOUSE, Casino, Period, Record, Round, RuleSet, Shoe, Table

BEARER = """SELECT staff.id, staff.role, device.id, device.table_id, staff.system
    FROM tables_token token
    JOIN tables_staff staff ON staff.id = token.staff_id AND staff.is_active
    LEFT JOIN tables_device device ON device.id = token.device_id
    WHERE token.digest = %(digest)s AND NOT token.revoked AND (token.expires IS NULL OR token.expires > %(now)s)
      AND (device.id IS NULL OR NOT device.revoked)"""

ALIASES: dict[type[Model], str] = {Casino: "c", Period: "p", Shoe: "s", Round: "r", RuleSet: "g"}
_IN_PLAY = Joined(ALIASES)
_WITH_TABLE = Joined({Table: "t"} | ALIASES)
KEY_IS_USED = 'EXISTS (SELECT 1 FROM tables_record WHERE "key" = %s)'
_JOINS = """LEFT JOIN tables_period p ON p.id = {} LEFT JOIN tables_shoe s ON s.id = {}
    LEFT JOIN tables_round r ON r.id = {} LEFT JOIN tables_ruleset g ON g.id = r.rule_set_id"""
_SELECT_IN_PLAY = f"SELECT {KEY_IS_USED}, {_IN_PLAY.columns} FROM tables_casino c {_JOINS.format('%s', '%s', '%s')}"
FROM_A_TABLE = f"""FROM tables_table t JOIN tables_casino c ON c.id = {HOUSE}
    {_JOINS.format("t.period_id", "t.shoe_id", "t.round_id")} WHERE t.code = %s"""
_TAKE_TABLE = f"""SELECT t.length = (SELECT length FROM tables_table WHERE id = t.id), {KEY_IS_USED},
    {_WITH_TABLE.columns} {FROM_A_TABLE} FOR NO KEY UPDATE OF t SKIP LOCKED"""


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
