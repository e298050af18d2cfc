"""Lays a sheet's rows out to a page's width: which columns, how wide, and in what size of type."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import tzinfo

from audit.formats.cells import HUNDREDTHS, Convert, as_read, converter
from audit.formats.pdf.typeface import BOLD, PLAIN, printable, width, wrap
from audit.reports.sheet import INCOMPLETE, Column, Kind, Row, Sheet, as_people_read

LARGEST = 8.5
"""The size of type, in points, where there is room for it."""
GUTTER = 1.0
"""Between columns, in ems, like the widths below."""
NARROWEST_TEXT = 9.0
FIGURES = (*HUNDREDTHS, Kind.INTEGER)
REMARKS = Column("remarks", "Remarks")

Cells = list[list[str]]
"""A row, as each cell's lines."""


@dataclass(frozen=True)
class Grid:
    size: float
    widths: Sequence[float]  # in points, with the gutter
    to_the_right: Sequence[bool]
    header: Cells
    rows: Sequence[Cells]
    total: Cells | None
    notes: Sequence[str]


def lay_out(sheet: Sheet, zone: tzinfo, room: float) -> Grid:
    """Figures are never wrapped: text is, and then the type shrinks. Flags become words in one last column."""
    given = list(sheet.rows)
    telling = sheet.telling_columns(given)
    flags = [column for column in telling if column.kind == Kind.FLAG]
    columns = [column for column in telling if column not in flags] + [REMARKS]
    ways: dict[Kind, Convert] = {**as_read(zone), Kind.TEXT: printable}
    convert = converter(columns, ways, blank="", gap=INCOMPLETE.value, counts=sheet.counts)

    def texts(row: Row) -> list[str]:
        row = as_people_read(row, columns)
        return convert({**row, REMARKS.key: ", ".join(flag.label.lower() for flag in flags if row.get(flag.key))})

    rows = list(map(texts, given))
    total = texts(sheet.total)
    totals = [["Total", *total[1:]]] if rows and any(total) else []
    if not any(row[-1] for row in (*rows, *totals)):
        columns.pop()
    spans = [_span(column, {row[n] for row in rows}, {row[n] for row in totals}) for n, column in enumerate(columns)]
    size = min(LARGEST, room / sum(least + GUTTER for least, _ in spans))
    ems = _share(spans, room / size - GUTTER * len(spans))

    def wrapped(row: Sequence[str], font: str = PLAIN) -> Cells:
        return [wrap(text, em + 1e-6, font) for text, em in zip(row, ems, strict=False)]

    return Grid(
        size=size,
        widths=[(em + GUTTER) * size for em in ems],
        to_the_right=[column.kind in FIGURES for column in columns],
        header=wrapped([column.label for column in columns], BOLD),
        rows=list(map(wrapped, rows)),
        total=wrapped(totals[0], BOLD) if totals else None,
        notes=sheet.notes_beside(telling),
    )


def _span(column: Column, texts: set[str], totals: set[str]) -> tuple[float, float]:
    """The least that a column can do with, and the most that it could use."""
    content = max([*map(width, texts), *(width(text, BOLD) for text in totals)], default=0)
    word = max(width(word, BOLD) for word in column.label.split())
    least = min(content, NARROWEST_TEXT) if column.kind in (Kind.TEXT, Kind.DATA) else content
    return max(least, word), max(content, word, min(width(column.label, BOLD), NARROWEST_TEXT / 2))


def _share(spans: Sequence[tuple[float, float]], room: float) -> list[float]:
    """Spare room goes first to the columns that need little more, so that names stay on one line."""
    ems = [least for least, _ in spans]
    wanted = [most - least for least, most in spans]
    spare = room - sum(ems)
    for turn, index in enumerate(sorted(range(len(spans)), key=wanted.__getitem__)):
        more = min(wanted[index], spare / (len(spans) - turn))
        ems[index] += more
        spare -= more
    return [em + spare / len(ems) for em in ems]
