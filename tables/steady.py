"""The time to go by in what cannot be undone, when the clock may have leapt.

A *leap* is more than a day in which Pitbook saw no time pass. That is a wrong clock, or a machine that was off, and
nothing here can tell which. So a leap is doubted until the clock is put right or someone confirms it. A casino that
closes has closed its tables, so if none stood open the doubt ends by itself after a day, and holds back only jobs.
"""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import pairwise

from django.db.models import Min, Q, QuerySet
from django.db.models.functions import Now

from tables import clock
from tables.facts.house import SignedIn
from tables.facts.periods import BoughtIn, PeriodClosed, PeriodOpened
from tables.facts.shoes import ShoeStarted
from tables.models import Casino, ClockWatch, Period, Record, Table

LEAP = timedelta(days=1)
PROBATION = timedelta(days=1)
"""After a leap across which every table was closed."""
TOLERANCE = timedelta(minutes=1)
"""Between a process's clock and the database's."""
SIGNS_OF_LIFE = [fact.kind for fact in (SignedIn, PeriodOpened, PeriodClosed, ShoeStarted, BoughtIn)]

NONE = timedelta()


@dataclass(frozen=True)
class Reckoning:
    """How the clock stands, under `ClockWatch`'s names."""

    read: datetime
    leap: timedelta = NONE
    landed: datetime | None = None
    doubted: bool = False
    in_play: bool = False

    @property
    def for_jobs(self) -> datetime:
        """The time without a doubted leap ahead. A job loses nothing by waiting."""
        return self.read - max(self.leap, NONE) if self.doubted else self.read

    @property
    def for_books(self) -> datetime:
        """The time that decides the gaming day of a period, of cash and of a licence."""
        return self.for_jobs if self.in_play else self.read

    def ago(self, span: timedelta) -> datetime:
        """For deleting by age. A leap ahead ages nothing, even when it is believed."""
        start = self.read - span
        if self.landed and (self.doubted or self.landed > start):
            return start - max(self.leap, NONE)
        return start

    def believed(self) -> "Reckoning":
        return replace(self, doubted=False, in_play=False)

    def at(self, read: datetime) -> "Reckoning":
        """How it stands once the clock says this."""
        step = read - self.read
        if step > LEAP:
            gaps = _gaps(self.read, read)
            step = sum((end - start for start, end in gaps), NONE)
        else:
            gaps = []
        is_large = abs(step) > LEAP / 2
        if is_large and abs(self.leap + step) < abs(self.leap) / 2:  # it was put right
            return Reckoning(read)
        if abs(step) > LEAP:
            leap = step + self.leap if self.doubted else step
            in_play = self.in_play or any(_open_across(start, end).exists() for start, end in gaps)
            return Reckoning(read, leap, landed=read, doubted=True, in_play=in_play and leap > NONE)
        now = replace(self, read=read)
        if self.landed and not self.in_play and read - self.landed > PROBATION:
            return now.believed()
        return now


def reckon(own: datetime | None = None) -> Reckoning:
    """It only reads. `own` is this process's time, if that has been taken already."""
    return _from_watch(ClockWatch.objects.annotate(shared=Now()).first(), own or clock.now())


def reckon_at(casino: Casino, own: datetime) -> Reckoning:
    if casino.simulated and clock.is_replaced():  # the simulator's time is whatever it says
        return Reckoning(own)
    return reckon(own)


def look(*, believe: bool = False) -> Reckoning:
    """Reckon, and remember it for the next time. Of two that look at once, the later starts again."""
    while True:
        if not ClockWatch.objects.exists():
            ClockWatch.objects.get_or_create(defaults=vars(_first_look()))
        watch = ClockWatch.objects.annotate(shared=Now()).get()
        found = _from_watch(watch, clock.now())
        if believe:
            found = found.believed()
        if ClockWatch.objects.filter(read=watch.read, doubted=watch.doubted).update(**vars(found)):
            return found


def _first_look() -> Reckoning:
    """After an upgrade or a restore it goes on from the journal, but holds nothing against tables left open."""
    streams = [*Casino.objects.values_list("id", "length"), *Table.objects.values_list("id", "length")]
    last = max(Record.objects.values_list("at", flat=True).get(stream=id, seq=length) for id, length in streams)
    now = _likelier(clock.now(), Casino.objects.values_list(Now(), flat=True).get(), last)
    return replace(Reckoning(min(last, now)).at(now), in_play=False)


def _from_watch(watch: ClockWatch | None, own: datetime) -> Reckoning:
    if not watch:
        return Reckoning(own)
    last = Reckoning(watch.read, watch.leap, watch.landed, watch.doubted, watch.in_play)
    return last.at(_likelier(own, vars(watch)["shared"], last.read))


def _likelier(own: datetime, shared: datetime, last: datetime) -> datetime:
    """If this process's clock and the database's differ, the right one is that which goes on from the last reading."""
    if clock.is_replaced() or abs(own - shared) <= TOLERANCE:
        return own
    return min(shared, own, key=lambda moment: abs(moment - last))


def _gaps(start: datetime, end: datetime) -> list[tuple[datetime, datetime]]:
    """The leaps between two readings. While no job runs, the journal still shows time passing."""
    first_day = _open_across(start, start).aggregate(day=Min("day"))["day"] or start.date()
    records = Record.objects.filter(day__gte=first_day - clock.DAY, kind__in=SIGNS_OF_LIFE, at__range=(start, end))
    moments = [start, *records.order_by("at").values_list("at", flat=True), end]
    return [(before, after) for before, after in pairwise(moments) if after - before > LEAP]


def _open_across(start: datetime, end: datetime) -> QuerySet[Period]:
    return Period.objects.filter(Q(closed_at=None) | Q(closed_at__gte=end), opened_at__lte=start, imported=False)
