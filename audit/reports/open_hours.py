"""How long tables were open, how full they were and what was bet, for each hour of the clock and each minimum."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from django.db.models import F, Sum
from django.db.models.functions import Round

from audit.models import Cursor, HourRollup, ShiftRollup
from audit.reports.expectations import THEORETICAL
from audit.reports.groups import VIA_PERIOD, Sums, scope, sum_of
from audit.reports.query import Query
from audit.reports.sheet import percent, ratio
from audit.rollups.presence import HOUR, MILLISECOND, Presence
from tables import clock
from tables.clock import DAY
from tables.models import Period
from tables.selectors.odds import MILLION

K = TypeVar("K", bound=Hashable)
Slot = tuple[datetime, int]
"""When an hour began, and a minimum."""

AN_HOUR = HOUR // MILLISECOND
TIMES = ("open_time", "entered_time", "seat_time", "taken_time")


class Use(Sums, frozen=True, gc=False):
    """Under `HourRollup`'s names. Here `theoretical` is in hundredths, and not yet rounded."""

    open_time: int = 0
    entered_time: int = 0
    seat_time: int = 0
    taken_time: int = 0
    rounds: int = 0
    handle: int = 0
    theoretical: float = 0


@dataclass(frozen=True)
class Part:
    """The tables at one minimum, in one hour of the clock. Times are milliseconds."""

    began: datetime
    length: int  # the present hour is not yet whole
    weekday: int  # its gaming day's
    hour: int
    hours_into_day: int
    minimum: int
    use: Use
    open_for_other_days: int  # before or after a roll-over, in periods that were not asked for


def parts(query: Query) -> Iterator[Part]:
    now = clock.now()
    calendar = query.casino.calendar
    zone = ZoneInfo(calendar.time_zone)
    first_hour = int(calendar.shifts[0][:2])
    other_days = _open_time_of_the_days_around(query, now)
    for (began, minimum), use in _hourly(query, now).items():
        if use.open_time or use.rounds:
            day, _ = calendar.place(began + HOUR - MILLISECOND)  # a day that starts at 06:30 has all of 06:00
            hour = began.astimezone(zone).hour
            yield Part(
                began=began,
                length=(now - began) // MILLISECOND if began < now < began + HOUR else AN_HOUR,
                weekday=day.weekday(),
                hour=hour,
                hours_into_day=(hour - first_hour) % 24,
                minimum=minimum,
                use=use,
                open_for_other_days=other_days[began, minimum],
            )


def grouped(parts: Iterable[Part], key: Callable[[Part], K]) -> dict[K, list[Part]]:
    groups = defaultdict(list)
    for part in parts:
        groups[key(part)].append(part)
    return groups


def figures(parts: Sequence[Part]) -> dict[str, Any]:
    """Under the report's keys."""
    use = Use.total(part.use for part in parts)
    clock_time = sum({part.began: part.length for part in parts}.values())
    return {
        "tables_open": ratio(use.open_time + sum(part.open_for_other_days for part in parts), clock_time),
        "open_hours": ratio(use.open_time, AN_HOUR),
        "seats_taken_percent": percent(use.taken_time, use.seat_time),
        "rounds": use.rounds,
        "handle": use.handle,
        "theoretical_win": round(use.theoretical),
        "theoretical_win_an_hour": round(use.theoretical * AN_HOUR / use.entered_time) if use.entered_time else None,
        "entered_percent": percent(use.entered_time, use.open_time),
    }


def theoretical_win(query: Query) -> int:
    """Of all those hours, rounded shift by shift as the hold report has it."""
    shifts = ShiftRollup.objects.filter(scope(query, VIA_PERIOD), late=False)
    whole: int = shifts.aggregate(whole=sum_of(Round(THEORETICAL / MILLION)))["whole"]
    return whole


def tables_without_odds(query: Query) -> set[str]:
    hours = HourRollup.objects.filter(scope(query, VIA_PERIOD), unknown_stakes__gt=0)
    return set(hours.values_list("table__code", flat=True).distinct())


def _open_time_of_the_days_around(query: Query, now: datetime) -> Counter[Slot]:
    """A table that is rolled over at 05:30 is open for that whole hour, though half of it is another day's."""
    times: Counter[Slot] = Counter()
    for end, step in ("from", -DAY), ("to", DAY):
        if query[end]:
            day = query[end] + step
            for slot, use in _hourly(query.but({"from": day, "to": day}), now).items():
                times[slot] += use.open_time
    return times


def _hourly(query: Query, now: datetime) -> dict[Slot, Use]:
    uses = dict(_rolled_up(query))
    for slot, use in _since_the_last_record(query, now):
        uses[slot] = Use.total([uses.get(slot, Use()), use])
    return uses


def _rolled_up(query: Query) -> Iterator[tuple[Slot, Use]]:
    hours = HourRollup.objects.filter(scope(query, VIA_PERIOD)).order_by()
    sums = {f"all_{name}": sum_of(name) for name in (*TIMES, "rounds", "handle")}
    summed = hours.values_list("hour", "minimum").annotate(**sums, all_theoretical=Sum(THEORETICAL / MILLION))
    for hour, minimum, *amounts in summed:
        yield (hour, minimum), Use(*amounts)


def _since_the_last_record(query: Query, now: datetime) -> Iterator[tuple[Slot, Use]]:
    """An idle table is open, though it writes nothing to be rolled up."""
    periods = dict(Period.objects.filter(scope(query), table__period=F("id")).values_list("id", "table"))
    zone = ZoneInfo(query.casino.time_zone)
    for stored in Cursor.objects.filter(stream__in=periods.values()).values_list("presence", flat=True):
        table = Presence.from_json(stored)
        if table.period in periods:
            for hour, times in table.pass_time(now, zone):
                yield (hour, table.minimum), Use(**times)
