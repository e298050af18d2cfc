"""Arabic's joined letters, and the order in which a line with Arabic or Hebrew in it is drawn.

reportlab's own ordering needs `rlbidi`, which is not published as a wheel.
"""

import re

from arabic_reshaper import ArabicReshaper
from bidi.algorithm import get_display

_ARABIC = ArabicReshaper({"delete_harakat": False, "ARABIC LIGATURE ALLAH": False})  # the typeface has only lam-alef
_LETTER = "[\u0590-\u06ff\ufb1d-\ufdff\ufe70-\ufefc]"
_BETWEEN = "[ 0-9'\"’.,/-]"
_ASIDE = rf" ?\({_BETWEEN}*(?:{_LETTER}{_BETWEEN}*)+\)"
_STRETCH = re.compile(rf"{_LETTER}(?:{_BETWEEN}*{_LETTER}|{_ASIDE})*")
_BEGINS_SO = re.compile(rf"[\W\d]*+{_LETTER}")


def joined(text: str) -> str:
    """Each Arabic letter in the form that its neighbours give it."""
    shaped: str = _ARABIC.reshape(text)
    return shaped


def reads_from_the_right(text: str) -> bool:
    """If it begins so. But an English sentence may begin with a Hebrew name: it has small letters, as no code has."""
    return bool(_BEGINS_SO.match(text)) and not re.search("[a-z]", text)


def as_drawn(line: str, *, from_the_right: bool) -> str:
    """A page is drawn from the left. In an English line a name is turned round, and the figures beside it stay put."""
    if from_the_right:
        return _turned(line)
    return _STRETCH.sub(lambda stretch: _turned(stretch[0]), line)


def _turned(text: str) -> str:
    turned: str = get_display(text, base_dir="R")
    return turned
