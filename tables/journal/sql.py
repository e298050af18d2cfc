"""Hand-written SQL: what a tap and a tablet's poll need, without the cost of building ORM queries each time."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from itertools import chain
from operator import itemgetter
from sys import intern
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from django.db.models import BinaryField, CharField, Field, ForeignKey, IntegerField, JSONField, Model, TextField
from django.db.models.base import DEFERRED, ModelState
from msgspec import json

from tables import waits
from tables.actor import Actor
from tables.models import HOUSE, Casino, Period, Record, Round, RuleSet, Shoe, Table

M = TypeVar("M", bound=Model)

ROWS_TO_A_STATEMENT = 128
CHANGES_TO_A_STATEMENT = 3  # more would combine in too many ways to keep each prepared
_PLAIN = (BinaryField, CharField, ForeignKey, IntegerField, TextField)
"""Fields whose values both drivers take and give as they are."""


@dataclass(frozen=True)
class _Shape:
    table: str
    fields: dict[str, "Field[Any, Any]"]
    names: list[str]
    json_names: list[str]
    special: list[tuple[int, Any]]
    columns: str
    insert: str
    row: str


@cache
def _shape(model: type[Model], only: str = "") -> _Shape:
    table = model._meta.db_table
    fields = [field for field in model._meta.concrete_fields if not only or field.name in only.split()]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    return _Shape(
        table=table,
        fields={field.attname: field for field in fields},
        names=[field.attname for field in fields],
        json_names=[field.attname for field in fields if isinstance(field, JSONField)],
        special=[(index, field) for index, field in enumerate(fields) if not isinstance(field, _PLAIN)],
        columns=", ".join(f'{table}."{field.column}"' for field in fields),
        insert=f"INSERT INTO {table} ({columns}) VALUES ",
        row=f"({', '.join(['%s'] * len(fields))})",
    )


def _run(db: BaseDatabaseWrapper, statement: str, values: Any) -> CursorWrapper:
    """On PostgreSQL each statement keeps a cursor of its own, so that it is planned and its columns are read once."""
    statement = intern(statement)  # psycopg knows a cursor's last statement by identity
    db.close_if_health_check_failed()
    db.ensure_connection()
    # Django cannot log a prepared statement, and a pooler would look for it in another session.
    if db.vendor == "postgresql" and not (db.queries_logged or vars(db)["is_pooled"]):
        kept = vars(db.connection).setdefault("pitbook_cursors", {})
        if statement not in kept:
            db.connection.prepare_threshold = 1  # Django's own cursors bind on the client, and are never prepared
            kept[statement] = psycopg.Cursor(db.connection)
        cursor = db.make_cursor(kept[statement])
    else:
        cursor = db.cursor()
    cursor.execute(statement, values)
    return cursor


def fetch(statement: str, values: Any = ()) -> list[tuple[Any, ...]]:
    """A statement's rows, as the driver gives them."""
    return list(_run(connections[DEFAULT_DB_ALIAS], statement, values).fetchall())


def _build(model: type[M], values: Iterable[Any], db: BaseDatabaseWrapper, only: str = "") -> M:
    row = list(values)
    for index, column, convert in _converters(model, only):
        if row[index] is not None:
            row[index] = convert(row[index], column, db)
    # As unpickling does it, since `Model.__init__` costs more than the statement.
    built = model.__new__(model)
    state = ModelState()
    state.adding = False
    state.db = db.alias
    vars(built).update(zip(_shape(model, only).names, row, strict=True), _state=state)
    return built


@cache
def _converters(model: type[Model], only: str) -> list[tuple[int, Any, Any]]:
    """They are given their connection at each call, so one thread's serve every other."""
    db = connections[DEFAULT_DB_ALIAS]
    return [
        (index, field.cached_col, _from_json if isinstance(field, JSONField) else convert)
        for index, field in _shape(model, only).special
        for convert in db.ops.get_db_converters(field.cached_col) + field.get_db_converters(db)
    ]


def _from_json(text: str, *_: object) -> Any:
    return json.decode(text)


def _prepare(field: "Field[Any, Any]", value: Any, db: BaseDatabaseWrapper) -> Any:
    if value is None or isinstance(field, _PLAIN):
        return value
    if isinstance(field, JSONField) and db.vendor == "sqlite":
        return json.encode(value).decode()
    return field.get_db_prep_save(value, db)


def prepared(model: type[Model], values: Mapping[str, Any]) -> list[Any]:
    """Fields' values, as a statement takes them."""
    db = connections[DEFAULT_DB_ALIAS]
    fields = _shape(model).fields
    return [_prepare(fields[name], value, db) for name, value in values.items()]


