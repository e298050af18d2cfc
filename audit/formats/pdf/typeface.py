"""Text in any alphabet: made printable, measured, wrapped and drawn."""

import re
import unicodedata
from functools import lru_cache

from reportlab.lib.colors import HexColor
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from audit.formats.pdf.faces import BOLD as BOLD
from audit.formats.pdf.faces import PLAIN as PLAIN
from audit.formats.pdf.faces import can_draw, needs_one_font, pieces
from audit.formats.pdf.right_to_left import as_drawn, joined, reads_from_the_right

INK = HexColor("#111418")
FAINT = HexColor("#555c66")
RULE = HexColor("#aab1ba")
BAND = HexColor("#f1f3f5")

_UNSEEN = re.compile("[\u061c\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]")
"""Marks of direction, of joining and of a character's variant."""


@lru_cache(maxsize=20_000)
def printable(text: str) -> str:
    """A character that no font has is given by its number, so that two names never print alike."""
    if text.isascii() and text.isprintable():
        return text
    seen = _UNSEEN.sub("", joined(unicodedata.normalize("NFC", text)))
    return "".join(char if char.isspace() or can_draw(char) else f"[U+{ord(char):04X}]" for char in seen)


@lru_cache(maxsize=20_000)
def width(text: str, font: str = PLAIN) -> float:
    """In ems."""
    if needs_one_font(text):
        return stringWidth(text, font, 1)
    return sum(stringWidth(piece, name, 1) for name, piece in pieces(text, font))


def draw_line(canvas: Canvas, x: float, y: float, line: str, font: str, size: float) -> None:
    """One that `wrap` gave. The canvas has that font and size, and is left with them."""
    if needs_one_font(line):
        canvas.drawString(x, y, line)
        return
    for name, piece in pieces(line, font):
        canvas.setFont(name, size)
        canvas.drawString(x, y, piece)
        x += stringWidth(piece, name, size)
    canvas.setFont(font, size)


def cut_short(text: str, room: float) -> str:
    """One line of at most `room` ems, ready to draw."""
    line = printable(" ".join(text.split()))
    from_the_right = reads_from_the_right(line)
    if width(line) > room:
        fits = next(length for length in range(1, len(line) + 1) if width(f"{line[:length]}…") > room) - 1
        line = f"{line[:fits].rstrip()}…"
    return as_drawn(line, from_the_right=from_the_right)


def wrap(text: str, room: float, font: str = PLAIN) -> list[str]:
    """Lines of at most `room` ems, ready to draw. A word that is longer is broken."""
    from_the_right = reads_from_the_right(text)
    if text.isprintable() and width(text, font) <= room:
        return [as_drawn(text, from_the_right=from_the_right)]
    lines = []
    for paragraph in text.splitlines():
        line = ""
        for word in paragraph.split():
            if line and width(f"{line} {word}", font) <= room:
                line = f"{line} {word}"
                continue
            if line:
                lines.append(line)
            line = word
            while len(line) > 1 and width(line, font) > room:
                fits = next(n for n in range(2, len(line) + 1) if width(line[:n], font) > room) - 1
                lines.append(line[:fits])
                line = line[fits:]
        lines.append(line)
    return [as_drawn(line, from_the_right=from_the_right) for line in lines] or [""]
