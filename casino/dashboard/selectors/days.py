"""Gaming days: their totals, and how far an auditor has got with each."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Min, QuerySet

from audit.reports import adjustments
from audit.reports.takings import NOTHING, Takings, takings_of
from tables.models import Adjustment, ClosedDay, Figure, FloorException, Period


@dataclass(frozen=True)
class DayTotals:
    """The hold report's own sums. `counted_at` is the earliest interim count that a running win in them is from."""

    day: date
    takings: Takings
    counted_at: datetime | None


@dataclass(frozen=True)
class GamingDay(DayTotals):
    """Its `takings` are as they stood when it was closed. Later `adjustments` are beside them."""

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


def day_totals(days: Sequence[date], periods: QuerySet[Period]) -> list[DayTotals]:
    """Each day's totals, over those of `periods` that are booked to it."""
    booked = periods.filter(day__in=days)
    taken = takings_of(booked, ["day"])
    counted_at = {}
    if any(sums.running for sums in taken.values()):
        running = booked.filter(closer=None, incomplete=True)
        counted_at = dict(running.values_list("day").annotate(Min("interim_at")))
    return [DayTotals(day, taken.get((day,), NOTHING), counted_at.get(day)) for day in days]


def gaming_days(days: Sequence[date]) -> list[GamingDay]:
    periods = defaultdict(list)
    for period in Period.objects.filter(day__in=days).select_related("table").order_by("table__code", "number"):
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
            **vars(totals),
            periods=periods[totals.day],
            exceptions=exceptions[totals.day],
            adjustments=adjusted[totals.day],
            remedies=remedies[totals.day],
            closed=closed.get(totals.day),
        )
        for totals in day_totals(days, Period.objects.all())
    ]
