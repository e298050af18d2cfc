"""A PDF in which every page says whose it is, what it covers, who made it and on which seal it rests."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from itertools import cycle
from threading import Lock
from typing import IO

from reportlab.graphics.shapes import Drawing
from reportlab.lib.pagesizes import A4, landscape
from reportlab.pdfgen.canvas import Canvas

from audit.formats.heading import Heading
from audit.formats.pdf import chart, heat
from audit.formats.pdf.grid import GUTTER, Cells, Grid, lay_out
from audit.formats.pdf.typeface import BAND, BOLD, FAINT, INK, PLAIN, RULE, draw_line, printable, wrap
from audit.reports.sheet import Headline, Sheet
from payouts import Invalid
from tables.wording import prose

MOST_ROWS = 40_000
"""Over a thousand pages, and enough for a year's master game sheet of a hundred tables."""

WIDTH, HEIGHT = landscape(A4)
MARGIN = 36
ROOM = WIDTH - 2 * MARGIN
BOTTOM = MARGIN + 14
SMALL = 7.5
HEADLINES = 46  # the height of a row of them
HEADLINES_TO_A_ROW = 3
LEADING = 1.25  # in ems
PADDING = 0.55  # in ems

Part = Callable[[Canvas, float], None]
"""Draws itself, given the height of its top."""


class _Style(Enum):
    HEADER = auto()
    PLAIN = auto()
    BANDED = auto()
    TOTAL = auto()


_turn = Lock()  # reportlab cuts each file's subset from a font object that all threads share


def write(sheet: Sheet, heading: Heading, out: IO[bytes]) -> None:
    if sheet.count > MOST_ROWS:
        raise Invalid(
            f"This report has {sheet.count:,} rows, and a PDF takes {MOST_ROWS:,}."
            " Ask for fewer days or one table, or use CSV or XLSX."
        )
    grid = lay_out(sheet, heading.zone, ROOM)
    masthead = _Masthead(sheet.title, heading)
    pages = _Pages(masthead.bottom)
    for first in range(0, len(sheet.headlines), HEADLINES_TO_A_ROW):
        pages.add(HEADLINES, partial(_draw_headlines, sheet.headlines[first : first + HEADLINES_TO_A_ROW]))
    with _turn:
        drawing = chart.draw(sheet.chart, ROOM) if sheet.chart else None
        if drawing:
            pages.add(chart.HEIGHT + 6, lambda canvas, y: drawing.drawOn(canvas, MARGIN, y - chart.HEIGHT))
        for heat_map in sheet.heat:
            for strip in heat.strips(heat_map, ROOM):
                pages.add(strip.height, partial(_draw_strip, strip))
            pages.y -= 8
        _add_table(pages, grid)
        pages.y -= 8
        notes = grid.notes if grid.rows else ["There is nothing to report.", *grid.notes]
        for note in map(prose, notes):
            for line in wrap(printable(note), ROOM / SMALL):
                pages.add(SMALL * 1.4, partial(_draw_note, line))

        canvas = Canvas(out, pagesize=(WIDTH, HEIGHT), initialFontName=PLAIN, lang="en")  # type: ignore[arg-type]
        canvas.setTitle(sheet.title)
        canvas.setAuthor(heading.owner)
        canvas.setSubject(heading.covers)
        canvas.setCreator("Pitbook")
        for number, page in enumerate(pages.pages, 1):
            masthead.draw(canvas, f"Page {number} of {len(pages.pages)}")
            for part, y in page:
                part(canvas, y)
            canvas.showPage()
        canvas.save()


class _Pages:
    """Everything is placed before anything is drawn, so that each page can say how many there are."""

    def __init__(self, top: float) -> None:
        self.top = self.y = top
        self.pages: list[list[tuple[Part, float]]] = [[]]

    def fits(self, height: float) -> bool:
        return self.y - height >= BOTTOM

    def turn(self) -> None:
        self.pages.append([])
        self.y = self.top

    def add(self, height: float, part: Part) -> None:
        if not self.fits(height):
            self.turn()
        self.pages[-1].append((part, self.y))
        self.y -= height


