"""Reads and writes models' rows by hand-written SQL, without the cost of building ORM queries each time."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from itertools import chain, groupby
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from django.db.models import BinaryField, CharField, Field, ForeignKey, IntegerField, JSONField, Model, TextField
from django.db.models.base import DEFERRED, ModelState
from msgspec import json

from tables import waits
from tables.journal.prepared import Prepared
from tables.models.table import MOST_SEATS

M = TypeVar("M", bound=Model)

ROWS_TO_A_STATEMENT = 128
CHANGES_TO_A_STATEMENT = 3  # more would combine in too many ways to keep each prepared
_PLAIN = (BinaryField, CharField, ForeignKey, IntegerField, TextField)
"""Fields whose values both drivers take and give as they are."""


@dataclass(frozen=True)
class _Shape:
    table: str
    only: str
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
        only=only,
        fields={field.attname: field for field in fields},
        names=[field.attname for field in fields],
        json_names=[field.attname for field in fields if isinstance(field, JSONField)],
        special=[(index, field) for index, field in enumerate(fields) if not isinstance(field, _PLAIN)],
        columns=", ".join(f'{table}."{field.column}"' for field in fields),
        insert=f"INSERT INTO {table} ({columns}) VALUES ",
        row=f"({', '.join(['%s'] * len(fields))})",
    )


def _run(db: BaseDatabaseWrapper, statement: str, values: Any) -> CursorWrapper | Prepared:
    db.close_if_health_check_failed()
    if db.connection is None:
        db.ensure_connection()
    # Django cannot log a prepared statement, and a pooler would look for it in another session.
    if db.vendor == "postgresql" and not (db.queries_logged or vars(db)["is_pooled"]):
        kept = Prepared.of(db.connection)
        db.make_cursor(cast(Any, kept)).execute(statement, values)
        return kept  # its rows have all come, so reading them raises nothing for Django to translate
    cursor = db.cursor()
    cursor.execute(statement, values)
    return cursor


def fetch(statement: str, values: Any = ()) -> list[tuple[Any, ...]]:
    """A statement's rows, as the driver gives them."""
    return list(_run(connections[DEFAULT_DB_ALIAS], statement, values).fetchall())


def among(statement: str, *values: Any) -> list[tuple[Any, ...]]:
    """Like `fetch`, where each `AMONG` takes a collection of ids or days. Times go and come with their zone."""
    db = connections[DEFAULT_DB_ALIAS]
    if db.vendor == "postgresql":
        lists = [list(value) if isinstance(value, Collection) else value for value in values]
        return fetch(statement.replace("AMONG", "= ANY(%s)"), lists)
    adapt = db.ops.adapt_datetimefield_value
    texts = [json.encode(value).decode() if isinstance(value, Collection) else adapt(value) for value in values]
    found = fetch(statement.replace("AMONG", "IN (SELECT value FROM json_each(%s))"), texts)
    return [tuple(map(in_utc, row)) for row in found]


def in_utc(value: Any) -> Any:
    """SQLite gives a time with no zone."""
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) else value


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


def attach(row: Model, **related: Model | None) -> None:
    """As `select_related` would, but one way. A cycle would keep both rows until Python's next full collection."""
    row._state.fields_cache.update(related)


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


def select_each(model: type[M], ids: Sequence[int]) -> list[M]:
    """The rows with these few ids."""
    if not ids:
        return []
    db = connections[DEFAULT_DB_ALIAS]
    shape = _shape(model)
    statement = f"SELECT {shape.columns} FROM {shape.table} WHERE id IN ({', '.join(['%s'] * len(ids))})"
    return [_build(model, values, db) for values in _run(db, statement, ids).fetchall()]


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
        self._shapes = {model: _shape(model, (only or {}).get(model, "")) for model in aliases}
        fields = [(aliases[model], field) for model, shape in self._shapes.items() for field in shape.fields.values()]
        self.columns = ",".join(f'{alias}."{field.column}"' for alias, field in fields)

    def rows(self, values: list[Any]) -> list[Model]:
        """From one row of the join, leaving out those that it did not find."""
        db = connections[DEFAULT_DB_ALIAS]
        rows = []
        for model, shape in self._shapes.items():
            width = len(shape.names)
            if values[0] is not None:
                rows.append(_build(model, values[:width], db, shape.only))
            del values[:width]
        return rows

    def values(self, rows: Sequence[Model]) -> list[Any]:
        """What PostgreSQL would give for these rows, of which there is one of each model."""
        values: list[Any] = []
        for row, shape in zip(rows, self._shapes.values(), strict=True):
            held = vars(row)
            values += [json.encode(held[name]) if name in shape.json_names else held[name] for name in shape.names]
        return values


class Change(NamedTuple):
    statement: str
    values: list[Any]


def make(changes: Sequence[Change]) -> None:
    """No two may touch one row.

    An exchange costs PostgreSQL more than a change does. So it is sent a tap's few as one, or else each run of like
    changes, such as those of a round's ratings.
    """
    db = connections[DEFAULT_DB_ALIAS]
    if db.vendor == "postgresql" and 1 < len(changes) <= CHANGES_TO_A_STATEMENT:
        changes = [_as_one(changes)]
    elif db.vendor == "postgresql":
        changes = list(_like_ones_together(changes))
    for change in changes:
        _run(db, *change)


def _like_ones_together(changes: Sequence[Change]) -> Iterator[Change]:
    for statement, alike in groupby(changes, attrgetter("statement")):
        run = list(alike)
        if statement.startswith("UPDATE") and 1 < len(run) <= MOST_SEATS:
            yield _as_one(run)
        else:
            yield from run


def _as_one(changes: Sequence[Change]) -> Change:
    first, *rest = changes
    values = [value for change in (*rest, first) for value in change.values]
    clauses = ", ".join(f"change_{n} AS ({change.statement})" for n, change in enumerate(rest))
    return Change(f"WITH {clauses} {first.statement}", values)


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
