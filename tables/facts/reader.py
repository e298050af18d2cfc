"""Which card reader a table listens to. The cards that it reads become ordinary entries."""

from tables.facts.base import Fact
from tables.journal.books import Books


class ReaderTakenUp(Fact, frozen=True, kw_only=True):
    device: int

    def apply(self, books: Books) -> None:
        books.table.reader_id, books.table.by_hand = self.device, False


class ReaderSetAside(Fact, frozen=True, kw_only=True):
    """The dealer keys the cards from here on. `waiting` is how many had been read and were never placed."""

    device: int
    waiting: int = 0

    def apply(self, books: Books) -> None:
        books.table.by_hand = True


class ReaderMended(Fact, frozen=True, kw_only=True):
    """The dealer put the reader's cards back in step with the felt."""

    remedy: str
    stop: str = ""
