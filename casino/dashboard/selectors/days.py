"""Gaming days, as an auditor works through them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from audit.reports import adjustments
from casino.dashboard.selectors.totals import Totals
from tables.models import Adjustment, ClosedDay, Figure, FloorException, Period
from tables.ordering import natural


@dataclass(frozen=True)
class GamingDay:
    """Its `takings` are as they stood when it was closed. Later `adjustments` are beside them."""

    day: date
    takings: Totals
    periods: list[Period]
    exceptions: int
    adjustments: list[Adjustment]
    remedies: int  # later ones that changed none of its figures, as when the chips moved on another day
    closed: ClosedDay | None

    @property
    def win_adjustment(self) -> int:
        return adjustments.effect_on_win(self.adjustments)

    @property
    def adjusted_periods(self) -> set[int]:
        return {row.period_id for row in self.adjustments}

    @property
    def imported(self) -> bool:
        return bool(self.periods) and all(period.imported for period in self.periods)


def gaming_days(days: Sequence[date]) -> list[GamingDay]:
    periods = defaultdict(list)
    booked = Period.objects.filter(day__in=days).select_related("table")
    for period in sorted(booked, key=lambda period: (natural(period.table.code), period.number)):
        periods[period.day].append(period)
    adjusted = defaultdict(list)
    for row in adjustments.listed().filter(period__day__in=days).order_by("day", "id"):
        adjusted[row.period.day].append(row)
    unlisted = Adjustment.objects.filter(period__day__in=days, figure=Figure.PLAYED_WIN, amount=0)
    remedies = Counter(unlisted.values_list("period__day", flat=True))
    exceptions = Counter(FloorException.objects.filter(day__in=days).values_list("day", flat=True))
    closed = ClosedDay.objects.select_related("by").in_bulk(days, field_name="day")
    return [
        GamingDay(
            day=day,
            takings=Totals.of(periods[day]),
            periods=periods[day],
            exceptions=exceptions[day],
            adjustments=adjusted[day],
            remedies=remedies[day],
            closed=closed.get(day),
        )
        for day in days
    ]
