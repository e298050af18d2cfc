"""All the hand-written SQL: a write's reads and writes, without the cost of building ORM queries each time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import BinaryField, CharField, Field, ForeignKey, IntegerField, Model, TextField

from tables.actor import Actor
from tables.models import Casino, Period, Record, Round, RuleSet, Shoe

M = TypeVar("M", bound=Model)

_PLAIN = (BinaryField, CharField, ForeignKey, IntegerField, TextField)
"""Fields whose values both drivers take and give as they are."""


@dataclass(frozen=True)
class _Shape:
    table: str
    fields: dict[str, "Field[Any, Any]"]
    names: list[str]
    special: list[tuple[int, Any]]
    columns: str


@cache
def _shape(model: type[Model]) -> _Shape:
    table, fields = model._meta.db_table, model._meta.concrete_fields
    return _Shape(
        table,
        {field.attname: field for field in fields},
        [field.attname for field in fields],
        [(index, field) for index, field in enumerate(fields) if not isinstance(field, _PLAIN)],
        ", ".join(f'{table}."{field.column}"' for field in fields),
    )


def _build(model: type[M], values: Iterable[Any], db: BaseDatabaseWrapper) -> M:
    row = list(values)
    for index, column, convert in _converters(model):
        if row[index] is not None:
            row[index] = convert(row[index], column, db)
    return model.from_db(db.alias, _shape(model).names, row)


@cache
def _converters(model: type[Model]) -> list[tuple[int, Any, Any]]:
    """They are given their connection at each call, so one thread's serve every other."""
    db = connections[DEFAULT_DB_ALIAS]
    return [
        (index, field.cached_col, convert)
        for index, field in _shape(model).special
        for convert in db.ops.get_db_converters(field.cached_col) + field.get_db_converters(db)
    ]


def _prepare(field: "Field[Any, Any]", value: Any, db: BaseDatabaseWrapper) -> Any:
    return value if value is None or isinstance(field, _PLAIN) else field.get_db_prep_save(value, db)


def select(model: type[M], column: str, value: int | str, *, lock: bool = False) -> list[M]:
    """The rows whose `column` has a value. On SQLite the transaction itself is the lock."""
    db, shape = connections[DEFAULT_DB_ALIAS], _shape(model)
    locking = " FOR NO KEY UPDATE" if lock and db.vendor == "postgresql" else ""
    with db.cursor() as cursor:
        cursor.execute(f'SELECT {shape.columns} FROM {shape.table} WHERE "{column}" = %s{locking}', [value])
        return [_build(model, values, db) for values in cursor.fetchall()]


_IN_PLAY: tuple[type[Model], ...] = (Casino, Period, Shoe, Round, RuleSet)


def in_play(period: int | None, shoe: int | None, round: int | None, key: UUID | None) -> tuple[list[Model], bool]:
    """The casino, those rows and the round's rule set, and whether the key has been used: one statement."""
    db = connections[DEFAULT_DB_ALIAS]
    with db.cursor() as cursor:
        cursor.execute(
            f"""SELECT EXISTS (SELECT 1 FROM tables_record WHERE "key" = %s),
                {", ".join(_shape(model).columns for model in _IN_PLAY)}
            FROM tables_casino
            LEFT JOIN tables_period ON tables_period.id = %s
            LEFT JOIN tables_shoe ON tables_shoe.id = %s
            LEFT JOIN tables_round ON tables_round.id = %s
            LEFT JOIN tables_ruleset ON tables_ruleset.id = tables_round.rule_set_id""",
            [_prepare(_shape(Record).fields["key"], key, db), period, shoe, round],
        )
        used, *values = cursor.fetchone()
    rows = []
    for model in _IN_PLAY:
        width = len(_shape(model).fields)
        if values[0] is not None:
            rows.append(_build(model, values[:width], db))
        del values[:width]
    return rows, bool(used)


def insert(model: type[Model], rows: Sequence[dict[str, Any]]) -> None:
    db, shape = connections[DEFAULT_DB_ALIAS], _shape(model)
    columns = ", ".join(f'"{field.column}"' for field in shape.fields.values())
    statement = f"INSERT INTO {shape.table} ({columns}) VALUES ({', '.join(['%s'] * len(shape.fields))})"
    values = [[_prepare(field, row[name], db) for name, field in shape.fields.items()] for row in rows]
    with db.cursor() as cursor:
        if len(values) == 1:
            cursor.execute(statement, values[0])
        else:
            cursor.executemany(statement, values)


def update(row: Model, before: dict[str, Any]) -> None:
    """Write the fields that differ from `before`, if any do."""
    shape, now = _shape(type(row)), row.__dict__
    if now != before and (changed := [field for name, field in shape.fields.items() if now[name] != before[name]]):
        db = connections[DEFAULT_DB_ALIAS]
        settings = ", ".join(f'"{field.column}" = %s' for field in changed)
        values = [_prepare(field, now[field.attname], db) for field in changed]
        with db.cursor() as cursor:
            cursor.execute(f"UPDATE {shape.table} SET {settings} WHERE id = %s", [*values, row.pk])


def bearer(digest: str, now: datetime) -> Actor | None:
    """Who holds the live token with this digest."""
    db = connections[DEFAULT_DB_ALIAS]
    with db.cursor() as cursor:
        cursor.execute(
            """SELECT staff.id, staff.role, device.id, device.table_id
            FROM tables_token token
            JOIN tables_staff staff ON staff.id = token.staff_id AND staff.is_active
            LEFT JOIN tables_device device ON device.id = token.device_id
            WHERE token.digest = %s AND NOT token.revoked AND (token.expires IS NULL OR token.expires > %s)
              AND (device.id IS NULL OR NOT device.revoked)""",
            [digest, db.ops.adapt_datetimefield_value(now)],
        )
        found = cursor.fetchone()
    return Actor(*found) if found else None
