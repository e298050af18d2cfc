"""When two names, or two numbers, are the same one.

What these give is stored for look-up, so a change here needs a migration that makes it again.
"""

import re
import unicodedata
from functools import lru_cache

_PLAIN = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i"},
)
"""Letters whose accent is part of them, so that Unicode cannot take it off."""
_APOSTROPHES = str.maketrans("", "", "'’‘‛`´ʼʻʹʾʿ′＇׳")
_MOST_REORDERED = 8
"""Words. Longer names are taken to be alike if they have the same letters."""


def words(text: str) -> list[str]:
    """Without case, accents, apostrophes or punctuation: `O’Neil, Émile` gives oneil and emile."""
    apart = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES))
    folded = unicodedata.normalize("NFKD", apart.casefold()).translate(_PLAIN)
    return "".join(map(_plain, folded)).split()


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if unicodedata.combining(character) or category == "Cf":  # an accent, or something that is not seen
        return ""
    if category == "Nd":
        return str(unicodedata.digit(character))
    return character if category[0] in "LMN" else " "


def name_key(name: str) -> str:
    """Its letters in order, which names that are the same share. So do anagrams, so ask `same_name` too."""
    return "".join(sorted("".join(words(name))))


def same_name(one: str, other: str) -> bool:
    """Whatever the spacing and the order of the words: `De La Cruz, María` is `Maria Delacruz`."""
    if name_key(one) != name_key(other):
        return False
    ours = words(one)
    theirs = words(other)
    if max(len(ours), len(theirs)) > _MOST_REORDERED:
        return True
    return _spell_alike("", tuple(sorted(ours)), tuple(sorted(theirs)))


@lru_cache(maxsize=4096)
def _spell_alike(lead: str, ahead: tuple[str, ...], behind: tuple[str, ...]) -> bool:
    """Whether both can be put in an order that spells the same, when one side is already `lead` ahead."""
    if not behind:
        return not lead and not ahead
    for place, word in enumerate(behind):
        rest = behind[:place] + behind[place + 1 :]
        if lead.startswith(word):
            if _spell_alike(lead.removeprefix(word), ahead, rest):
                return True
        elif word.startswith(lead) and _spell_alike(word.removeprefix(lead), rest, ahead):
            return True
    return False


def runs(text: str) -> list[str]:
    """The parts of a description that could be a name: `John Smith in a red cap` holds john smith.

    One word counts only if commas set it apart, or a nickname such as Red would put every red cap in doubt.
    """
    found = words(text)
    phrases = [words(phrase) for phrase in unicodedata.normalize("NFKC", text).split(",")]
    parts = [phrase for phrase in phrases if len(phrase) == 1]
    for length in range(2, _MOST_REORDERED + 1):
        parts += [found[start : start + length] for start in range(len(found) - length + 1)]
    return [" ".join(part) for part in parts if part != found]


def number_key(number: str) -> str:
    """A card's or a badge's number, without case, grouping or leading zeros: `007-001` is `7001`."""
    plain = "".join(words(number)) or number.strip()
    return plain.lstrip("0") or plain[:1]


def marker_key(number: str) -> str:
    """A marker's number, without case, spacing, punctuation or leading zeros: `M-001` is `m1`.

    Punctuation between two digits still parts them, since `BJ1-11` and `BJ11-1` are two markers.
    """
    unspaced = "".join(number.split())
    parts = re.findall(r"[0-9]+|[^0-9 ]+", " ".join(words(unspaced)))
    plain = " ".join(part.lstrip("0") or "0" for part in parts)
    return re.sub(r"(?<![0-9]) | (?![0-9])", "", plain) or unspaced
