"""What every report comes to: columns, rows, a total, notes and perhaps a chart."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import Any

from django.db.models import QuerySet

from audit.reports.heat import HeatMap
from tables import wording

Row = Mapping[str, Any]


class Kind(StrEnum):
    """Money, percentages and decimals are all held as whole hundredths, and `data` as JSON."""

    TEXT = "text"
    INTEGER = "integer"
    MONEY = "money"
    PERCENT = "percent"
    DECIMAL = "decimal"
    DATE = "date"
    TIME = "time"
    FLAG = "flag"
    DATA = "data"


class Gap(Enum):
    INCOMPLETE = "incomplete"

    __hash__ = object.__hash__  # an enum's own is slow, and a long report has many gaps


INCOMPLETE = Gap.INCOMPLETE
"""In place of a figure that cannot be known, because not every hand was entered."""


@dataclass(frozen=True)
class Column:
    key: str
    label: str
    kind: Kind = Kind.TEXT
    printed: bool = True  # a page has no room for everything
    words: Callable[[Any], str] = str  # for `data`, in the formats that have only cells
    read: Callable[[Row], str] | None = None  # for a page or a PDF, where the value is worded for programs
    added: bool = False  # since a release, among columns that it had
    rare: bool = False  # mostly zero, and printed only when it is not
    note: str = ""  # one of the sheet's notes, which is shown only beside a column that it explains


@dataclass(frozen=True)
class Headline:
    """A figure that a page or a PDF leads with, and a few words to set it in its place."""

    label: str
    figure: str
    beside: str = ""


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[int | None]


@dataclass(frozen=True)
class Band:
    """Shaded behind a chart's lines."""

    name: str
    low: Sequence[int]
    high: Sequence[int]


@dataclass(frozen=True)
class Chart:
    kind: str  # bar or line
    title: str
    unit: Kind
    labels: Sequence[str]
    series: Sequence[Series]
    band: Band | None = None


@dataclass(frozen=True)
class Sheet:
    """`rows` can be read once. A row or the total may leave a column out, which reads as blank."""

    title: str
    columns: Sequence[Column]
    rows: Iterable[Row]
    count: int
    total: Row = field(default_factory=dict)
    notes: Sequence[str] = ()
    chart: Chart | None = None
    headlines: Sequence[Headline] = ()
    leading: Sequence[str] = ()  # the keys of the columns that a page or a PDF puts first
    heat: Sequence[HeatMap] = ()

    @property
    def filed_columns(self) -> list[Column]:
        """In a spreadsheet's order. A formula finds a column by its place, so one that was added goes last."""
        return sorted(self.columns, key=lambda column: column.added)

    @property
    def read_columns(self) -> list[Column]:
        """In the order of a page or a PDF."""
        places = {key: place for place, key in enumerate(self.leading)}
        return sorted(self.columns, key=lambda column: places.get(column.key, len(places)))

    @property
    def counts(self) -> set[str]:
        """The keys of the whole numbers that add up, unlike a round's or a slip's number."""
        return {column.key for column in self.columns if column.kind == Kind.INTEGER and column.key in self.total}

    def telling_columns(self, rows: Sequence[Row]) -> list[Column]:
        """The printed columns that say something in these rows or in the total. The first has the word Total."""
        first, *others = (column for column in self.read_columns if column.printed)
        if not rows:
            return [first, *(column for column in others if not column.rare)]
        return [first, *(column for column in others if _tells(column, [self.total, *rows]))]

    def notes_beside(self, shown: Sequence[Column]) -> list[str]:
        left_out = {column.note for column in self.columns} - {column.note for column in shown}
        return [note for note in self.notes if note not in left_out]


def _tells(column: Column, rows: Iterable[Row]) -> bool:
    values = (row.get(column.key) for row in rows)
    if column.rare or column.kind in (Kind.TEXT, Kind.FLAG, Kind.DATA):
        return any(values)
    return any(value is not None for value in values)


def columns(
    kind: Kind, /, *, printed: bool = True, added: bool = False, rare: bool = False, **labels: str
) -> list[Column]:
    return [Column(key, label, kind, printed, added=added, rare=rare) for key, label in labels.items()]


def coded(key: str, label: str, *, printed: bool = True) -> Column:
    """Programs get `pit_boss`, and people read Pit boss."""
    return Column(key, label, printed=printed, read=lambda row: wording.words(row[key]))


def as_people_read(row: Row, columns: Sequence[Column]) -> Row:
    worded = dict(row)
    for column in columns:
        if row.get(column.key) in (None, INCOMPLETE):
            continue
        if column.read:
            worded[column.key] = column.read(row)
        elif column.kind == Kind.DATA:
            worded[column.key] = wording.prose(column.words(row[column.key]))
    return worded


def ratio(part: int, whole: int) -> int | None:
    """`part` ÷ `whole` in hundredths, with halves rounded away from zero. None if `whole` is zero."""
    if not whole:
        return None
    size = (200 * abs(part) + abs(whole)) // (2 * abs(whole))
    return -size if part * whole < 0 else size


def percent(part: int, whole: int) -> int | None:
    return ratio(100 * part, whole)


def in_order(
    rows: QuerySet[Any, Any], key: str, chunk: int = 1000, within: tuple[int, int] = (0, 2**63 - 1)
) -> Iterator[Any]:
    """A query's `values()` by a unique number, a chunk at a time.

    Unlike `iterator()` it keeps no cursor open, which on SQLite would fail the same thread's next write.
    """
    first, last = within
    while True:
        left = rows.filter(**{f"{key}__gte": first, f"{key}__lte": last})
        found = list(left.order_by(key)[:chunk])
        yield from found
        if len(found) < chunk:
            return
        first = found[-1][key] + 1
