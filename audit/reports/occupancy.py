"""The occupancy report: when to open a table, and when to raise a minimum."""

from calendar import day_abbr, day_name
from collections.abc import Iterator, Sequence
from typing import Any

from audit.reports import edge_unknown, occupancy_maps, open_hours
from audit.reports.fields import Grouping
from audit.reports.filters import GAME, PIT, TABLE, Filters
from audit.reports.open_hours import Part, figures, grouped
from audit.reports.query import Query
from audit.reports.report import THE_FLOOR, Report
from audit.reports.sheet import Column, Headline, Kind, Row, Sheet, columns
from audit.rollups.presence import LONGEST_PAUSE
from payouts import money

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
]


class OccupancyFilters(Filters):
    by = Grouping(*GROUPINGS)
    table = TABLE
    pit = PIT
    game = GAME


def occupancy(query: Query) -> Sheet:
    """By hour of the week or by minimum: how many tables were open, how full they were, and what they earned."""
    by = query["by"] or "hour"
    parts = list(open_hours.parts(query))
    rows, bands = _by_hour(parts) if by == "hour" else _by_minimum(parts)
    total = figures(parts) | {"theoretical_win": open_hours.theoretical_win(query)}
    _share_the_rounding(rows, total["theoretical_win"])
    hands_missing = total["entered_percent"] not in (None, 100_00)
    entered = Column("entered_percent", "Hands entered, % of hours", Kind.PERCENT, printed=hands_missing)
    sheet = Sheet(
        title="Occupancy by hour of the week" if by == "hour" else "Occupancy by minimum",
        columns=[*GROUPINGS[by], *FIGURES, entered],
        rows=rows,
        count=len(rows),
        total=total,
        notes=list(_notes(total, hands_missing)),
        headlines=[*_seats_taken(total, hands_missing), *occupancy_maps.advice(bands)],
        heat=list(occupancy_maps.heat_maps(bands)),
    )
    return edge_unknown.noted(sheet, open_hours.tables_without_odds(query))


def _by_hour(parts: Sequence[Part]) -> tuple[list[dict[str, Any]], occupancy_maps.Bands]:
    in_order = sorted(parts, key=lambda part: (part.weekday, part.hours_into_day))
    rows = [
        {"weekday": day_name[weekday], "hour": f"{hour:02}:00", **figures(group)}
        for (weekday, hour), group in grouped(in_order, lambda part: (part.weekday, part.hour)).items()
    ]
    return rows, grouped(in_order, lambda part: day_abbr[part.weekday])


def _by_minimum(parts: Sequence[Part]) -> tuple[list[dict[str, Any]], occupancy_maps.Bands]:
    in_order = sorted(parts, key=lambda part: (part.minimum, part.hours_into_day))
    groups = grouped(in_order, lambda part: part.minimum)
    rows = [{"minimum": minimum, **figures(group)} for minimum, group in groups.items()]
    return rows, {f"Min. {money.shown(minimum).removesuffix('.00')}": group for minimum, group in groups.items()}


def _share_the_rounding(rows: Sequence[dict[str, Any]], whole: int) -> None:
    """The row with the most handle takes the odd hundredths, so that the rows add up to the hold report's figure."""
    if rows:
        busiest = max(rows, key=lambda row: row["handle"])
        busiest["theoretical_win"] += whole - sum(row["theoretical_win"] for row in rows)


def _seats_taken(total: Row, hands_missing: bool) -> Iterator[Headline]:
    if total["seats_taken_percent"] is None:
        return
    beside = f"Over {money.shown(total['open_hours'])} open hours"
    if hands_missing:
        beside += f", {money.shown(total['entered_percent'])} % with hands entered"
    yield Headline("Seats taken", f"{money.shown(total['seats_taken_percent'])} %", beside)


def _notes(total: Row, hands_missing: bool) -> Iterator[str]:
    yield (
        "A seat is taken while a player is seated there or has a bet on it, and for up to"
        f" {LONGEST_PAUSE.seconds // 60} minutes after the table's last round."
        " Tables open is the mean over the hours in which any was."
    )
    yield "The small hours go with their gaming day. Imported days have no hours, and closed days are as they closed."
    if hands_missing:
        yield (
            f"Hands were entered in {money.shown(total['entered_percent'])} % of the open hours, and rounds, handle and"
            " theoretical win are of those alone. In the others, only players whom the pit seated take a seat,"
            " so such a table may be fuller than it looks."
        )


OCCUPANCY = Report("occupancy", "Occupancy", occupancy, OccupancyFilters, THE_FLOOR, rolled_up=True)
