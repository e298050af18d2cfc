"""Times as people write and read them: to the day, minute or second, on a clock that repeats an hour each year."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo

_TIME_OF_DAY = re.compile(r"[T ](?P<digits>[\d:]+)(?P<fraction>[.,])?", re.IGNORECASE)
_IN_UTC = re.compile(r"(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d) UTC")
_LENGTHS = {2: timedelta(hours=1), 4: timedelta(minutes=1), 6: timedelta(seconds=1)}
"""Of what a time of day names, by how many digits it has."""


def which_pass(local: datetime) -> str:
    """The zone's name, such as EDT or EST, for a time that the clocks show twice. Empty for any other."""
    if local.utcoffset() == local.replace(fold=1 - local.fold).utcoffset():
        return ""
    return local.tzname() or ""


def written(moment: datetime, zone: tzinfo) -> str:
    """As 2026-11-01 00:30:00, or in the hour that repeats as 2026-11-01 01:30:00 EST."""
    local = moment.astimezone(zone)
    return f"{local:%Y-%m-%d %H:%M:%S} {which_pass(local)}".rstrip()


def localised(text: str, zone: tzinfo) -> str:
    """A verdict gives its times in UTC, since a bundle is checked where no casino is at hand."""
    return _IN_UTC.sub(lambda found: written(datetime.fromisoformat(f"{found[1]}Z"), zone), text)


def time_of_day(moment: datetime, zone: tzinfo) -> str:
    """As 00:30, or in the hour that repeats as 01:30 EST."""
    local = moment.astimezone(zone)
    return f"{local:%H:%M} {which_pass(local)}".rstrip()


def first_moment(text: str, zone: tzinfo) -> datetime:
    """When an ISO 8601 date or time begins. It is in `zone` unless it has an offset. Raises `ValueError`."""
    moment = datetime.fromisoformat(text)
    return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)


def last_moment(text: str, zone: tzinfo) -> datetime:
    """When it ends: 10:15 lasts until 10:16, and a time that the clocks show twice until the second is over."""
    moment = _end_of(text)
    passes = (moment.replace(tzinfo=moment.tzinfo or zone, fold=fold) for fold in (0, 1))
    return max(local.astimezone(UTC) for local in passes)


def _end_of(text: str) -> datetime:
    with suppress(ValueError):
        return datetime.combine(date.fromisoformat(text), time.max)
    start = datetime.fromisoformat(text)
    named = _TIME_OF_DAY.search(text)
    if not named or named["fraction"]:
        return start
    digits = named["digits"].replace(":", "")
    return start + _LENGTHS.get(len(digits), timedelta.resolution) - timedelta.resolution