def select(model: type[M], column: str, value: int | str, *, lock: bool = False) -> list[M]:
    """The rows whose `column` has a value. On SQLite the transaction itself is the lock."""
    db = connections[DEFAULT_DB_ALIAS]
    shape = _shape(model)
    statement = f'SELECT {shape.columns} FROM {shape.table} WHERE "{column}" = %s'
    if lock and db.vendor == "postgresql":
        found = _locked(db, f"{statement} FOR NO KEY UPDATE", value)
    else:
        found = _run(db, statement, [value]).fetchall()
    return [_build(model, values, db) for values in found]


def _locked(db: BaseDatabaseWrapper, statement: str, value: int | str) -> Any:
    """One row. `lock_timeout` would start afresh as the wait moves up the row's queue."""
    if found := _run(db, f"{statement} SKIP LOCKED", [value]).fetchall():
        return found
    with waits.waiting() as seconds, db.cursor() as cursor:
        cursor.execute(f"SET LOCAL statement_timeout = {round(seconds * 1000)}")
        found = _run(db, statement, [value]).fetchall()
        cursor.execute("SET LOCAL statement_timeout TO DEFAULT")
    return found


class Joined:
    """The models of a join, by their aliases. A field that `only` leaves out is deferred, as by the ORM's `only`."""

    def __init__(self, aliases: dict[type[Model], str], only: dict[type[Model], str] | None = None) -> None:
        self.only = {model: (only or {}).get(model, "") for model in aliases}
        fields = [(alias, field) for model, alias in aliases.items() for field in self._fields(model)]
        # Short aliases keep a statement under the 4,096 bytes up to which psycopg remembers how it read one.
        self.columns = ",".join(f'{alias}."{field.column}"' for alias, field in fields)

    def rows(self, values: list[Any]) -> list[Model]:
        """From one row of the join, leaving out those that it did not find."""
        db = connections[DEFAULT_DB_ALIAS]
        rows = []
        for model, only in self.only.items():
            width = len(self._fields(model))
            if values[0] is not None:
                rows.append(_build(model, values[:width], db, only))
            del values[:width]
        return rows

    def _fields(self, model: type[Model]) -> Collection["Field[Any, Any]"]:
        return _shape(model, self.only[model]).fields.values()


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
_READ_FOR_AN_ENTRY = f"SELECT {_KEY_IS_USED}, {_FOR_AN_ENTRY.columns} {_FROM_A_TABLE}"


def in_play(
    period: int | None, shoe: int | None, round: int | None, key: UUID | None = None
) -> tuple[list[Model], bool]:
    """The casino, those rows and the round's rule set, and whether the key has been used: one statement."""
    db = connections[DEFAULT_DB_ALIAS]
    ids = [_prepare(_shape(Record).fields["key"], key, db), period, shoe, round]
    ((used, *values),) = _run(db, _SELECT_IN_PLAY, ids).fetchall()
    return _IN_PLAY.rows(values), bool(used)


def take_table(code: str, key: UUID | None) -> tuple[list[Model], bool] | None:
    """On PostgreSQL, lock a table that is free and give it before the rows of `in_play`, all in one statement.

    If another writer commits while the statement runs, it gets the table as that one left it and the other rows as
    they were before. The two lengths then differ, and the answer is None, as it is for a table that is taken.
    """
    db = connections[DEFAULT_DB_ALIAS]
    found = _run(db, _TAKE_TABLE, [key, code]).fetchall() if db.vendor == "postgresql" else []
    if not found:
        return None
    is_of_one_moment, used, *values = found[0]
    return (_WITH_TABLE.rows(values), used) if is_of_one_moment else None


def read_for_an_entry(code: str, key: UUID | None) -> list[Model]:
    """What an entry in mid-round needs of `take_table`'s rows, with no lock. Nothing if the key has been used."""
    for used, *values in fetch(_READ_FOR_AN_ENTRY, [key, code]):
        return [] if used else _FOR_AN_ENTRY.rows(values)
    return []


class Change(NamedTuple):
    statement: str
    values: list[Any]


def make(changes: Sequence[Change]) -> None:
    """No two may touch one row. PostgreSQL is sent a tap's few as one: an exchange costs more than they do."""
    db = connections[DEFAULT_DB_ALIAS]
    if db.vendor == "postgresql" and 1 < len(changes) <= CHANGES_TO_A_STATEMENT:
        first, *rest = changes
        values = [value for change in (*rest, first) for value in change.values]
        changes = [Change(f"WITH {_named(rest)} {first.statement}", values)]
    for change in changes:
        _run(db, *change)


