"""A row's values in the form that a format wants."""

from collections.abc import Callable, Container, Mapping, Sequence
from datetime import tzinfo
from typing import Any

from audit.reports.sheet import INCOMPLETE, Column, Kind, Row
from payouts import money
from tables import wall_clock

Convert = Callable[[Any], Any]

HUNDREDTHS = (Kind.MONEY, Kind.PERCENT, Kind.DECIMAL)


def exact(zone: tzinfo) -> dict[Kind, Convert]:
    """Figures as decimal text, and days and times in ISO 8601."""
    return {
        **dict.fromkeys(HUNDREDTHS, money.text),
        Kind.DATE: str,
        Kind.TIME: lambda moment: moment.astimezone(zone).isoformat(timespec="milliseconds"),
    }


def as_read(zone: tzinfo) -> dict[Kind, Convert]:
    """As a page and a PDF write them."""
    return {
        **dict.fromkeys(HUNDREDTHS, money.shown),
        **dict.fromkeys((Kind.INTEGER, Kind.DATE), str),
        Kind.TIME: lambda moment: wall_clock.written(moment, zone),
    }


def converter(
    columns: Sequence[Column],
    ways: Mapping[Kind, Convert],
    *,
    blank: Any = None,
    gap: Any = None,
    flat: bool = True,
    counts: Container[str] = (),
) -> Callable[[Row], list[Any]]:
    """A kind that `ways` lacks is left as it is. If the format is `flat`, data is put into words, and then is text.

    The columns that are `counts` have their thousands set apart.
    """

    def way(column: Column) -> Convert | None:
        if column.key in counts:
            return "{:,}".format
        if column.kind != Kind.DATA or not flat:
            return ways.get(column.kind)
        return lambda value: ways.get(Kind.TEXT, str)(value if isinstance(value, str) else column.words(value))

    steps = [(column.key, way(column)) for column in columns]

    def cells(row: Row) -> list[Any]:
        found = []
        for key, convert in steps:
            value = row.get(key)
            if value is None:
                found.append(blank)
            elif value is INCOMPLETE:
                found.append(gap)
            elif convert:
                found.append(convert(value))
            else:
                found.append(value)
        return found

    return cells
