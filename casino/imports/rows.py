"""Reads a file as someone saved it into rows of values and a fault for each bad one."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from casino.imports import amounts, dates, headings
from casino.imports.cells import Ambiguous, only, text, tidy
from casino.imports.headings import IGNORE, Column, Header, Local
from casino.imports.preview import FileColumn, Preview
from casino.imports.sheets import Unreadable, sheets
from casino.imports.workbooks import MOST_LINES
from payouts import Invalid
from payouts.errors import quote

NUMBERS = (Local.AMOUNT, Local.COUNT)
TOTAL = re.compile(r"((grand |sub-? ?)?totals?|sum|summe|gesamt)( .*|:.*)?|\S+ (sub-?)?total", re.IGNORECASE)
COUNTED = r"(rows?|records?|members|players|patrons|persons|people|employees)\b"
BARE_TOTAL = re.compile(rf"((grand |sub-? ?)?totals?)( ?:.*| \(?[0-9].*| (number of )?{COUNTED}.*)?", re.IGNORECASE)
NOTE = re.compile(
    rf"[#*] .*|(notes?|source|count):.*|(page [0-9]|\(?[0-9,]+ {COUNTED}|(generated|printed|exported|end of)\b).*",
    re.IGNORECASE,
)
SCALED = re.compile(r"\bin (thousands|millions)\b|[($€£][ ']?000'?s?\b", re.IGNORECASE)
RULE = re.compile("[-=_]+|```.*")


class Place(NamedTuple):
    sheet: str  # empty unless several are read
    line: int

    def __str__(self) -> str:
        return f"sheet {self.sheet}, line {self.line}" if self.sheet else f"line {self.line}"


class Row(NamedTuple):
    place: Place
    values: dict[str, Any]  # an empty cell has no key, unless its column says what it stands for


class Fault(NamedTuple):
    place: Place
    cause: str
    flag: str = ""  # the choice that would settle it


@dataclass(frozen=True)
class Conventions:
    """What the person says of the file, where it does not show for itself."""

    dates: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # by heading: a `Column`'s name, or `IGNORE`


@dataclass
class Contents:
    rows: list[Row] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    skipped: list[Place] = field(default_factory=list)  # totals and notes
    preview: list[FileColumn] = field(default_factory=list)
    titles: dict[str, str] = field(default_factory=dict)  # by a place's sheet: its name and the text above its headings
    unread_cells: dict[Place, list[object]] = field(default_factory=dict)  # of money: they may tell two like sums apart
    unread_sheets: list[str] = field(default_factory=list)
    code_page: str = ""  # the encoding of a text that is not Unicode


def read(raw: bytes, columns: Sequence[Column], conventions: Conventions, most_rows: int) -> Contents:
    """Raises `Invalid` if the file as a whole cannot be read, and `Unclear` if its columns need naming first."""
    _require_known(conventions.columns, columns)
    every_sheet = sheets(raw, conventions.encoding)
    headers = headings.find(every_sheet, columns, conventions.columns)
    if not headers or not headers[0].cells:
        raise Invalid(f"No headings were found in the first {headings.SEARCHED_LINES} lines.")
    contents = Contents(code_page=headers[0].sheet.code_page)
    read_sheets = {header.sheet.name for header in headers}
    contents.unread_sheets = [sheet.name for sheet in every_sheet if sheet.name not in read_sheets]
    preview = Preview(headers)
    written: list[Row] = []
    for header in headers:
        _require_whole_amounts(header, columns)
        sheet = header.sheet.name if len(headers) > 1 else ""
        contents.titles[sheet] = f"{header.sheet.name} {header.title}"
        for row in _written_rows(header, sheet, columns, contents, preview.columns_of(header)):
            written.append(row)
            if len(written) > most_rows:
                raise Invalid(f"The file has more than {most_rows:,} rows. Split it.")
    preview.require_clear(columns, conventions.columns)
    contents.preview = preview.columns
    if not written and not contents.faults:
        raise Invalid("The file has headings, but no rows under them.")
    conversions = _conversions(columns, written, conventions, in_commas=headers[0].sheet.delimiter == ",")
    _convert(written, columns, conversions, contents)
    return contents


def _require_known(chosen: Mapping[str, str], columns: Sequence[Column]) -> None:
    names = [*(column.name for column in columns), IGNORE]
    for name in chosen.values():
        if name not in names:
            raise Invalid(f"A column cannot be {quote(name)} in this kind of file. Choose from {', '.join(names)}.")


def _require_whole_amounts(header: Header, columns: Sequence[Column]) -> None:
    if SCALED.search(header.title) and any(column.read is Local.AMOUNT for column in columns):
        raise Invalid("The title says that the amounts are in thousands or millions. Give them in full, without it.")


def _convert(
    written: Sequence[Row],
    columns: Sequence[Column],
    conversions: Mapping[str, Callable[[object], object]],
    contents: Contents,
) -> None:
    asked: set[str] = set()
    for row in written:
        values = {}
        causes = []
        ambiguous = False
        for column in columns:
            cell = row.values.get(column.name)
            try:
                if cell is not None:
                    values[column.name] = conversions[column.name](cell)
                elif column.blank is not None:
                    values[column.name] = column.blank
                elif column.needed_beside(row.values):
                    raise Invalid("It is empty.")
            except Ambiguous as doubt:
                ambiguous = True
                if doubt.flag not in asked:  # one answer settles them all
                    asked.add(doubt.flag)
                    contents.faults.append(Fault(row.place, f"{column.name}: {doubt.message}", doubt.flag))
            except Invalid as error:
                causes.append(f"{column.name}: {error.message}")
        if causes and row is written[-1] and _sums(row, values, contents.rows, columns):
            contents.skipped.append(row.place)
        elif causes:
            contents.faults.append(Fault(row.place, " ".join(causes)))
        elif not ambiguous:
            contents.rows.append(Row(row.place, values))


def _written_rows(
    header: Header, sheet: str, columns: Sequence[Column], contents: Contents, shown: Sequence[FileColumn]
) -> Iterator[Row]:
    """The cells also go to their columns in `shown`."""
    places = header.places
    lists = [column.name for column in columns if column.several and column.name in places]
    nothing = {column.name: ("", *column.nothing) for column in columns}
    titles = [tidy(cell) for cell in header.cells]
    width = max(at for at, title in enumerate(titles) if title != "" or at in header.meanings) + 1
    of_money = any(column.read is Local.AMOUNT for column in columns)
    # Among names, only a plain "Total" is a total: a player may be called Sum Lee.
    total = TOTAL if of_money else BARE_TOTAL
    unread = [at for at, column in enumerate(shown) if column.unread]
    for line, raw in header.sheet.lines:
        if line > MOST_LINES:
            raise Invalid(f"The file has more than {MOST_LINES:,} lines. Split it.")
        place = Place(sheet, line)
        cells = [tidy(cell) for cell in raw]
        filled = [cell for cell in cells if cell != ""]
        if cells[:width] == titles[:width] or all(isinstance(cell, str) and RULE.fullmatch(cell) for cell in filled):
            continue
        if isinstance(filled[0], Unreadable):
            contents.faults.append(Fault(place, filled[0].reason))
        elif _is_total(filled, total) or (len(filled) == 1 and NOTE.fullmatch(str(filled[0]))):
            contents.skipped.append(place)
        elif header.sheet.delimiter and any(cells[width:]):
            cause = f"It has more cells than there are headings. Put quotes around any with {header.sheet.delimiter!r}."
            contents.faults.append(Fault(place, cause))
        else:
            for column, cell in zip(shown, cells, strict=False):
                if cell != "":
                    column.cells.append(cell)
            if of_money and unread:
                contents.unread_cells[place] = [cells[at] for at in unread if at < len(cells) and cells[at] != ""]
            named = {name: cells[at] for name, at in places.items() if at < len(cells)}
            for name in lists:
                theirs = [cell for at, cell in enumerate(raw) if header.meanings.get(at) == name]
                named[name] = _as_one_list(theirs, nothing[name])
            yield Row(place, {name: cell for name, cell in named.items() if str(cell).lower() not in nothing[name]})


def _as_one_list(cells: Sequence[object], nothing: Sequence[str]) -> object:
    """A list may be spread over columns, and over a cell's lines. A date stays one, to be refused."""
    items: list[str] = []
    for cell in cells:
        if isinstance(cell, date):
            return cell
        lines = cell.splitlines() if isinstance(cell, str) else [text(cell)]
        items += [str(tidy(line)) for line in lines]
    return ";".join(item for item in items if item.lower() not in nothing)


