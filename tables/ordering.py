"""The order in which people look for names and codes: BJ2 before BJ10, and Émile among the Es."""

import re
from functools import lru_cache

from tables.names import words

Place = tuple[tuple[str | int, ...], str]


@lru_cache(maxsize=8192)
def natural(name: str) -> Place:
    """A key to sort by. The databases' own orders differ from it, and from each other."""
    parts = re.split("([0-9]+)", " ".join(words(name)))
    return tuple(int(part) if part.isascii() and part.isdigit() else part for part in parts), name
