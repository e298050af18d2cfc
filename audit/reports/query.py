"""The filters that reports take, and how their text is read."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import Q

from payouts import Invalid
from payouts.errors import quote
from tables.models import Casino, Period, Pit, Player, Staff, Table

Choices = Iterable[tuple[Any, str]]
YEARS = range(1900, 3000)


@dataclass(frozen=True)
class Filter:
    """`kind` is date, time, integer, text or choice. `read` is given text, and raises `Invalid`."""

    name: str
    label: str
    kind: str
    read: Callable[[str], Any]
    choices: Callable[[], Choices] = tuple


@dataclass(frozen=True)
class Query:
    """The filters' values, by name. As text in `given` they name people by id, so they are fit for a record."""

    casino: Casino
    values: Mapping[str, Any] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Any:
        return self.values.get(name)

    @property
    def given(self) -> dict[str, str]:
        return {
            name: value.isoformat() if isinstance(value, date) else str(value) for name, value in self.values.items()
        }

    def where(self, day: str = "day", **paths: str) -> Q:
        """The gaming days asked for, and for each filter named here, its value at that path."""
        lookups = {"from": f"{day}__gte", "to": f"{day}__lte", **paths}
        return Q(**{path: self[name] for name, path in lookups.items() if self[name] is not None})

    def but(self, changes: Mapping[str, Any]) -> "Query":
        return Query(self.casino, {**self.values, **changes})


def read_query(filters: Iterable[Filter], given: Mapping[str, str | None]) -> Query:
    """A filter that is blank counts as not given."""
    known, values = {filter.name: filter for filter in filters}, {}
    for name, text in given.items():
        if not (text := (text or "").strip()):
            continue
        if name not in known:
            raise Invalid(f"This report has no filter {quote(name)}. Its filters are: {', '.join(known)}.")
        try:
            values[name] = known[name].read(text)
        except Invalid as error:
            raise Invalid(f"{name}: {error.message}") from None
    for first, last in ("from", "to"), ("since", "until"):
        if first in values and last in values and values[first] > values[last]:
            raise Invalid(f"{first} is {values[first]}, which is after {last}, {values[last]}.")
    return Query(Casino.objects.get(), values)


def choice(name: str, label: str, choices: Callable[[], Choices]) -> Filter:
    """One of a list, by its value or its label and in any case."""

    def read(text: str) -> Any:
        offered = list(choices())
        for spelling in str, str.casefold:
            for value, shown in offered:
                if spelling(text) in (spelling(str(value)), spelling(shown)):
                    return value
        some = ", ".join(str(value) for value, _ in offered[:20]) + ", …" * (len(offered) > 20)
        raise Invalid(f"There is no {quote(text)}. The choices are: {some or 'none yet'}.")

    return Filter(name, label, "choice", read, choices)


def grouping(*names: str) -> Filter:
    """The first is what the report does unless it is told otherwise."""
    return choice("by", "By", lambda: [(name, name.capitalize()) for name in names])


def spelt(names: Iterable[str]) -> Choices:
    return [(name, name.replace("_", " ").capitalize()) for name in sorted(set(names))]


def staff_names() -> dict[int | None, str]:
    return dict(Staff.objects.values_list("id", "name"))


def table_codes() -> dict[int | None, str]:
    return dict(Table.objects.values_list("id", "code"))


def _day(text: str) -> date:
    try:
        if (day := date.fromisoformat(text)).year in YEARS:
            return day
    except ValueError:
        pass
    raise Invalid(f"{quote(text)} is not a gaming day. Write one like 2026-03-10.")


def _time(text: str) -> datetime:
    try:
        if (moment := datetime.fromisoformat(text)).year in YEARS:
            return moment.replace(tzinfo=moment.tzinfo or ZoneInfo(Casino.objects.get().time_zone)).astimezone(UTC)
    except ValueError:
        pass
    raise Invalid(f"{quote(text)} is not a time. Write one like 2026-03-10T21:30.")


def _number(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", text):
        raise Invalid(f"{quote(text)} is not a number from 1 to 999999999.")
    return int(text)


def _known(model: type[Staff | Player], other_key: str, what: str) -> Callable[[str], int]:
    def read(text: str) -> int:
        ids = model.objects.values_list("id", flat=True)
        by_id = re.fullmatch(r"[0-9]{1,9}", text) and ids.filter(id=int(text)).first()
        if not (id := by_id or ids.filter(**{other_key: text}).first()):
            raise Invalid(f"Nobody has the id or {what} {quote(text)}.")
        return id

    return read


def _each(values: Iterable[str]) -> Choices:
    return [(value, value) for value in values]


DAYS = (Filter("from", "From", "date", _day), Filter("to", "To", "date", _day))
TIMES = (Filter("since", "Since", "time", _time), Filter("until", "Until", "time", _time))
TABLE = choice("table", "Table", lambda: _each(Table.objects.values_list("code", flat=True)))
PIT = choice("pit", "Pit", lambda: _each(Pit.objects.values_list("name", flat=True)))
GAME = choice("game", "Game", lambda: _each(Period.objects.order_by("game").values_list("game", flat=True).distinct()))
SHIFT = choice("shift", "Shift", lambda: [(n + 1, f"Shift {n + 1}") for n in range(len(Casino.objects.get().shifts))])
ROUND = Filter("round", "Round", "integer", _number)
PERSON = Filter("person", "Person", "choice", _known(Staff, "username", "user name"), lambda: staff_names().items())
PLAYER = Filter("player", "Player's id or card", "text", _known(Player, "card", "card"))
