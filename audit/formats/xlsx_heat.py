"""A workbook's sheet of heat maps, in which each place is still a number."""

from collections.abc import Sequence
from typing import Any

from audit.formats.shades import INKS, shades_of
from audit.reports.heat import HeatMap

LEGEND_COLUMNS = 5


def add_heat_maps(book: Any, maps: Sequence[HeatMap]) -> None:
    page = book.add_worksheet("Heat maps")
    page.set_landscape()
    page.fit_to_pages(1, 0)
    page.freeze_panes(0, 1)
    page.set_column(0, 0, 16)
    line = 0
    for heat in maps:
        line = _write_map(book, page, heat, line) + 1


def _write_map(book: Any, page: Any, heat: HeatMap, line: int) -> int:
    """Returns the line after it."""
    bold = book.add_format({"bold": True})
    centred = book.add_format({"bold": True, "align": "center"})
    steps = [
        book.add_format({"bg_color": shade, "font_color": ink, "num_format": "#,##0.00", "align": "center"})
        for shade, ink in zip(shades_of(heat.scale), INKS, strict=True)
    ]
    page.write_string(line, 0, heat.title, bold)
    for spot in heat.scale.legend():
        column = 1 + spot.step * (LEGEND_COLUMNS + 1)
        page.write_blank(line + 1, column, None, steps[spot.step])
        page.write_string(line + 1, column + 1, spot.text)
    page.write_string(line + 2, 0, "Hour", bold)
    for column, name in enumerate(heat.across, 1):
        page.write_string(line + 2, column, f"{name}:00", centred)
    line += 3
    for name in heat.down:
        page.write_string(line, 0, name)
        for column, hour in enumerate(heat.across, 1):
            value = heat.values.get((name, hour))
            if value is not None:
                page.write_number(line, column, value / 100, steps[heat.scale.spot(value).step])
        line += 1
    return line
