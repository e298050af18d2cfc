"""Cards, as two letters such as "TH", and what they count."""

from collections.abc import Sequence

from payouts.errors import Invalid, quote

RANKS = "A23456789TJQK"
SUITS = "SHDC"
UNSEEN = "??"
PACK = tuple(rank + suit for suit in SUITS for rank in RANKS)

# An unseen card counts the least that it can, so a total with one in it is a lower bound.
POINTS = {card: min(RANKS.index(card[0]) + 1, 10) for card in PACK} | {UNSEEN: 1}
ACES = frozenset("A" + suit for suit in SUITS)

SPELLINGS = {
    rank + suit: card
    for card in PACK
    for rank in (("t", "10") if card[0] == "T" else (card[0].lower(),))
    for suit in {"S": "s♠♤", "H": "h♥♡", "D": "d♦♢", "C": "c♣♧"}[card[1]]
}


def find_card(text: str) -> str | None:
    # Phones follow a suit with a selector that picks its emoji or its text form.
    return SPELLINGS.get(text.strip().lower().rstrip("\ufe0e\ufe0f"))


def read_card(text: object) -> str:
    """The canonical card for "th", "10H" or "T♥"."""
    if isinstance(text, str) and (card := find_card(text)):
        return card
    raise Invalid(f"{quote(text)} is not a card. Give a rank of {RANKS} and a suit of {SUITS}, like TH.")


def best_total(cards: Sequence[str]) -> tuple[int, bool]:
    """The total, and whether it is soft: one ace counts 11 where that does not pass 21."""
    total = 0
    for card in cards:
        total += POINTS[card]
    if total <= 11 and not ACES.isdisjoint(cards):
        return total + 10, True
    return total, False


def is_natural(cards: Sequence[str]) -> bool:
    return len(cards) == 2 and best_total(cards)[0] == 21


def starts_natural(card: str) -> bool:
    """Whether the card is an ace or a ten-value."""
    return card in ACES or POINTS[card] == 10
