"""The card-change log, and when the next change is due."""

from tables.books import Books
from tables.facts.base import Fact
from tables.models import CardChange


class CardHoursSet(Fact, frozen=True, kw_only=True):
    """The house's."""

    kind = "card_hours_set"

    card_hours: int
    hand_dealt_card_hours: int

    def apply(self, books: Books) -> None:
        self.copy_to(books.owner)


class DealtFromSet(Fact, frozen=True, kw_only=True):
    kind = "dealt_from_set"

    dealt_from: str

    def apply(self, books: Books) -> None:
        self.copy_to(books.table)


class CardsChanged(Fact, frozen=True, kw_only=True):
    kind = "cards_changed"

    number: int
    late_minutes: int = 0
    note: str = ""

    def apply(self, books: Books) -> None:
        table = books.table
        stamp = books.stamp
        books.add(
            CardChange,
            number=self.number,
            day=stamp.day,
            at=stamp.at,
            by_id=stamp.by,
            dealer_id=table.dealer_id,
            old_since=table.cards_changed_at,
            late_minutes=self.late_minutes,
            note=self.note,
        )
        table.card_change_count = self.number
        table.cards_changed_at = stamp.at
