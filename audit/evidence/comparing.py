"""Holds rows of the database against what the journal gives, and words the first difference."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from django.db.models import Choices, Model, QuerySet

from audit.evidence.verdict import Broken

R = TypeVar("R")


def read(rows: QuerySet[Any, R]) -> list[R]:
    try:
        return list(rows)
    except (ValueError, TypeError) as error:  # SQLite stores anything in any column
        raise Broken(f"A row of {rows.model._meta.verbose_name_plural} cannot be read: {error}.") from None


def require_same(what: str, live: Mapping[str, object], recorded: Mapping[str, object]) -> None:
    """In all that is `recorded`."""
    for name, value in recorded.items():
        if live.get(name) != value:
            raise changed(what, name, live.get(name), value)


def changed(what: str, name: str, has: object, recorded: object) -> Broken:
    return Broken(f"{what} was changed: it has {name} {show(has)}, but the journal gives {show(recorded)}.")


def values_of(model: type[Model], names: Sequence[str], plain: Sequence[Any]) -> tuple[Any, ...]:
    """Those fields' values, from the form that they had in JSON."""
    fields = {field.attname: field for field in model._meta.concrete_fields}
    return tuple(fields[name].to_python(value) for name, value in zip(names, plain, strict=True))


def show(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return value.hex()
    if isinstance(value, Choices):
        return repr(str(value))
    if hasattr(value, "isoformat"):
        return str(value)
    return repr(value)
