"""The occupancy report: when to open a table, and when to raise a minimum."""

from calendar import day_name
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from audit.reports import edge_unknown, open_hours
from audit.reports.fields import Grouping
from audit.reports.filters import GAME, PIT, TABLE, Filters
from audit.reports.heat import HeatMap, Scale
from audit.reports.open_hours import Use
from audit.reports.query import Query
from audit.reports.report import THE_FLOOR, Report
from audit.reports.sheet import Column, Kind, Row, Sheet, columns, percent, ratio
from audit.rollups.presence import HOUR, LONGEST_PAUSE, MILLISECOND
from tables import clock
from tables.clock import Calendar

K = TypeVar("K", bound=Hashable)

AN_HOUR = HOUR // MILLISECOND
GROUPINGS = {
    "hour": [Column("weekday", "Day"), Column("hour", "Hour")],
    "minimum": [Column("minimum", "Minimum", Kind.MONEY)],
}
FIGURES = [
    *columns(Kind.DECIMAL, tables_open="Tables open", open_hours="Open hours"),
    Column("seats_taken_percent", "Seats taken %", Kind.PERCENT),
    Column("rounds", "Rounds", Kind.INTEGER),
    *columns(Kind.MONEY, handle="Handle", theoretical_win="Theoretical win"),
    Column("theoretical_win_an_hour", "Theoretical win an open hour", Kind.MONEY),
    Column("entered_percent", "Hours with hands entered %", Kind.PERCENT),
]
MEANINGS = ("close a table or lower a minimum", "", "", "open a table or raise a minimum")


class OccupancyFilters(Filters):
    by = Grouping(*GROUPINGS)
    table = TABLE
    pit = PIT
    game = GAME


@dataclass(frozen=True)
class Part:
    """The tables at one minimum, in one hour of the clock."""

    began: datetime
    length: int  # milliseconds: the present hour is not yet whole
    weekday: int  # its gaming day's
    hour: int
    minimum: int
    use: Use


def occupancy(query: Query) -> Sheet:
    """By hour of the week or by minimum: how many tables were open, how full they were, and what they earned."""
    by = query["by"] or "hour"
    parts = sorted(_parts(query), key=lambda part: (_band(part, by), _place_in_day(part, query.casino.calendar)))
    rows = [{**dict(names), **_figures(group)} for names, group in _grouped(parts, lambda p: _names(p, by)).items()]
    total = _figures(parts) | {"theoretical_win": open_hours.theoretical_win(query)}
    _share_the_rounding(rows, total["theoretical_win"])
    sheet = Sheet(
        title="Occupancy by hour of the week" if by == "hour" else "Occupancy by minimum",
        columns=[*GROUPINGS[by], *FIGURES],
        rows=rows,
        count=len(rows),
        total=total,
        notes=list(_notes(total)),
        heat=list(_heat_maps(parts, by, query.casino.calendar)),
    )
    return edge_unknown.noted(sheet, open_hours.tables_without_odds(query))


def _parts(query: Query) -> Iterator[Part]:
    now = clock.now()
    calendar = query.casino.calendar
    zone = ZoneInfo(calendar.time_zone)
    for began, minimum, use in open_hours.hourly(query, now):
        if use.open_time or use.rounds:
            length = (now - began) // MILLISECOND if began < now < began + HOUR else AN_HOUR
            day, _ = calendar.place(began + HOUR - MILLISECOND)  # a day that starts at 06:30 has all of 06:00
            yield Part(began, length, day.weekday(), began.astimezone(zone).hour, minimum, use)


def _band(part: Part, by: str) -> int:
    """Which row of a heat map it is in."""
    return part.weekday if by == "hour" else part.minimum


def _place_in_day(part: Part, calendar: Calendar) -> int:
    first_hour = int(calendar.shifts[0][:2])
    return (part.hour - first_hour) % 24


def _names(part: Part, by: str) -> tuple[tuple[str, Any], ...]:
    """The first cells of its row."""
    if by == "minimum":
        return (("minimum", part.minimum),)
    return ("weekday", day_name[part.weekday]), ("hour", f"{part.hour:02}:00")


