"""A report's heat map."""

from reportlab.graphics.shapes import Drawing, Rect, String
from reportlab.lib.colors import Color, HexColor

from audit.formats.pdf.typeface import BOLD, FAINT, INK, PLAIN, width
from audit.formats.shades import INKS, shades_of
from audit.reports.heat import HeatMap

SIZE = 7
LINE = 13
TITLE = 16


def strips(heat: HeatMap, room: float) -> list[Drawing]:
    """From top to bottom. A page may end between any two."""
    left = SIZE * max(map(width, heat.down)) + 8
    each = (room - left) / len(heat.across)
    centres = [left + each * (index + 0.5) for index in range(len(heat.across))]
    shades = [HexColor(shade) for shade in shades_of(heat.scale)]
    drawn = [_heading(heat, shades, room, centres)]
    for name, spots in heat.rows():
        strip = Drawing(room, LINE, initialFontName=PLAIN)
        strip.add(String(0, 4, name, fontName=PLAIN, fontSize=SIZE, fillColor=FAINT))
        for x, spot in zip(centres, spots, strict=True):
            if spot:
                strip.add(_patch(shades[spot.step], x - each / 2, 0, each - 1, LINE - 1))
                size = min(SIZE, (each - 3) / width(spot.text))
                ink = HexColor(INKS[spot.step])
                strip.add(String(x, 4, spot.text, fontName=PLAIN, fontSize=size, fillColor=ink, textAnchor="middle"))
        drawn.append(strip)
    return drawn


def _heading(heat: HeatMap, shades: list[Color], room: float, centres: list[float]) -> Drawing:
    heading = Drawing(room, TITLE + LINE, initialFontName=PLAIN)
    heading.add(String(0, LINE + 2, heat.title, fontName=BOLD, fontSize=9, fillColor=INK))
    x = 9 * width(heat.title, BOLD) + 20
    for spot in heat.scale.legend():
        heading.add(_patch(shades[spot.step], x, LINE + 1, 8, 8))
        heading.add(String(x + 11, LINE + 2, spot.text, fontName=PLAIN, fontSize=SIZE, fillColor=FAINT))
        x += SIZE * width(spot.text) + 24
    for x, name in zip(centres, heat.across, strict=True):
        heading.add(String(x, 3, name, fontName=PLAIN, fontSize=SIZE, fillColor=FAINT, textAnchor="middle"))
    return heading


def _patch(shade: Color, x: float, y: float, wide: float, high: float) -> Rect:
    patch = Rect(x, y, wide, high)
    patch.fillColor = shade
    patch.strokeColor = None
    return patch
