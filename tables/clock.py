"""The one clock that actions read, and the gaming days and shifts that it falls into."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

DAY = timedelta(days=1)


def _machine() -> datetime:
    return datetime.now(UTC)


_source: ContextVar[Callable[[], datetime]] = ContextVar("clock", default=_machine)


def now() -> datetime:
    """The time in UTC, to the millisecond that records keep."""
    moment = _source.get()().astimezone(UTC)
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


@contextmanager
def replaced(source: Callable[[], datetime]) -> Iterator[None]:
    """Read the time from `source`, in this thread alone."""
    token = _source.set(source)
    try:
        yield
    finally:
        _source.reset(token)


def is_replaced() -> bool:
    return _source.get() is not _machine


@dataclass(frozen=True)
class Calendar:
    """A casino's gaming days. The first shift's wall-clock time starts the day."""

    time_zone: str
    shifts: tuple[str, ...]

    def starts(self, day: date) -> tuple[datetime, ...]:
        """When each shift of a gaming day starts, in UTC."""
        return _starts(self, day)

    def place(self, moment: datetime) -> tuple[date, int]:
        """The gaming day of a moment, and its shift, counted from 1."""
        day = moment.astimezone(ZoneInfo(self.time_zone)).date()
        while moment < self.starts(day)[0]:
            day -= DAY
        return day, self.shift(day, moment)

    def shift(self, day: date, moment: datetime) -> int:
        """The shift of `day` nearest a moment: play before a late count stays in the last one."""
        return max(1, sum(start <= moment for start in self.starts(day)))

    def today(self) -> date:
        return self.place(now())[0]


@lru_cache(maxsize=64)
def _starts(calendar: Calendar, day: date) -> tuple[datetime, ...]:
    # Instants, not wall-clock times, are compared, so an hour that repeats cannot turn the day back.
    zone = ZoneInfo(calendar.time_zone)
    times = [time.fromisoformat(start) for start in calendar.shifts]
    starts = []
    for start in times:
        calendar_day = day + DAY if start < times[0] else day  # a shift that begins after midnight
        starts.append(datetime.combine(calendar_day, start, zone).astimezone(UTC))
    return tuple(starts)
