"""A page of a report's sheet as a screen shows it, with the links that lead from a figure down to its rounds."""

from calendar import monthrange
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import tzinfo
from urllib.parse import urlencode

from django.urls import reverse

from audit.formats.cells import HUNDREDTHS, as_read, converter
from audit.reports.sheet import INCOMPLETE, Column, Kind, Row, Sheet, as_people_read
from casino.templatetags.dashboard import BLANK

NUMERIC = (*HUNDREDTHS, Kind.INTEGER)
PROSE = 40
"""Text longer than this may wrap."""


@dataclass(frozen=True)
class Cell:
    text: str
    style: str
    link: str


EMPTY = Cell("", "", "")


@dataclass(frozen=True)
class Line:
    cells: list[Cell]
    flags: list[str]


class Layout:
    """A sheet's flags share one last column. Unless `every` one is wanted, it has those that tell in these rows."""

    def __init__(self, sheet: Sheet, rows: Sequence[Row], zone: tzinfo, *, every: bool) -> None:
        shown = sheet.read_columns if every else sheet.telling_columns(rows)
        self.flags = [column for column in shown if column.kind == Kind.FLAG]
        self.columns = [column for column in shown if column.kind != Kind.FLAG]
        self.notes = sheet.notes_beside(shown)
        self.headings = [_heading(column) for column in self.columns]
        self._texts = converter(self.columns, as_read(zone), blank=BLANK, gap=INCOMPLETE.value, counts=sheet.counts)

    def line(self, row: Row, links: Mapping[str, str]) -> Line:
        texts = self._texts(as_people_read(row, self.columns))
        cells = [
            Cell(text, _style(column, text), links.get(column.key, ""))
            for column, text in zip(self.columns, map(str, texts), strict=True)
        ]
        return Line(cells, [column.label for column in self.flags if row.get(column.key) is True])

    def total(self, total: Row) -> Line | None:
        """A column that has no total is left empty. None if all are such."""
        if not any(column.key in total for column in self.columns):
            return None
        line = self.line(total, {})
        cells = zip(self.columns, line.cells, strict=True)
        return Line([cell if column.key in total else EMPTY for column, cell in cells], line.flags)


def links(report: str, row: Row, filters: Mapping[str, str]) -> dict[str, str]:
    """By column: a month leads to its days, a day to its tables, a table to its rounds, a round to its replay."""
    table = row.get("table")
    day = row.get("day")
    found = {}
    if day:
        found["day"] = reverse("day", args=[day.isoformat()])
    if table and day:
        found["table"] = reverse("rounds", args=[table], query={"day": day})
    elif table:
        found["table"] = reverse("table", args=[table])
    if table and row.get("shoe"):
        found["shoe"] = reverse("rounds", args=[table], query={"shoe": row["shoe"]})
    if report == "markers":
        found["marker"] = reverse("marker", args=[row["id"]])
        found["player"] = reverse("player", args=[row["player_id"]])
    round_key = "number" if report == "rounds" else "round"
    if table and row.get(round_key):
        found[round_key] = reverse("round", args=[table, row[round_key]])
    if report in ("hold", "expected") and not day:
        for key in row.keys() & {"table", "pit", "game", "shift", "month"}:
            narrower = _month(row[key], filters) if key == "month" else {**filters, key: row[key]}
            found[key] = f"?{urlencode({**narrower, 'by': 'day'})}"
    return found


def _month(month: str, filters: Mapping[str, str]) -> dict[str, str]:
    """The filters, narrowed to the days of a month such as 2026-03."""
    year, number = map(int, month.split("-"))
    _, length = monthrange(year, number)
    first = f"{month}-01"
    last = f"{month}-{length}"
    kept = {name: text for name, text in filters.items() if name != "span"}
    return kept | {"from": max(first, kept.get("from", first)), "to": min(last, kept.get("to", last))}


def _heading(column: Column) -> Cell:
    return Cell(column.label, style="n" if column.kind in NUMERIC else "", link="")


def _style(column: Column, text: str) -> str:
    if column.kind in NUMERIC:
        return "n bad" if text.startswith("−") else "n"
    if len(text) > PROSE:
        return "prose"
    return "words" if column.kind in (Kind.TEXT, Kind.DATA) and " " in text else ""
