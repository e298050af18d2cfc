"""Cuts a page from a list, after the key of the last row that was seen.

A key is unique in its list. So long as it does not change, no row is missed or repeated, whatever is added or taken
away between pages.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db.models import Model, Q, QuerySet
from msgspec import msgpack

M = TypeVar("M", bound=Model)
T = TypeVar("T")
Key = Sequence[Any]


@dataclass
class Page:
    """The part of a list that is asked for. Cutting it sets `next`, if the list goes on."""

    after: Key | None = None
    limit: int | None = None
    next: Key | None = None


def cut(rows: QuerySet[M], page: Page | None, *order: str, usual: int | None = None) -> QuerySet[M]:
    """`order` names fields that are never null, as for `order_by`. `usual` is the limit unless the page has one."""
    page = page or Page()
    limit = page.limit or usual
    rows = rows.order_by(*order)
    if page.after:
        rows = rows.filter(_beyond(order, page.after))
    if not limit:
        return rows
    found = list(rows.values_list("pk", *(field.lstrip("-") for field in order))[: limit + 1])
    if len(found) > limit:
        page.next = found[limit - 1][1:]
    return rows.filter(pk__in=[pk for pk, *_ in found[:limit]])


def cut_list(things: Iterable[T], page: Page | None, key: Callable[[T], Key]) -> list[T]:
    """For a short list that is put in order, or worked out, in Python."""
    page = page or Page()
    rest = sorted(things, key=lambda thing: tuple(key(thing)))
    if page.after:
        rest = [thing for thing in rest if _as_sent(key(thing)) > list(page.after)]
    if page.limit and len(rest) > page.limit:
        page.next = key(rest[page.limit - 1])
    return rest[: page.limit]


def _beyond(order: Sequence[str], key: Key) -> Q:
    beyond = Q()
    level = Q()
    for field, value in zip(order, key, strict=True):
        name = field.lstrip("-")
        beyond |= level & Q((f"{name}__{'gt' if name == field else 'lt'}", value))
        level &= Q((name, value))
    return beyond


def _as_sent(key: Key) -> list[Any]:
    """As it comes back from a cursor, where a tuple has become a list and a day text."""
    return list(msgpack.decode(msgpack.encode(key)))