class _Masthead:
    def __init__(self, title: str, heading: Heading) -> None:
        covers, *others, self.seal = (printable(f"{label}: {text}") for label, text in heading.lines)
        lines = [
            *((line, BOLD, 10.0) for line in wrap(printable(heading.owner), ROOM / 10, BOLD)),
            (title, BOLD, 16.0),
            *((line, PLAIN, 9.0) for line in wrap(covers, ROOM / 9)),
            *((line, PLAIN, SMALL) for line in wrap(". ".join(others) + ".", ROOM / SMALL)),
        ]
        self.lines = []
        y = HEIGHT - MARGIN + 8
        for text, font, size in lines:
            y -= size * 1.2 + 2
            self.lines.append((text, font, size, y))
        self.bottom = y - 16

    def draw(self, canvas: Canvas, page: str) -> None:
        for text, font, size, y in self.lines:
            canvas.setFont(font, size)
            canvas.setFillColor(FAINT if size == SMALL else INK)
            draw_line(canvas, MARGIN, y, text, font, size)
        _rule(canvas, self.bottom + 9, 1)
        _rule(canvas, MARGIN + 6, 0.4)
        canvas.setFont(PLAIN, SMALL)
        canvas.setFillColor(FAINT)
        canvas.drawString(MARGIN, MARGIN - 5, self.seal)
        canvas.drawRightString(WIDTH - MARGIN, MARGIN - 5, page)


def _add_table(pages: _Pages, grid: Grid) -> None:
    def height(cells: Cells) -> float:
        return (max(map(len, cells)) * LEADING + PADDING) * grid.size

    def add(cells: Cells, style: _Style) -> None:
        tall = height(cells)
        pages.add(tall, partial(_draw_row, grid, cells, style, tall))

    add(grid.header, _Style.HEADER)
    rows = list(zip(grid.rows, cycle([_Style.PLAIN, _Style.BANDED])))
    if grid.total:
        rows.append((grid.total, _Style.TOTAL))
    for cells, style in rows:
        while not pages.fits(height(cells)):
            # Only a very tall row is divided between pages.
            lines = int(((pages.y - BOTTOM) / grid.size - PADDING) / LEADING - 1e-6)
            if height(cells) > (pages.top - BOTTOM) / 2 and lines > 0:
                add([cell[:lines] for cell in cells], style)
                cells = [cell[lines:] for cell in cells]
            pages.turn()
            add(grid.header, _Style.HEADER)
        add(cells, style)


def _draw_row(grid: Grid, cells: Cells, style: _Style, height: float, canvas: Canvas, top: float) -> None:
    if style is _Style.BANDED:
        canvas.setFillColor(BAND)
        canvas.rect(MARGIN, top - height, ROOM, height, stroke=0, fill=1)
    elif style is _Style.HEADER:
        _rule(canvas, top - height, 0.7)
    elif style is _Style.TOTAL:
        _rule(canvas, top, 0.7)
    font = BOLD if style in (_Style.HEADER, _Style.TOTAL) else PLAIN
    canvas.setFont(font, grid.size)
    canvas.setFillColor(INK)
    left = float(MARGIN)
    inset = GUTTER * grid.size / 2
    tallest = max(map(len, cells))
    for lines, room, right in zip(cells, grid.widths, grid.to_the_right, strict=True):
        skipped = tallest - len(lines) if style is _Style.HEADER else 0  # headings sit on their rule
        for index, line in enumerate(lines, skipped):
            y = top - (PADDING / 2 + index * LEADING + 0.97) * grid.size
            if line and right:
                canvas.drawRightString(left + room - inset, y, line)
            elif line:
                draw_line(canvas, left + inset, y, line, font, grid.size)
        left += room


def _draw_headlines(headlines: Sequence[Headline], canvas: Canvas, top: float) -> None:
    for place, headline in enumerate(headlines):
        x = MARGIN + ROOM * place / HEADLINES_TO_A_ROW
        canvas.setFont(PLAIN, SMALL)
        canvas.setFillColor(FAINT)
        canvas.drawString(x, top - 5, headline.label)
        canvas.drawString(x, top - 32, headline.beside)
        canvas.setFont(BOLD, 14)
        canvas.setFillColor(INK)
        canvas.drawString(x, top - 21, headline.figure)


def _draw_strip(strip: Drawing, canvas: Canvas, top: float) -> None:
    strip.drawOn(canvas, MARGIN, top - strip.height)


def _draw_note(line: str, canvas: Canvas, top: float) -> None:
    canvas.setFont(PLAIN, SMALL)
    canvas.setFillColor(FAINT)
    draw_line(canvas, MARGIN, top - SMALL, line, PLAIN, SMALL)


def _rule(canvas: Canvas, y: float, weight: float) -> None:
    canvas.setStrokeColor(INK if weight > 0.5 else RULE)
    canvas.setLineWidth(weight)
    canvas.line(MARGIN, y, WIDTH - MARGIN, y)
