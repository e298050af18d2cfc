"""The takings of the same days a year earlier."""

from calendar import monthrange
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import Max, Min

from audit.reports.groups import Group, scope
from audit.reports.query import Query
from audit.reports.takings import Takings, takings
from tables.clock import DAY
from tables.models import Period


@dataclass(frozen=True)
class Days:
    first: date
    last: date

    @property
    def year_before(self) -> "Days":
        return Days(_years_on(self.first, -1), _last_day_a_year_before(self.last))

    @property
    def over_a_year(self) -> bool:
        """Then some of them are also among their own year before, and a sum of them has nothing to stand beside."""
        return self.year_before.last >= self.first

    @property
    def last_year(self) -> "Days":
        """The twelve months that end with them."""
        return Days(self.year_before.last + DAY, self.last)

    def of(self, query: Query) -> Query:
        return query.but({"from": self.first, "to": self.last})


def days_played(query: Query) -> Days | None:
    """The first and the last of the days asked for that have a period."""
    played = Period.objects.filter(scope(query)).aggregate(first=Min("day"), last=Max("day"))
    return Days(**played) if played["first"] else None


def days_compared(query: Query) -> Days | None:
    """Those asked for. An end that is left open is that of the play."""
    played = days_played(query)
    first = query["from"] or (played and played.first)
    last = query["to"] or (played and played.last)
    if not (first and last):
        return None
    today = query.casino.calendar.today()
    if played and last > today:  # days still to come have nothing to be compared with
        last = max(today, played.last)
    return Days(first, last)


def year_before(query: Query, keys: Sequence[str]) -> dict[Group, Takings]:
    """They are put under this year's groups."""
    days = days_compared(query)
    if not days:
        return {}
    found = defaultdict(list)
    for group, sums in takings(days.year_before.of(query), keys).items():
        this_year = tuple(_years_on(key, 1) if isinstance(key, date) else key for key in group)
        found[this_year].append(sums)
    return {group: Takings.total(parts) for group, parts in found.items()}


def _last_day_a_year_before(last: date) -> date:
    """The last day of February stays the last."""
    earlier = _years_on(last, -1)
    return _month_end(earlier) if last == _month_end(last) else earlier


def _years_on(day: date, years: int) -> date:
    month_end = _month_end(date(day.year + years, day.month, 1))
    return month_end.replace(day=min(day.day, month_end.day))


def _month_end(day: date) -> date:
    _, length = monthrange(day.year, day.month)
    return day.replace(day=length)
