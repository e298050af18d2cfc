"""A workbook with real numbers and dates, a frozen header, a total, and a sheet that says what it is."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import cache
from itertools import chain, count, islice
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import IO, Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from audit.formats.cells import HUNDREDTHS, converter
from audit.formats.heading import Heading
from audit.formats.xlsx_heat import add_heat_maps
from audit.reports.sheet import INCOMPLETE, Column, Kind, Sheet
from payouts import Invalid
from tables import wall_clock

ROWS_TO_A_SHEET = 1_048_574
"""Excel's limit, less the header and the total."""
LONGEST_TEXT = 32_767
SAMPLE = 200
"""The rows that the columns' widths are taken from."""

NUMBER_FORMATS = {
    Kind.INTEGER: "0",
    Kind.MONEY: "#,##0.00",
    Kind.PERCENT: "0.00",
    Kind.DECIMAL: "#,##0.00",
    Kind.DATE: "yyyy-mm-dd",
    Kind.TIME: "yyyy-mm-dd hh:mm:ss",
}
WIDTHS = {Kind.MONEY: 14, Kind.DATE: 11, Kind.TIME: 23}
HEADER = {"bold": True, "text_wrap": True, "valign": "top", "bottom": 1, "bg_color": "#E8ECEF"}


def write(sheet: Sheet, heading: Heading, out: IO[bytes]) -> None:
    zone = heading.zone
    ways: dict[Kind, Any] = {
        **dict.fromkeys(HUNDREDTHS, lambda hundredths: hundredths / 100),  # a cell holds nothing but a double
        Kind.TIME: lambda moment: moment.astimezone(zone),
    }
    cells = converter(sheet.filed_columns, ways, gap=INCOMPLETE.value)
    summed = any(column.key in sheet.total for column in sheet.columns)
    with TemporaryDirectory() as scratch:
        draft = Path(scratch, "book.xlsx")  # if `out` failed, XlsxWriter's open zip would fail again at exit
        book = Workbook(draft, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True, "remove_timezone": True})
        book.set_properties({"title": sheet.title, "company": heading.owner, "author": heading.made_by})
        try:
            _write_rows(book, sheet.filed_columns, map(cells, sheet.rows), cells(sheet.total) if summed else None)
            if sheet.heat:
                add_heat_maps(book, sheet.heat)
            _write_about(book, sheet, heading)
        finally:
            try:
                book.close()
            except FileCreateError as error:
                raise error.args[0] from None
        with draft.open("rb") as made:
            copyfileobj(made, out)


def _write_rows(book: Any, columns: Sequence[Column], rows: Iterator[list[Any]], total: list[Any] | None) -> None:
    """What is too long for one sheet goes on to the next, and the total comes on the last."""
    styles_of = _styler(book, columns)
    sample = list(islice(rows, SAMPLE))
    ahead = sample  # read already, and not yet written
    for number in count(1):
        page = book.add_worksheet("Report" if number == 1 else f"Report {number}")
        _lay_out(book, page, columns, sample)
        line = 0
        rows = chain(ahead, rows)
        for line, row in enumerate(islice(rows, ROWS_TO_A_SHEET), 1):
            _write_row(page, line, row, styles_of(row))
        page.autofilter(0, 0, line, len(columns) - 1)
        ahead = list(islice(rows, 1))
        if not ahead:
            break
    if total:
        _write_row(page, line + 1, ["Total", *total[1:]], _styles(book, columns, bold=True, top=1))


def _styler(book: Any, columns: Sequence[Column]) -> Callable[[Sequence[Any]], list[Any]]:
    """A row's styles. A cell has no zone, so in the hour that the clocks repeat its format shows the zone's name."""
    usual = _styles(book, columns)
    times = [index for index, column in enumerate(columns) if column.kind == Kind.TIME]

    @cache
    def in_zone(name: str) -> Any:
        return book.add_format(_style(Kind.TIME) | {"num_format": f'{NUMBER_FORMATS[Kind.TIME]} "{name}"'})

    def styles_of(row: Sequence[Any]) -> list[Any]:
        styles = usual.copy()
        for index in times:
            if isinstance(row[index], datetime) and (name := wall_clock.which_pass(row[index])):
                styles[index] = in_zone(name)
        return styles

    return styles_of


def _styles(book: Any, columns: Sequence[Column], **more: Any) -> list[Any]:
    return [book.add_format(_style(column.kind) | more) for column in columns]


def _style(kind: Kind) -> dict[str, str]:
    if kind in NUMBER_FORMATS:
        return {"num_format": NUMBER_FORMATS[kind], "align": "right"}
    if kind == Kind.FLAG:
        return {}
    return {"num_format": "@"}


def _lay_out(book: Any, page: Any, columns: Sequence[Column], sample: Sequence[list[Any]]) -> None:
    page.freeze_panes(1, 1)
    page.repeat_rows(0)
    page.set_landscape()
    page.fit_to_pages(1, 0)
    for index, column in enumerate(columns):
        longest = max((len(row[index]) for row in sample if isinstance(row[index], str)), default=0)
        width = max(WIDTHS.get(column.kind, 8), min(longest, 70), min(len(column.label) + 3, 24))
        page.set_column(index, index, width + 1)
        page.write_string(0, index, column.label, book.add_format(HEADER))


def _write_row(page: Any, line: int, row: Sequence[Any], styles: Sequence[Any]) -> None:
    for index, (value, style) in enumerate(zip(row, styles, strict=True)):
        if value is None or value == "":
            continue
        if not isinstance(value, str):
            page.write(line, index, value, style)
        elif len(value) > LONGEST_TEXT:
            raise Invalid(
                f"Row {line:,} has more text than the {LONGEST_TEXT:,} characters of a cell. Use CSV or JSON."
            )
        elif value.startswith("<r>") and value.endswith("</r>"):  # which XlsxWriter would take for its own markup
            page.write_rich_string(line, index, value[:1], value[1:2], value[2:], style)
        else:
            page.write_string(line, index, value, style)


def _write_about(book: Any, sheet: Sheet, heading: Heading) -> None:
    page = book.add_worksheet("About")
    styles = [book.add_format({"bold": True, "valign": "top"}), book.add_format({"text_wrap": True, "valign": "top"})]
    page.set_column(0, 0, 10)
    page.set_column(1, 1, 120)
    lines = [("Casino", heading.owner), ("Report", sheet.title), *heading.lines, *(("Note", n) for n in sheet.notes)]
    for line, row in enumerate(lines):
        _write_row(page, line, row, styles)
