"""JSON, for programs: figures are decimal text, and one that is blank or incomplete is null."""

from collections.abc import Callable, Iterator, Sequence
from datetime import tzinfo
from itertools import chain, islice
from typing import IO, Any, NotRequired, TypedDict

from msgspec import defstruct
from msgspec.json import Encoder, encode

from audit.formats.cells import HUNDREDTHS, Convert, converter, exact
from audit.formats.heading import Heading
from audit.reports.sheet import INCOMPLETE, Sheet
from payouts import money

BATCH = 500


class ChartSeries(TypedDict):
    name: str
    values: list[str | int | None]


class ChartBand(TypedDict):
    """Shaded behind a chart's lines."""

    name: str
    low: list[str | int]
    high: list[str | int]


class ChartView(TypedDict):
    """`kind` is bar or line. `unit` is a column's kind, and says whether values are decimal text or whole numbers."""

    kind: str
    title: str
    unit: str
    labels: Sequence[str]
    series: list[ChartSeries]
    band: NotRequired[ChartBand]


def write(sheet: Sheet, heading: Heading, out: IO[bytes]) -> None:
    """One row to a line."""
    out.write(b'{"title":%b,\n"rows":[' % encode(sheet.title))
    keys = [column.key for column in sheet.columns]
    encoder = Encoder()
    shape = defstruct("Row", keys, gc=False)
    for index, columns in enumerate(_by_column(sheet, heading.zone)):
        out.write(b",\n" if index else b"\n")
        lines = encoder.encode_lines(map(shape, *columns))
        out.write(lines.removesuffix(b"\n").replace(b"\n", b",\n"))
    out.write(b'\n],\n"total":%b,\n"notes":%b}\n' % (encode(total(sheet, heading.zone)), encode(sheet.notes)))


def rows(sheet: Sheet, zone: tzinfo) -> Iterator[dict[str, Any]]:
    keys = [column.key for column in sheet.columns]
    for columns in _by_column(sheet, zone):
        yield from (dict(zip(keys, cells, strict=True)) for cells in zip(*columns, strict=True))


def _by_column(sheet: Sheet, zone: tzinfo) -> Iterator[list[list[Any]]]:
    """Each batch of rows as its columns' cells, so that a value is converted once for all its rows."""
    ways = exact(zone)
    rows = iter(sheet.rows)
    keys = [column.key for column in sheet.columns]
    steps = [ways.get(column.kind) for column in sheet.columns]
    while batch := list(islice(rows, BATCH)):
        cells = list(chain.from_iterable(map(row.get, keys) for row in batch))
        yield [_cells(cells[place :: len(keys)], convert) for place, convert in enumerate(steps)]


def _cells(values: Sequence[Any], convert: Convert | None) -> list[Any]:
    if not convert:
        return [None if value is INCOMPLETE else value for value in values]
    texts = {value: convert(value) for value in set(values) - {None, INCOMPLETE}}
    return list(map(texts.get, values))


def total(sheet: Sheet, zone: tzinfo) -> dict[str, Any]:
    """Beside the columns' totals, it may have counts of its own."""
    summed = [column for column in sheet.columns if column.key in sheet.total]
    cells = converter(summed, exact(zone), flat=False)(sheet.total)
    return {**sheet.total, **{column.key: cell for column, cell in zip(summed, cells, strict=True)}}


def chart(sheet: Sheet) -> ChartView | None:
    drawn = sheet.chart
    if not drawn:
        return None
    text: Callable[[int], str | int] = money.text if drawn.unit in HUNDREDTHS else int
    series: list[ChartSeries] = [
        {"name": series.name, "values": [None if value is None else text(value) for value in series.values]}
        for series in drawn.series
    ]
    shown: ChartView = {
        "kind": drawn.kind,
        "title": drawn.title,
        "unit": drawn.unit,
        "labels": drawn.labels,
        "series": series,
    }
    if band := drawn.band:
        shown["band"] = {"name": band.name, "low": list(map(text, band.low)), "high": list(map(text, band.high))}
    return shown
