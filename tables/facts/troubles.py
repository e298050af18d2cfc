"""The beginning and the end of a trouble of the installation, on the house's stream."""

from datetime import datetime

from tables.books import Books
from tables.facts.base import Fact
from tables.models import Trouble


class TroubleBegan(Fact, frozen=True, kw_only=True):
    """`since` is when it was first seen, if it could not be recorded then."""

    kind = "trouble_began"

    key: str
    text: str
    since: datetime | None = None

    def apply(self, books: Books) -> None:
        books.add(Trouble, key=self.key, text=self.text, began_at=self.since or books.stamp.at)


class TroubleEnded(Fact, frozen=True, kw_only=True):
    kind = "trouble_ended"

    trouble: int
    key: str

    def apply(self, books: Books) -> None:
        books.get(Trouble, self.trouble).ended_at = books.stamp.at
