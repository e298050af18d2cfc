"""The shoe during one round: what has left it, and whether one more card can."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from payouts.cards import UNSEEN
from payouts.errors import Refusal

if TYPE_CHECKING:
    from payouts.rules import Rules


class Shoe:
    __slots__ = ("approved", "cards", "held", "left", "out", "owed", "returned", "rules")

    def __init__(self, rules: "Rules", gone: Mapping[str, int] | None) -> None:
        self.rules = rules
        self.out = dict(gone) if gone else {}
        self.cards: list[str] = []
        self.returned: list[str] = []
        self.approved: list[str] = []  # extra copies that are allowed, and not yet entered
        self.held: list[int] = []  # where the house dealer's face-down cards are in `cards`
        self.owed = 0  # face-down cards that the shoe was too empty to give
        self.left = self._count() if gone else rules.size

    def _count(self) -> int:
        # An extra copy was never one of the shoe's own cards.
        decks = self.rules.decks
        return self.rules.size - sum(n if card == UNSEEN else min(n, decks) for card, n in self.out.items())

    def check(self, card: str, *, fresh: bool = True, pending: int = 0) -> None:
        """Refuse a card that cannot be there. One that is not `fresh` has already left, face down."""
        rules = self.rules
        if card != UNSEEN:
            self.check_pack(card)
        surplus = card != UNSEEN and self.out.get(card, 0) + pending >= rules.decks
        if surplus and self.approved.count(card) > min(
            pending, self.out.get(card, 0) + pending - rules.decks
        ):
            return
        if fresh and self.left <= 0:
            raise empty()
        if surplus:
            copies = f"All {rules.decks} copies of {card} are" if rules.decks > 1 else f"The only {card} is"
            raise Refusal("too_many_copies", f"{copies} already out. Check the card, or call the pit boss.")

    def check_pack(self, card: str) -> None:
        if card not in self.rules.in_pack:
            raise Refusal("not_in_pack", f"{self.rules.title} is played without {card}. Check the card.")

    def draw(self, card: str) -> None:
        self.cards.append(card)
        self._take(card)

    def name(self, place: int, card: str) -> None:
        """Say which card it was that left unseen."""
        self.cards[place] = card
        self.out[UNSEEN] -= 1
        self.left += 1
        self._take(card)

    def _take(self, card: str) -> None:
        copies = self.out[card] = self.out.get(card, 0) + 1
        if copies > self.rules.decks and card != UNSEEN:
            self.approved.remove(card)
        else:
            self.left -= 1

    def hold(self, count: int = 1) -> None:
        """Deal the house dealer face-down cards, as soon as the shoe has them."""
        self.owed += count
        while self.owed and self.left > 0:
            self.owed -= 1
            self.held.append(len(self.cards))
            self.draw(UNSEEN)

    def check_all(self, cards: Sequence[str]) -> None:
        for place, card in enumerate(cards):
            self.check(card, fresh=False, pending=cards[:place].count(card))

    def reshuffle(self, in_play: Iterable[str]) -> None:
        staying = Counter(in_play) + Counter({UNSEEN: len(self.held)})
        self.returned += (Counter(self.out) - staying).elements()
        self.out = dict(staying)
        self.left = self._count()
        self.hold(0)


def empty() -> Refusal:
    return Refusal("shoe_empty", "The shoe has no card left. Shuffle the discards, and enter reshuffle.")
