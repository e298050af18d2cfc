"""Notices when the clock leaps, and when it is put right.

A *leap* is more than a day in which Pitbook saw no time pass. That is a wrong clock, or a machine that was off, and
nothing here can tell which. The floor cannot wait, so it goes by the clock, and is booked again if that is put right.
Jobs can, so they doubt a leap for a day.
"""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import pairwise
from math import ceil

from django.db.models import Max, Min, Q
from django.db.models.functions import Now

from tables import clock
from tables.facts.house import SignedIn
from tables.facts.periods import BoughtIn, PeriodClosed, PeriodOpened
from tables.facts.shoes import ShoeStarted
from tables.models import Casino, ClockWatch, Period, Record, Table

LEAP = timedelta(days=1)
PROBATION = timedelta(days=1)
MENDABLE = timedelta(days=7)
"""A step back that comes later than this after a leap ahead does not show that the leap was wrong."""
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

    @property
    def for_jobs(self) -> datetime:
        """The time without a doubted leap ahead. A job loses nothing by waiting."""
        return self.read - max(self.leap, NONE) if self.doubted else self.read

    def ago(self, span: timedelta) -> datetime:
        """For deleting by age. A leap ahead ages nothing, even when it is believed."""
        start = self.read - span
        if self.landed and (self.doubted or self.landed > start):
            return start - max(self.leap, NONE)
        return start

    def believed(self) -> "Reckoning":
        return replace(self, doubted=False)

    def at(self, read: datetime) -> "Reckoning":
        """How it stands once the clock says this."""
        step = read - self.read
        landed = read
        if step > LEAP:
            gaps = _gaps(self.read, read)
            step = sum((end - start for start, end in gaps), NONE)
            landed = gaps[-1][1] if gaps else read
        if self.is_put_right_by(step):
            return Reckoning(read)
        if abs(step) > LEAP:
            return Reckoning(read, step, landed, doubted=True)
        now = replace(self, read=read)
        if self.landed and read - self.landed > PROBATION:
            return now.believed()
        return now

    def is_put_right_by(self, step: timedelta) -> bool:
        """A leap ahead may be part error, and part a time in which the machine was off."""
        if not self.landed or abs(step) <= LEAP / 2 or self.read - self.landed > MENDABLE:
            return False
        return NONE < -step <= self.leap or abs(self.leap + step) < abs(self.leap) / 2


@dataclass(frozen=True)
class Mistake:
    """A clock that was ahead and is so no longer, under `ClockWatch`'s names."""

    wrong_from: datetime
    ahead: timedelta
    put_right_at: datetime | None = None

    def dated(self, field: str) -> Q:
        """The rows that it dated. If it was wrong for long, the true time has caught up with some of its dates."""
        now = clock.now()
        since_then = ((self.put_right_at or now) - TOLERANCE, now + TOLERANCE)
        return Q(**{f"{field}__gte": self.wrong_from}) & ~Q(**{f"{field}__range": since_then})


def reckon(own: datetime | None = None) -> Reckoning:
    """It only reads. `own` is this process's time, if that has been taken already."""
    return _from_watch(_watch(), own or clock.now())


def reckon_at(casino: Casino, own: datetime) -> Reckoning:
    return Reckoning(own) if _is_simulating(casino) else reckon(own)


def read_at(casino: Casino, own: datetime) -> datetime:
    """That reckoning's `read` alone. The rest searches the journal for as long as no job has looked at the clock."""
    watch = None if _is_simulating(casino) else _watch()
    return _likelier(own, vars(watch)["shared"], watch.read) if watch else own


def look(*, believe: bool = False) -> Reckoning:
    """Reckon, and remember it for the next time. Of two that look at once, the later starts again."""
    while True:
        if not ClockWatch.objects.exists():
            ClockWatch.objects.get_or_create(defaults=vars(_first_look()))
        watch = ClockWatch.objects.annotate(shared=Now()).get()
        found = _from_watch(watch, clock.now())
        if believe:
            found = found.believed()
        mistake = _mistake(watch, found)
        news = vars(found) | (vars(mistake) if mistake else {})
        if ClockWatch.objects.filter(read=watch.read, doubted=watch.doubted).update(**news):
            return found


def mistake_to_mend() -> Mistake | None:
    watch = ClockWatch.objects.first()
    if not (watch and watch.wrong_from):
        return None
    mistake = Mistake(watch.wrong_from, watch.ahead, watch.put_right_at)
    if mistake.put_right_at:
        return mistake
    # It was one process's. Others wrote beside it, so only what is still dated ahead is known to be its own.
    return replace(mistake, wrong_from=max(mistake.wrong_from, clock.now() + TOLERANCE))


def forget(mistake: Mistake) -> None:
    ClockWatch.objects.filter(ahead=mistake.ahead).update(wrong_from=None, put_right_at=None)


def _mistake(last: ClockWatch, found: Reckoning) -> Mistake | None:
    """If the machine may have been off meanwhile, the step back falls short. The likeliest error is whole days."""
    if not last.landed or last.leap <= NONE or found.leap:
        return None
    ahead = last.read - found.read
    whole_days = clock.DAY * ceil((ahead - TOLERANCE) / clock.DAY)
    in_play = Table.objects.exclude(period=None).exists()
    if whole_days <= last.leap and not in_play:
        ahead = whole_days
    return Mistake(last.landed - LEAP / 2, ahead, put_right_at=found.read)


def _first_look() -> Reckoning:
    """After an upgrade or a restore it goes on from the journal."""
    streams = [*Casino.objects.values_list("id", "length"), *Table.objects.values_list("id", "length")]
    last = max(Record.objects.values_list("at", flat=True).get(stream=id, seq=length) for id, length in streams)
    now = _likelier(clock.now(), Casino.objects.values_list(Now(), flat=True).get(), last)
    return Reckoning(min(last, now)).at(now)


def _is_simulating(casino: Casino) -> bool:
    """The simulator's time is whatever it says."""
    return casino.simulated and clock.is_replaced()


def _watch() -> ClockWatch | None:
    return ClockWatch.objects.annotate(shared=Now()).first()


def _from_watch(watch: ClockWatch | None, own: datetime) -> Reckoning:
    if not watch:
        return Reckoning(own)
    last = Reckoning(watch.read, watch.leap, watch.landed, watch.doubted)
    return last.at(_likelier(own, vars(watch)["shared"], last.read))


def _likelier(own: datetime, shared: datetime, last: datetime) -> datetime:
    """If this process's clock and the database's differ, the right one is that which goes on from the last reading."""
    if clock.is_replaced() or abs(own - shared) <= TOLERANCE:
        return own
    return min(shared, own, key=lambda moment: abs(moment - last))


def _gaps(start: datetime, end: datetime) -> list[tuple[datetime, datetime]]:
    """The leaps between two readings. While no job runs, the journal still shows time passing."""
    then_open = Period.objects.filter(Q(closed_at=None) | Q(closed_at__gte=start), opened_at__lte=start, imported=False)
    first_day = then_open.aggregate(day=Min("day"))["day"] or start.date()
    records = Record.objects.filter(day__gte=first_day - clock.DAY)
    # What comes before these in a stream was written by `start`. If it is dated later, an earlier leap dated it.
    seen = dict(records.filter(at__lte=start + TOLERANCE).values_list("stream").annotate(Max("seq")))
    signs = records.filter(kind__in=SIGNS_OF_LIFE, at__range=(start, end)).values_list("stream", "seq", "at")
    moments = [start, *sorted(at for stream, seq, at in signs if seq > seen.get(stream, 0)), end]
    return [(before, after) for before, after in pairwise(moments) if after - before > LEAP]
