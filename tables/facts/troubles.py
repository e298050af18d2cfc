"""The beginning and the end of a trouble of the installation, and the loss of seals, on the house's stream."""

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


class SealsLost(Fact, frozen=True, kw_only=True):
    """Seals were made up to number `made`, whose hash was `hash`. Those after number `kept` are gone for good."""

    kind = "seals_lost"

    kept: int
    made: int
    reason: str
    hash: str = ""