def _is_total(filled: Sequence[object], total: re.Pattern[str]) -> bool:
    """Its label comes first, or after the one day or table that it sums, and only numbers follow."""
    leading = filled[:2] if total is TOTAL else filled[:1]
    for at, cell in enumerate(leading):
        if isinstance(cell, str) and total.fullmatch(cell):
            return all(amounts.readings(str(rest).removesuffix("%")) for rest in filled[at + 1 :])
    return False


def _sums(last: Row, values: dict[str, Any], above: Sequence[Row], columns: Sequence[Column]) -> bool:
    """Whether the last row is a total without a label: only amounts and counts, each the sum of its column."""
    numbers = {column.name for column in columns if column.read in NUMBERS}
    if not (last.values and last.values.keys() <= numbers):
        return False
    return all(values.get(name) == sum(row.values.get(name, 0) for row in above) for name in last.values)


def _conversions(
    columns: Sequence[Column], rows: Sequence[Row], given: Conventions, *, in_commas: bool
) -> dict[str, Callable[[object], object]]:
    """By column, what turns a cell into a value. An amount or a date is read as the rest of its column shows."""
    local = [column.name for column in columns if isinstance(column.read, Local)]
    cells = {name: {row.values.get(name) for row in rows} for name in local}
    numbers = [column.name for column in columns if column.read in NUMBERS]
    _require_one_currency(cell for name in numbers for cell in cells[name])
    marks = {name: _shown(amounts.shows, cells[name]) for name in numbers}
    orders = {name: _shown(dates.shows, cells[name]) for name in local if name not in numbers}
    conversions: dict[str, Callable[[object], object]] = {}
    for column in columns:
        if column.read in NUMBERS:
            shown = marks[column.name] or set().union(*marks.values())
            read_number = amounts.read_count if column.read is Local.COUNT else amounts.read
            conversions[column.name] = partial(read_number, mark=given.decimal or only(shown), in_commas=in_commas)
        elif isinstance(column.read, Local):
            shown = orders[column.name] or set().union(*orders.values())
            read_date = dates.read_birth if column.read is Local.BIRTH_DATE else dates.read
            conversions[column.name] = partial(read_date, order=given.dates or only(shown))
        else:
            conversions[column.name] = column.read
    return conversions


def _shown(shows: Callable[[object], str | None], cells: Iterable[object]) -> set[str]:
    return {way for way in map(shows, cells) if way}


def _require_one_currency(cells: Iterable[object]) -> None:
    """A code may stand beside a symbol, as USD beside $, and US$ is $."""
    signs = sorted(_shown(amounts.currency, cells))
    codes = {sign for sign in signs if sign.isalpha()}
    symbols = {sign[-1] for sign in signs if not sign.isalpha()}
    if len(codes) > 1 or len(symbols) > 1:
        raise Invalid(f"The amounts are in more than one currency: {', '.join(signs)}.")