def _grouped(parts: Sequence[Part], key: Callable[[Part], K]) -> dict[K, list[Part]]:
    groups = defaultdict(list)
    for part in parts:
        groups[key(part)].append(part)
    return groups


def _figures(parts: Sequence[Part]) -> dict[str, Any]:
    use = Use.total(part.use for part in parts)
    clock_time = sum({part.began: part.length for part in parts}.values())
    return {
        "tables_open": ratio(use.open_time, clock_time),
        "open_hours": ratio(use.open_time, AN_HOUR),
        "seats_taken_percent": percent(use.taken_time, use.seat_time),
        "rounds": use.rounds,
        "handle": use.handle,
        "theoretical_win": round(use.theoretical),
        "theoretical_win_an_hour": round(use.theoretical * AN_HOUR / use.entered_time) if use.entered_time else None,
        "entered_percent": percent(use.entered_time, use.open_time),
    }


def _share_the_rounding(rows: Sequence[dict[str, Any]], whole: int) -> None:
    """The row with the most handle takes the odd hundredths, so that the rows add up to the hold report's figure."""
    if rows:
        busiest = max(rows, key=lambda row: row["handle"])
        busiest["theoretical_win"] += whole - sum(row["theoretical_win"] for row in rows)


def _heat_maps(parts: Sequence[Part], by: str, calendar: Calendar) -> Iterator[HeatMap]:
    def place(part: Part) -> tuple[str, str]:
        band = day_name[part.weekday] if by == "hour" else f"{_amount(part.minimum)} minimum"
        return band, f"{part.hour:02}"

    spots = {where: _figures(group) for where, group in _grouped(parts, place).items()}
    down = list(dict.fromkeys(band for band, _ in spots))
    in_the_day = sorted(parts, key=lambda part: _place_in_day(part, calendar))
    across = list(dict.fromkeys(place(part)[1] for part in in_the_day))

    def values(key: str) -> Mapping[tuple[str, str], int]:
        return {where: figures[key] for where, figures in spots.items() if figures[key] is not None}

    if seats := values("seats_taken_percent"):
        yield HeatMap("Seats taken", down, across, seats, Scale([25_00, 50_00, 75_00], _percentage, MEANINGS))
    if tables := values("tables_open"):
        yield HeatMap("Tables open", down, across, tables, Scale.up_to_the_most(tables.values(), _tables))
    if earned := values("theoretical_win_an_hour"):
        scale = Scale.up_to_the_most(earned.values(), _whole)
        yield HeatMap("Theoretical win of a table in an open hour", down, across, earned, scale)


def _percentage(hundredths: int) -> str:
    return f"{hundredths // 100}%"  # rounded down, so that 75% is always shaded as that


def _tables(hundredths: int) -> str:
    tenths = (hundredths + 5) // 10
    return f"{tenths // 10}.{tenths % 10}".removesuffix(".0")


def _whole(hundredths: int) -> str:
    return f"{(hundredths + 50) // 100:,}"


def _amount(hundredths: int) -> str:
    return f"{hundredths // 100:,}.{hundredths % 100:02}".removesuffix(".00")


def _notes(total: Row) -> Iterator[str]:
    yield (
        "A seat is taken while a player is seated there or has a bet on it, and for up to"
        f" {LONGEST_PAUSE.seconds // 60} minutes after the table's last round."
        " Tables open is the mean over the hours in which any was."
    )
    yield "The small hours go with their gaming day. Imported days have no hours, and closed days are as they closed."
    if total["entered_percent"] not in (None, 100_00):
        yield (
            f"Hands were entered in {_percentage(total['entered_percent'])} of the open hours, and rounds, handle and"
            " theoretical win are of those alone. In the others, only players whom the pit seated take a seat."
        )


OCCUPANCY = Report("occupancy", "Occupancy", occupancy, OccupancyFilters, THE_FLOOR, rolled_up=True)
