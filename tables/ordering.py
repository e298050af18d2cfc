"""The order in which people look for names and codes: BJ2 before BJ10, and Émile among the Es."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from tables.names import words

Id = TypeVar("Id")
Place = tuple[tuple[str | int, ...], str]


@lru_cache(maxsize=8192)
def natural(name: str) -> Place:
    """A key to sort by. The databases' own orders differ from it, and from each other."""
    parts = re.split("([0-9]+)", " ".join(words(name)))
    return tuple(int(part) if part.isascii() and part.isdigit() else part for part in parts), name


def by_name(choices: Iterable[tuple[Id, str]]) -> list[tuple[Id, str]]:
    return sorted(choices, key=lambda choice: natural(choice[1]))
