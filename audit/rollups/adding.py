"""Adds to a roll-up's row, or makes it, in one statement. The ORM takes two, and building them costs more still."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django.db.models import UniqueConstraint

from audit.models import Rollup
from tables.journal import sql


def add(model: type[Rollup], key: Mapping[str, Any], sums: Mapping[str, int]) -> None:
    figures = _figures(model, tuple(key))
    values = sql.prepared(model, {**key, **dict.fromkeys(figures, 0), **sums})
    sql.make([sql.Change(_statement(model, tuple(key)), values)])


@cache
def _figures(model: type[Rollup], key: tuple[str, ...]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields if field.attname not in ("id", *key)]


@cache
def _statement(model: type[Rollup], key: tuple[str, ...]) -> str:
    table = model._meta.db_table
    figures = _figures(model, key)
    columns = ", ".join(f'"{name}"' for name in (*key, *figures))
    places = ", ".join("%s" for _ in (*key, *figures))
    unique = ", ".join(f'"{column}"' for column in _unique_columns(model))
    added = ", ".join(f'"{name}" = {table}."{name}" + excluded."{name}"' for name in figures)
    return f"INSERT INTO {table} ({columns}) VALUES ({places}) ON CONFLICT ({unique}) DO UPDATE SET {added}"


def _unique_columns(model: type[Rollup]) -> list[str]:
    together = {name for each in model._meta.constraints if isinstance(each, UniqueConstraint) for name in each.fields}
    fields = (field for field in model._meta.concrete_fields if not field.primary_key)
    return [field.attname for field in fields if field.unique or field.name in together]