def make_at_head(table: int, head: bytes, records: Sequence[dict[str, Any]], changed: Iterable[Change]) -> bool:
    """On PostgreSQL, in one statement: all of it if the table is free and still at that head, and otherwise none."""
    added = (change for record in records for change in inserts(Record, [record]))
    changes = [
        *(Change(_as_a_select(statement), values) for statement, values in added),
        *(Change(f"{statement} AND EXISTS (SELECT FROM turn)", values) for statement, values in changed),
    ]
    turn = "SELECT 1 FROM tables_table WHERE id = %s AND head = %s FOR NO KEY UPDATE SKIP LOCKED"
    values = [table, head, *chain.from_iterable(change.values for change in changes)]
    return bool(fetch(f"WITH turn AS ({turn}), {_named(changes)} SELECT 1 FROM turn", values))


def _as_a_select(insert: str) -> str:
    into, _, row = insert.partition(" VALUES ")
    return f"{into} SELECT {row.strip('()')} FROM turn"


def _named(changes: Iterable[Change]) -> str:
    return ", ".join(f"change_{n} AS ({change.statement})" for n, change in enumerate(changes))


def insert(model: type[Model], rows: Sequence[dict[str, Any]]) -> None:
    make(list(inserts(model, rows)))


def inserts(model: type[Model], rows: Sequence[dict[str, Any]]) -> Iterator[Change]:
    db = connections[DEFAULT_DB_ALIAS]
    shape = _shape(model)
    values = [list(fields) for fields in map(itemgetter(*shape.names), rows)]
    for index, field in shape.special:
        given = prepared = None
        for row in values:
            if row[index] != given:  # rows written together mostly share their time and day
                given = row[index]
                prepared = _prepare(field, row[index], db)
            row[index] = prepared
    # Not `executemany`: PostgreSQL never takes a client that freezes in mid-pipeline for idle, and so keeps its locks.
    for start in range(0, len(values), ROWS_TO_A_STATEMENT):
        some = values[start : start + ROWS_TO_A_STATEMENT]
        yield Change(shape.insert + ", ".join([shape.row] * len(some)), list(chain.from_iterable(some)))


def snapshot(row: Model) -> dict[str, Any]:
    """A row's values, to tell later which have changed. JSON is encoded, so that a change in place shows too."""
    values = row.__dict__.copy()
    for name in _shape(type(row)).json_names:
        if name in values:
            values[name] = json.encode(values[name])
    return values


def updates(row: Model, before: dict[str, Any]) -> Iterator[Change]:
    """Of the fields that differ from an earlier `snapshot`, if any do."""
    now = snapshot(row)
    if now == before:
        return
    shape = _shape(type(row))
    changed = [field for name, field in shape.fields.items() if name in now and now[name] != before.get(name, DEFERRED)]
    if changed:
        db = connections[DEFAULT_DB_ALIAS]
        settings = ", ".join(f'"{field.column}" = %s' for field in changed)
        values = [_prepare(field, getattr(row, field.attname), db) for field in changed]
        yield Change(f"UPDATE {shape.table} SET {settings} WHERE id = %s", [*values, row.pk])


def set_column(model: type[Model], id: int, name: str, value: Any) -> None:
    db = connections[DEFAULT_DB_ALIAS]
    shape = _shape(model)
    field = shape.fields[name]
    _run(db, f'UPDATE {shape.table} SET "{field.column}" = %s WHERE id = %s', [_prepare(field, value, db), id])


BEARER = """SELECT staff.id, staff.role, device.id, device.table_id, staff.system
    FROM tables_token token
    JOIN tables_staff staff ON staff.id = token.staff_id AND staff.is_active
    LEFT JOIN tables_device device ON device.id = token.device_id
    WHERE token.digest = %(digest)s AND NOT token.revoked AND (token.expires IS NULL OR token.expires > %(now)s)
      AND (device.id IS NULL OR NOT device.revoked)"""


def bearer(digest: str, now: datetime) -> Actor | None:
    """Who holds the live token with this digest."""
    db = connections[DEFAULT_DB_ALIAS]
    found = _run(db, BEARER, {"digest": digest, "now": db.ops.adapt_datetimefield_value(now)}).fetchall()
    return as_actor(*found[0]) if found else None


def as_actor(staff: int | None, role: str, device: int | None, table: int | None, system: str) -> Actor:
    return Actor(staff, role, device, table, service=bool(system))
