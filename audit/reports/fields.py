"""The kinds of form field that a report's filters are made of."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils.choices import CallableChoiceIterator

from audit.reports.names import staff_names
from payouts.errors import quote
from tables import typed, wall_clock
from tables.models import Casino, Player, Staff
from tables.ordering import by_name
from tables.selectors.players import with_card

Choices = Iterable[tuple[Any, str]]

YEARS = range(1900, 3000)
MOST_NAMED = 20
"""The choices that a message lists."""


class Filter(forms.Field):
    """It may be left blank. `kind` is what the API calls it: date, time, integer, text or choice."""

    kind = "text"

    def __init__(self, label: str) -> None:
        super().__init__(label=label, required=False)

    def to_python(self, value: str | None) -> Any:
        return self.read(value) if value else None

    def read(self, text: str) -> Any:
        raise NotImplementedError

    def offered(self) -> Choices:
        return ()


class Day(Filter):
    kind = "date"
    widget = forms.DateInput({"type": "date"})

    def read(self, text: str) -> date:
        with suppress(ValueError):
            day = date.fromisoformat(text)
            if day.year in YEARS:
                return day
        raise forms.ValidationError(f"{quote(text)} is not a gaming day. Write one like 2026-03-10.")


class Time(Filter):
    """The first moment of a date or a time, which is in the casino's zone unless it has an offset."""

    kind = "time"
    widget = forms.DateTimeInput({"type": "datetime-local"})
    moment = staticmethod(wall_clock.first_moment)

    def read(self, text: str) -> datetime:
        with suppress(ValueError):
            if datetime.fromisoformat(text).year in YEARS:
                return self.moment(text, ZoneInfo(Casino.objects.get().time_zone))
        raise forms.ValidationError(f"{quote(text)} is not a time. Write one like 2026-03-10T21:30.")


class Until(Time):
    """Its last moment, so that the day or the minute that is named is included."""

    moment = staticmethod(wall_clock.last_moment)


class Number(Filter):
    kind = "integer"

    def read(self, text: str) -> int:
        number = typed.count(text)
        if not 1 <= number < 10**9:
            raise forms.ValidationError(f"{quote(text)} is not a number from 1 to 999,999,999.")
        return number


class Choice(Filter):
    """One of a list, by its value or its label, and in any case. An exact spelling comes first."""

    kind = "choice"

    def __init__(self, label: str, choices: Callable[[], Choices], *, unchosen: str = "Any") -> None:
        super().__init__(label)
        self.unchosen = unchosen
        self.choices = choices
        self.widget = forms.Select(choices=CallableChoiceIterator(self.options))

    def offered(self) -> Choices:
        return self.choices()

    def options(self) -> Choices:
        """What a page's menu lists."""
        return [("", self.unchosen), *self.offered()]

    def read(self, text: str) -> Any:
        offered = list(self.offered())
        for spelling in str, str.casefold:
            for value, label in offered:
                if spelling(text) in (spelling(str(value)), spelling(label)):
                    return value
        named = [str(value) for value, _ in offered[:MOST_NAMED]]
        if len(offered) > MOST_NAMED:
            named.append("…")
        raise forms.ValidationError(f"There is no {quote(text)}. The choices are: {', '.join(named) or 'none yet'}.")


class Grouping(Choice):
    """What a row stands for. The first name is what the report does unless it is told otherwise."""

    def __init__(self, *names: str) -> None:
        super().__init__("By", lambda: [(name, name.capitalize()) for name in names])

    def options(self) -> Choices:
        return self.offered()


class StaffId(Choice):
    def __init__(self, label: str) -> None:
        super().__init__(label, lambda: by_name(staff_names().items()))

    def read(self, text: str) -> int:
        """An id comes first, then a user name, then a badge. No id begins with a zero, as a badge may."""
        id = int(text) if re.fullmatch(r"[0-9]{1,9}", text) else None
        by_id = Staff.objects.filter(id=id).first() if id else None
        by_name = Staff.objects.filter(username=text).first() or Staff.with_badge(text)
        person = (by_name or by_id) if text.startswith("0") else (by_id or by_name)
        if not person:
            raise forms.ValidationError(f"Nobody has the id or user name {quote(text)}, nor that badge.")
        return person.id


class PlayerId(Filter):
    def read(self, text: str) -> int:
        holders = with_card(text)
        may_be_id = re.fullmatch(r"[0-9]{1,9}", text) and not (holders and text.startswith("0"))
        if may_be_id and Player.objects.filter(id=int(text)).exists():
            return int(text)
        if not holders:
            raise forms.ValidationError(f"Nobody has the id or card {quote(text)}.")
        return holders[0].pk


def spelt(names: Iterable[str]) -> Choices:
    return [(name, name.replace("_", " ").capitalize()) for name in sorted(set(names))]
