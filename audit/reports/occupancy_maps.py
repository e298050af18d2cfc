"""The occupancy report's heat maps, and the advice that it leads with."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from audit.reports.heat import HeatMap, Scale
from audit.reports.open_hours import Part, figures, grouped
from audit.reports.sheet import Headline
from payouts import money

Bands = Mapping[str, Sequence[Part]]
"""The rows of a map, which are weekdays or minimums, each with its parts in the order of the day."""

QUIET = 25_00
FULL = 75_00
WHEN_QUIET = "close a table or lower a minimum"
WHEN_FULL = "open a table or raise a minimum"


@dataclass(frozen=True)
class Spell:
    """Hours on end in one row of the map."""

    band: str
    parts: Sequence[Part]

    def __str__(self) -> str:
        return f"{self.band}, {self.parts[0].hour:02}:00–{(self.parts[-1].hour + 1) % 24:02}:00"

    @property
    def open_time(self) -> int:
        return sum(part.use.open_time for part in self.parts)

    @property
    def seats_taken(self) -> int:
        return figures(self.parts)["seats_taken_percent"] or 0


def heat_maps(bands: Bands) -> Iterator[HeatMap]:
    spots = {
        (band, hour): figures(group) for band, parts in bands.items() for hour, group in grouped(parts, _column).items()
    }
    down = list(bands)
    columns = {part.hours_into_day: _column(part) for parts in bands.values() for part in parts}
    across = [columns[place] for place in sorted(columns)]

    def values(key: str) -> Mapping[tuple[str, str], int]:
        return {where: spot[key] for where, spot in spots.items() if spot[key] is not None}

    if seats := values("seats_taken_percent"):
        scale = Scale([QUIET, 50_00, FULL], _percentage, meanings=(WHEN_QUIET, "", "", WHEN_FULL))
        yield HeatMap("Seats taken", down, across, seats, scale)
    if tables := values("tables_open"):
        yield HeatMap("Tables open", down, across, tables, Scale.up_to_the_most(tables.values(), _tenths, unit=10))
    if earned := values("theoretical_win_an_hour"):
        scale = Scale.up_to_the_most(earned.values(), _whole, unit=100)
        yield HeatMap("Theoretical win of a table in an open hour", down, across, earned, scale)


def advice(bands: Bands) -> list[Headline]:
    hours = [
        Spell(band, group)
        for band, parts in bands.items()
        for group in grouped(parts, _column).values()
        if any(part.use.seat_time for part in group)
    ]
    if not hours:
        return []
    full = [hour for hour in hours if hour.seats_taken >= FULL]
    quiet = [hour for hour in hours if hour.seats_taken < QUIET]
    fullest = max(hours, key=lambda hour: hour.seats_taken)
    emptiest = min(hours, key=lambda hour: hour.seats_taken)
    return [
        _headline(WHEN_FULL, full, otherwise=f"The fullest is {fullest}, at {money.shown(fullest.seats_taken)} %"),
        _headline(WHEN_QUIET, quiet, otherwise=f"The emptiest is {emptiest}, at {money.shown(emptiest.seats_taken)} %"),
    ]


def _headline(what_to_do: str, hours: Sequence[Spell], *, otherwise: str) -> Headline:
    """It names the spell in which tables were open longest, where there is most to gain."""
    label = what_to_do.capitalize()
    if not hours:
        return Headline(label, "At no hour", otherwise)
    spells = list(_joined(hours))
    chief = max(spells, key=lambda spell: spell.open_time)
    beside = f"{money.shown(chief.seats_taken)} % of seats taken"
    if others := len(spells) - 1:
        beside += f". The map has {others} more like it"
    return Headline(label, str(chief), beside)


def _joined(hours: Sequence[Spell]) -> Iterator[Spell]:
    """Hours follow each other where their place in the day keeps step with their place in the list."""
    runs = groupby(enumerate(hours), lambda at: (at[1].band, at[1].parts[0].hours_into_day - at[0]))
    for (band, _), run in runs:
        yield Spell(band, [part for _, hour in run for part in hour.parts])


def _column(part: Part) -> str:
    return f"{part.hour:02}"


def _percentage(hundredths: int) -> str:
    return f"{hundredths // 100}%"  # rounded down, so that 75% is always shaded as that


def _tenths(hundredths: int) -> str:
    tenths = (hundredths + 5) // 10
    return f"{tenths // 10}.{tenths % 10}".removesuffix(".0")


def _whole(hundredths: int) -> str:
    return f"{(hundredths + 50) // 100:,}".replace("-", "−")
