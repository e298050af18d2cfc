"""A table's rows as lines of JSON, which read the same from SQLite and from PostgreSQL."""

from collections.abc import Collection, Iterable, Iterator
from datetime import date, datetime, timedelta
from itertools import islice
from typing import Any
from uuid import UUID

import msgspec
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

APPS = ("tables", "audit")
"""The others hold only sessions, and what migrating makes again."""
TYPES: dict[str, Any] = {
    **dict.fromkeys(("AutoField", "BigAutoField", "BigIntegerField", "IntegerField"), int),
    **dict.fromkeys(("CharField", "TextField"), str),
    "BinaryField": bytes,
    "BooleanField": bool,
    "DateField": date,
    "DateTimeField": datetime,
    "DurationField": timedelta,
    "FloatField": float,
    "JSONField": Any,
    "UUIDField": UUID,
}

Row = tuple[Any, ...]


def latest_migrations() -> dict[str, str]:
    return {app: name for app, name in MigrationLoader(None).graph.leaf_nodes() if app in APPS}


def models_after(migrations: Collection[tuple[str, str]]) -> dict[str, type[Model]]:
    """The models as those migrations left them, by table. Raises `NodeNotFoundError` for one that is unknown."""
    models = MigrationLoader(None).project_state(list(migrations)).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.app_label in APPS}


def columns(model: type[Model]) -> list[str]:
    return [str(field.column) for field in model._meta.concrete_fields]


def dump(model: type[Model]) -> Iterator[bytes]:
    rows = model._base_manager.order_by().values_list(*(field.attname for field in model._meta.concrete_fields))
    return (msgspec.json.encode(row) + b"\n" for row in rows.iterator())


def read(model: type[Model], lines: Iterable[bytes]) -> Iterator[Row]:
    shape = tuple(_type(field) | None if field.null else _type(field) for field in model._meta.concrete_fields)
    return map(msgspec.json.Decoder(tuple[shape]).decode, lines)  # type: ignore[valid-type]


def load(model: type[Model], rows: Iterable[Row]) -> None:
    """Insert the rows under their own ids, and have new ones numbered from there."""
    db = connections[DEFAULT_DB_ALIAS]
    fields = model._meta.concrete_fields
    target = f"{db.ops.quote_name(model._meta.db_table)} ({', '.join(map(db.ops.quote_name, columns(model)))})"
    values = ([field.get_db_prep_save(value, db) for field, value in zip(fields, row, strict=True)] for row in rows)
    with db.cursor() as cursor:
        if db.vendor == "postgresql":
            with db.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in values:
                    copy.write_row(row)
        else:
            while page := list(islice(values, 1000)):
                cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(fields))})", page)
        for statement in db.ops.sequence_reset_sql(no_style(), [model]):
            cursor.execute(statement)


def _type(field: "Field[Any, Any]") -> Any:
    target = getattr(field, "target_field", None)
    return _type(target) if target else TYPES[field.get_internal_type()]
