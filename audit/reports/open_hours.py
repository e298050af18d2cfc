"""How long tables were open, how full they were and what was bet, for each hour of the clock and each minimum."""

from collections.abc import Iterator
from datetime import datetime
from zoneinfo import ZoneInfo

from django.db.models import F, Sum
from django.db.models.functions import Round

from audit.models import Cursor, HourRollup, ShiftRollup
from audit.reports.expectations import THEORETICAL
from audit.reports.groups import VIA_PERIOD, Sums, scope, sum_of
from audit.reports.query import Query
from audit.rollups.presence import Presence
from tables.models import Period
from tables.selectors.odds import MILLION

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


Hourly = tuple[datetime, int, Use]
"""When the hour began, the minimum, and the tables' use."""


def hourly(query: Query, now: datetime) -> list[Hourly]:
    return [*_rolled_up(query), *_since_the_last_record(query, now)]


def theoretical_win(query: Query) -> int:
    """Of all those hours, rounded shift by shift as the hold report has it."""
    shifts = ShiftRollup.objects.filter(scope(query, VIA_PERIOD), late=False)
    whole: int = shifts.aggregate(whole=sum_of(Round(THEORETICAL / MILLION)))["whole"]
    return whole


def tables_without_odds(query: Query) -> set[str]:
    hours = HourRollup.objects.filter(scope(query, VIA_PERIOD), unknown_stakes__gt=0)
    return set(hours.values_list("table__code", flat=True).distinct())


def _rolled_up(query: Query) -> Iterator[Hourly]:
    hours = HourRollup.objects.filter(scope(query, VIA_PERIOD)).order_by()
    sums = {f"all_{name}": sum_of(name) for name in (*TIMES, "rounds", "handle")}
    grouped = hours.values_list("hour", "minimum").annotate(**sums, all_theoretical=Sum(THEORETICAL / MILLION))
    for hour, minimum, *figures in grouped:
        yield hour, minimum, Use(*figures)


def _since_the_last_record(query: Query, now: datetime) -> Iterator[Hourly]:
    """An idle table is open, though it writes nothing to be rolled up."""
    periods = dict(Period.objects.filter(scope(query), table__period=F("id")).values_list("id", "table"))
    zone = ZoneInfo(query.casino.time_zone)
    for stored in Cursor.objects.filter(stream__in=periods.values()).values_list("presence", flat=True):
        table = Presence.from_json(stored)
        if table.period in periods:
            for hour, times in table.pass_time(now, zone):
                yield hour, table.minimum, Use(**times)
