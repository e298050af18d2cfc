"""Deleting what is old and is no part of the books."""

from datetime import date

from tables.books import Books
from tables.facts.base import Fact


class PruningSet(Fact, frozen=True, kw_only=True):
    kind = "pruning_set"

    prune_days: int = 0

    def apply(self, books: Books) -> None:
        self.copy_to(books.owner)


class Pruned(Fact, frozen=True, kw_only=True):
    """All of it had ended before the gaming day `before`."""

    kind = "pruned"

    before: date
    exports: list[int] = []  # the ids of those whose files were deleted
    jobs: int = 0
    sign_ins: int = 0
