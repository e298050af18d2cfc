"""A kind of file's columns, and the search for their headings below whatever title a sheet has."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from itertools import chain, islice

from casino.imports.amounts import CURRENCY
from casino.imports.cells import fold, tidy
from casino.imports.sheets import Sheet
from payouts import Invalid

SEARCHED_LINES = 100
IGNORE = "ignore"
"""What a person calls a column that is to be passed over."""


class Local(Enum):
    """What each country writes in its own way, so that a cell is read in the light of its column."""

    AMOUNT = "amount"
    COUNT = "count"  # of things, so that 1,250 and 1.250 are read as the amounts beside them are
    DATE = "date"
    BIRTH_DATE = "birth date"


@dataclass(frozen=True)
class Column:
    name: str
    read: Callable[[object], object] | Local
    also: tuple[str, ...] = ()  # other headings that people give it
    required: bool = False
    unless: str = ""  # a column that makes a required one unnecessary
    blank: object = None  # what an empty cell stands for. With none, a required column must be filled
    several: bool = False  # it holds a list, so a line break in a cell is a semicolon
    nothing: tuple[str, ...] = ()  # what people write, in lower case, in place of an empty cell
    not_these: tuple[str, ...] = ()  # headings that look like it, and are passed over unasked

    def needed_beside(self, others: Mapping[str, object]) -> bool:
        return self.required and self.unless not in others


@dataclass(frozen=True)
class Header:
    sheet: Sheet  # its lines are those under the headings
    cells: Sequence[object]
    meanings: dict[int, str]  # by a cell's place: its column's name, or `IGNORE`
    missing: list[str]
    title: str = ""  # the text above the headings

    @property
    def places(self) -> dict[str, int]:
        return {name: at for at, name in self.meanings.items() if name != IGNORE}

    @property
    def nearly_complete(self) -> bool:
        return len(self.missing) == 1 and len(self.places) > 3


def read_meaning(given: str) -> tuple[str, str]:
    """A heading, and the field that someone says it is."""
    heading, _, name = given.rpartition("=")
    if not heading.strip():
        raise Invalid("Write HEADING=FIELD, as in 'Member No=card'.")
    return heading.strip(), re.sub("[ -]", "_", name.strip().lower())


def key(heading: object) -> str:
    """`Gaming Day`, `gaming_day` and `GAMING DAY:` are one heading, as are `Drop` and `Drop ($)`. `Win %` is no win."""
    return fold(re.sub(rf"[(\[]({CURRENCY})[)\]]", "", str(heading)[:200]).replace("%", " percent"))


def labels(cells: Sequence[object]) -> list[str]:
    """What each column is called: its heading or, if that is blank or taken, its number, as in `column 4`."""
    found: dict[str, str] = {}
    for number, cell in enumerate(cells, 1):
        label = str(tidy(cell))[:200]
        if not label or key(label) in found:
            label = f"column {number}"
        while key(label) in found:
            label = f"{label} again"
        found[key(label)] = label
    return list(found.values())


def find(sheets: Sequence[Sheet], columns: Sequence[Column], chosen: Mapping[str, str]) -> list[Header]:
    """The header of each sheet of a workbook that has one, or of a text with its best delimiter.

    If the file lacks a heading, this is the one header that comes nearest.
    """
    nearest = sorted((_nearest(sheet, columns, chosen) for sheet in sheets), key=_likeness, reverse=True)
    complete = [header for header in nearest if not header.missing]
    if not complete:
        return nearest[:1]
    if complete[0].sheet.delimiter:
        return complete[:1]
    # A sheet that lacks only one heading was meant to be read, and must not be passed over in silence.
    return [header for header in nearest if header.nearly_complete][:1] or complete


def _likeness(header: Header) -> tuple[int, int]:
    return len(header.places), len([cell for cell in header.cells if cell != ""])


def _nearest(sheet: Sheet, columns: Sequence[Column], chosen: Mapping[str, str]) -> Header:
    chosen = {key(heading): name for heading, name in chosen.items()}
    known = {column.name: [key(word) for word in (column.name, *column.also)] for column in columns}
    passed_over = {key(heading): IGNORE for column in columns for heading in column.not_these}
    best = Header(sheet, [], {}, [column.name for column in columns if column.required])
    title: list[str] = []
    below = []
    for line in islice(sheet.lines, SEARCHED_LINES):
        below.append(line)
        _, cells = line
        if all(tidy(cell) == "" for cell in cells):
            continue
        meanings = _meanings([key(label) for label in labels(cells)], known, passed_over | chosen)
        places = dict.fromkeys(meanings.values())
        missing = [column.name for column in columns if column.name not in places and column.needed_beside(places)]
        header = Header(sheet, cells, meanings, missing)
        if not missing:
            return replace(header, title=" ".join(title))
        title += [cell for cell in cells if isinstance(cell, str)]
        if _likeness(header) > _likeness(best):
            best = header
            below = []
    return replace(best, sheet=replace(sheet, lines=chain(below, sheet.lines)))


def _meanings(keys: Sequence[str], known: Mapping[str, Sequence[str]], chosen: Mapping[str, str]) -> dict[int, str]:
    """What the person chose comes first, and then each column's likeliest heading."""
    meanings = {at: chosen[heading] for at, heading in enumerate(keys) if heading in chosen}
    free = {heading: at for at, heading in enumerate(keys) if at not in meanings}
    for name, headings in known.items():
        found = [heading for heading in headings if heading in free]
        if found and name not in meanings.values():
            meanings[free.pop(found[0])] = name
    return meanings
