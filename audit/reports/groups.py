"""Periods, and the rows that belong to them, grouped and summed in the database."""

from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import Any, Self, TypeVar

from django.db.models import BigIntegerField, Count, F, Q, QuerySet, Sum, Value
from django.db.models.functions import Cast, Coalesce, TruncMonth
from msgspec import Struct, structs

from audit.reports import games
from audit.reports.query import Query
from audit.reports.sheet import Column, Kind
from tables.ordering import natural

Group = tuple[Any, ...]
"""A value for each of a grouping's keys."""

GROUPINGS = {
    "table": [Column("table", "Table")],
    "pit": [Column("pit", "Pit")],
    "game": [Column("game", "Game")],
    "shift": [Column("shift", "Shift", Kind.INTEGER)],
    "day": [Column("day", "Day", Kind.DATE), Column("table", "Table"), Column("game", "Game")],
    "month": [Column("month", "Month")],
}
PATHS = {"table": "table__code", "pit": "pit__name", "day": "day"}
"""From a period."""
VIA_PERIOD = "period__"


class Sums(Struct, frozen=True, gc=False):
    """Figures that add up field by field."""

    @classmethod
    def total(cls, parts: Iterable[Self]) -> Self:
        """A few hundred at a time: a long report's all at once would keep the garbage collector busy."""
        whole = structs.astuple(cls())
        rest = map(structs.astuple, parts)
        while some := list(islice(rest, 250)):
            whole = tuple(map(sum, zip(whole, *some, strict=True)))
        return cls(*whole)


S = TypeVar("S", bound=Sums)


def keys_of(grouping: str) -> list[str]:
    return [column.key for column in GROUPINGS[grouping]]


def named(keys: Sequence[str], group: Group) -> dict[str, Any]:
    """A group as the first cells of its row."""
    if keys[0] == "month":
        return {"month": f"{group[0]:%Y-%m}"}
    return dict(zip(keys, group, strict=True))


def in_natural_order(groups: Collection[Group]) -> list[Group]:
    """A group's place is one number, from its keys' ranks: in a long report that is much quicker to compare."""
    listed = list(groups)
    places = [0] * len(listed)
    for position in range(len(listed[0]) if listed else 0):
        values = [group[position] for group in listed]
        ranks = _ranks(set(values))
        size = len(ranks)
        places = [place * size + ranks[value] for place, value in zip(places, values, strict=True)]
    return [listed[index] for index in sorted(range(len(listed)), key=places.__getitem__)]


def _ranks(values: set[Any]) -> dict[Any, int]:
    in_order = sorted(values, key=lambda value: natural(value) if isinstance(value, str) else value)
    return {value: rank for rank, value in enumerate(in_order)}


def by_shift(query: Query, keys: Sequence[str]) -> bool:
    return "shift" in keys or bool(query["shift"])


def scope(query: Query, via: str = "") -> Q:
    """The periods asked for, whatever their shift. `via` leads from the rows to their period."""
    asked = query.where(**{name: via + path for name, path in PATHS.items()})
    if game := query["game"]:
        asked &= Q(**{f"{via}game__in": games.spellings().get(game, [game])})
    return asked


def in_shift(query: Query, path: str = "shift") -> Q:
    return Q(**{path: query["shift"]}) if query["shift"] else Q()


def key_paths(keys: Sequence[str], via: str = "") -> dict[str, Any]:
    """An annotation for each key."""
    return {f"key_{key}": key_path(key, via) for key in keys}


def key_path(key: str, via: str) -> Any:
    if key == "month":
        return TruncMonth(f"{via}day")
    if key == "game":
        return games.name_at(f"{via}game")
    if key != "shift":
        return F(via + PATHS[key])
    if via:  # a counted shift has all of its period's rounds, even those dealt just before or after it
        return Coalesce(f"{via}shift", "shift")
    return F("shift")


def summed(shape: type[S], rows: QuerySet[Any], keys: Sequence[str], *, via: str = "", **sums: Any) -> dict[Group, S]:
    """Each group's `shape`, from an aggregate for each field. A field without one is zero."""
    paths = key_paths(keys, via)
    zero = _Whole(Value(0), BigIntegerField())
    aggregates = {f"sum_{field.name}": sums.pop(field.name, zero) for field in structs.fields(shape)}
    assert not sums, f"{shape.__name__} has no {list(sums)}"
    grouped = rows.order_by().values(**paths).annotate(**aggregates).values_list(*paths, *aggregates)
    width = len(keys)
    return {row[:width]: shape(*row[width:]) for row in grouped}


class _Whole(Cast):
    """PostgreSQL's sums are decimals, which take several times as long to read."""

    def get_db_converters(self, connection: object) -> list[Any]:
        return []  # both drivers give an int, and Django would call int() on each again


def sum_of(amount: Any, only: Q | None = None) -> Cast:
    return _Whole(Sum(amount, filter=only, default=0, output_field=BigIntegerField()), BigIntegerField())


def count_of(only: Q | None = None) -> Cast:
    return _Whole(Count("id", filter=only), BigIntegerField())
