"""JSON, for programs: figures are decimal text, and one that is blank or incomplete is null."""

from collections.abc import Iterator
from datetime import tzinfo
from typing import IO, Any

from msgspec.json import encode

from audit.formats.cells import HUNDREDTHS, converter, exact
from audit.formats.heading import Heading
from audit.reports.sheet import Sheet
from payouts import money


def write(sheet: Sheet, heading: Heading, out: IO[bytes]) -> None:
    """One row to a line."""
    out.write(b'{"title":%b,\n"rows":[' % encode(sheet.title))
    for index, row in enumerate(rows(sheet, heading.zone)):
        out.write((b",\n" if index else b"\n") + encode(row))
    out.write(b'\n],\n"total":%b,\n"notes":%b}\n' % (encode(total(sheet, heading.zone)), encode(sheet.notes)))


def rows(sheet: Sheet, zone: tzinfo) -> Iterator[dict[str, Any]]:
    keys, cells = [column.key for column in sheet.columns], converter(sheet.columns, exact(zone), flat=False)
    return (dict(zip(keys, cells(row), strict=True)) for row in sheet.rows)


def total(sheet: Sheet, zone: tzinfo) -> dict[str, Any]:
    """Beside the columns' totals, it may have counts of its own."""
    summed = [column for column in sheet.columns if column.key in sheet.total]
    cells = converter(summed, exact(zone), flat=False)(sheet.total)
    return {**sheet.total, **{column.key: cell for column, cell in zip(summed, cells, strict=True)}}


def chart(sheet: Sheet) -> dict[str, Any] | None:
    if not (drawn := sheet.chart):
        return None
    text = money.text if drawn.unit in HUNDREDTHS else int
    series = [
        {"name": series.name, "values": [None if value is None else text(value) for value in series.values]}
        for series in drawn.series
    ]
    shown: dict[str, Any] = {
        "kind": drawn.kind,
        "title": drawn.title,
        "unit": drawn.unit,
        "labels": drawn.labels,
        "series": series,
    }
    if band := drawn.band:
        shown["band"] = {"name": band.name, "low": list(map(text, band.low)), "high": list(map(text, band.high))}
    return shown
