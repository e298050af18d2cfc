"""Which font draws which character: DejaVu Sans where it can, and Noto Sans for Chinese, Japanese and Korean."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from pathlib import Path

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

PLAIN = "DejaVuSansCondensed"
BOLD = "DejaVuSansCondensed-Bold"
CHINESE = "NotoSansSC"  # it has the traditional characters too
JAPANESE = "NotoSansJP"
KOREAN = "NotoSansKR"

_KANA = re.compile("[\u3041-\u30fa\uff66-\uff9f]")
_HANGUL = re.compile("[\uac00-\ud7a3]")
_WEIGHTS = {PLAIN: "Regular", BOLD: "Bold"}


@cache
def _characters(font: str) -> frozenset[str]:
    """It is loaded here, so a report with no East Asian name reads none of those large files."""
    folder = Path(__file__).with_name("fonts") if font in _WEIGHTS else files("rendercv_fonts") / "Noto Sans"
    loaded = TTFont(font, str(folder / f"{font}.ttf"))
    registerFont(loaded)
    return frozenset(map(chr, loaded.face.charToGlyph))


_USUAL = _characters(PLAIN) & _characters(BOLD)


def needs_one_font(text: str) -> bool:
    return _USUAL.issuperset(text)


def can_draw(character: str) -> bool:
    return _font_for(character, PLAIN, (CHINESE, JAPANESE, KOREAN)) is not None


@lru_cache(maxsize=20_000)
def pieces(text: str, font: str) -> tuple[tuple[str, str], ...]:
    """Each run of characters that one font draws, after that font's name."""
    families = _families(text)
    runs = groupby(text, lambda character: _font_for(character, font, families) or font)
    return tuple((name, "".join(run)) for name, run in runs)


def _families(text: str) -> tuple[str, ...]:
    """The three languages draw some shared characters differently, and only kana or hangul say which is meant."""
    if _KANA.search(text):
        return JAPANESE, CHINESE, KOREAN
    if _HANGUL.search(text):
        return KOREAN, CHINESE, JAPANESE
    return CHINESE, JAPANESE, KOREAN


def _font_for(character: str, usual: str, families: tuple[str, ...]) -> str | None:
    if character in _USUAL:
        return usual
    fonts = (f"{family}-{_WEIGHTS[usual]}" for family in families)
    return next((font for font in fonts if character in _characters(font)), None)
