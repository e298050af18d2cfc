"""Puts what is stored for programs into the words of the floor, as a page or a PDF shows it."""

import re

from payouts import money

AMOUNT = re.compile(r"(?<![^\s(])-?(0|[1-9][0-9]{0,14})\.[0-9]{2}(?!\w|\.[0-9])")
HYPHENED = ("buy in", "self excluded", "sign in")
NAMES = {
    "admin": "Administrator",
    "min_bet": "Minimum bet",
    "max_bet": "Maximum bet",
    "min_side": "Minimum side bet",
    "max_side": "Maximum side bet",
    "seat_count": "Seats",
    "pin": "PIN",
    "old_pin": "Old PIN",
    "username": "User name",
}
"""Those that do not read well with spaces alone."""


def words(name: str) -> str:
    """`round_voided` as `Round voided`."""
    text = NAMES.get(name) or str(name).replace("_", " ").replace("-", " ")
    for term in HYPHENED:
        text = text.replace(term, term.replace(" ", "-"))
    return text[:1].upper() + text[1:]


def prose(text: str) -> str:
    """A message with -1000.00 as −1,000.00. Records and the API keep theirs plain. `wording.js` does the same."""
    return AMOUNT.sub(lambda found: money.shown(int(found[0].replace(".", ""))), text)


def about_field(message: str) -> tuple[str, str]:
    """The field and the rest of a complaint such as `min_bet: It is too low.` The field is empty if it names none."""
    found = re.fullmatch(r"([a-z][a-z_]*): (.*)", message, re.DOTALL)
    return (found[1], found[2]) if found else ("", message)


def complaint(message: str) -> str:
    """For a page that cannot show it beside its field."""
    field, rest = about_field(message)
    return f"{words(field)}: {prose(rest)}" if field else prose(rest)


def entry_words(entry: str) -> str:
    """`dead:2` as `seat 2's hand as dead`. A card, a plain word, and what cannot be read stay as they are."""
    move, *followers = entry.split("+")
    riders = f", followed by rider{'s' if followers[1:] else ''} {' and '.join(followers)}" if followers else ""
    match move.split(":"):
        case ["show", seat, *cards]:
            return f"seat {seat}'s cards as {' '.join(cards)}"
        case ["dead", seat, *hand]:
            return " ".join([f"seat {seat}'s hand", *hand, "as dead"])
        case ["extra", card]:
            return f"one copy too many of {card}"
        case ["burn", card]:
            return f"a burn of {card}"
        case ["insure", seat, *amount]:
            return " of ".join([f"seat {seat}'s insurance", *amount])
        case ["even", seat]:
            return f"seat {seat}'s even money"
        case ["surrender", seat]:
            return f"seat {seat}'s surrender"
        case [word, amount]:
            return f"{word} for {amount}{riders}"
        case _:
            return move + riders


def exception_words(kind: str, text: str) -> str:
    """What happened. Two kinds of exception keep nothing but the entry."""
    return prose(f"Entered {entry_words(text)}." if kind in ("dead_hand", "extra_card") else text)
