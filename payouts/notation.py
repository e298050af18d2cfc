"""Reads one entry's text, before anyone asks whether it is legal."""

import re
from functools import lru_cache

from msgspec import Struct

from payouts import money
from payouts.cards import UNSEEN, find_card, read_card
from payouts.errors import Invalid, Refusal, quote
from payouts.limits import LONGEST_ENTRY

# Every word, and what may follow it.
FORMS = {
    **dict.fromkeys(("hit", "twist", "stand", "stick", "split", "close", "clear", "reshuffle"), ""),
    "double": "[:AMOUNT]",
    "buy": "[:AMOUNT]",
    "surrender": "[:SEAT]",
    "insure": ":SEAT[:AMOUNT]",
    "even": ":SEAT",
    "show": ":SEAT:CARD[:CARD…]",
    "burn": "[:CARD]",
    "dead": ":SEAT[:HAND]",
    "extra": ":CARD",
}


class Entry(Struct, frozen=True):
    """A card alone has no word. No seat or hand is 0."""

    word: str = ""
    seat: int = 0
    hand: int = 0
    amount: int | None = None
    cards: tuple[str, ...] = ()

    def __str__(self) -> str:
        amount = "" if self.amount is None else money.text(self.amount)
        return ":".join(str(part) for part in (self.word, self.seat, self.hand, amount, *self.cards) if part)


@lru_cache(maxsize=2048)
def read_entry(text: str) -> Entry:
    try:
        return _read(text)
    except Invalid as error:
        raise Refusal("unreadable", error.message) from None


def needs_approval(entry: str) -> bool:
    """Whether the entry is a remedy that takes a pit boss."""
    return entry.strip().lower().partition(":")[0] in ("dead", "extra")


def _read(text: str) -> Entry:
    if len(text) > LONGEST_ENTRY:
        raise Invalid(f"An entry is at most {LONGEST_ENTRY} characters long.")
    if card := UNSEEN if text.strip() == UNSEEN else find_card(text):
        return Entry(cards=(card,))
    word, *parts = text.strip().lower().split(":")
    if word not in FORMS:
        raise Invalid(f"{quote(text)} is neither a card, like TH, nor a word of the game.")
    match word, parts:
        case "burn", ["??"]:
            return Entry(word)
        case _, [] if not FORMS[word].startswith(":"):
            return Entry(word)
        case (("double" | "buy"), [amount]):
            return Entry(word, amount=money.read(amount))
        case (("surrender" | "insure" | "even" | "dead"), [seat]):
            return Entry(word, _number(seat, "seat"))
        case "insure", [seat, amount]:
            return Entry(word, _number(seat, "seat"), amount=money.read(amount))
        case "dead", [seat, hand]:
            return Entry(word, _number(seat, "seat"), _number(hand, "hand"))
        case "show", [seat, *cards] if cards:
            return Entry(word, _number(seat, "seat"), cards=tuple(map(read_card, cards)))
        case (("burn" | "extra"), [card]):
            return Entry(word, cards=(read_card(card),))
    raise Invalid(f"{quote(text)} cannot be read. Write it as {word}{FORMS[word]}.")


def _number(text: str, what: str) -> int:
    if not re.fullmatch("0*[1-9]", text):
        raise Invalid(f"{quote(text)} is not a {what}'s number.")
    return int(text)
