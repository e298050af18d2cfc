"""The form that each report's filters extend, and the fields that several of them share."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms

from audit.reports import games
from audit.reports.fields import Choice, Choices, Day, Filter, Number, StaffId
from audit.reports.query import Query
from payouts import Invalid
from payouts.errors import quote
from tables.models import Casino, Pit, Table
from tables.ordering import natural


class Filters(forms.Form):
    """The gaming days, which every report takes."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {"from": Day("From"), "to": Day("To"), **self.fields}  # `from` cannot be an attribute's name

    @classmethod
    def by_name(cls) -> dict[str, Filter]:
        return {name: field for name, field in cls().fields.items() if isinstance(field, Filter)}

    @classmethod
    def read(cls, given: Mapping[str, str | None]) -> Query:
        """A filter that is blank counts as not given. Raises `Invalid` for the first that is wrong."""
        texts = {name: text.strip() for name, text in given.items() if text and text.strip()}
        form = cls(texts)
        for name in texts:
            if name not in form.fields:
                raise Invalid(f"This report has no filter {quote(name)}. Its filters are: {', '.join(form.fields)}.")
            if name in form.errors:
                raise Invalid(f"{name}: {form.errors[name][0]}")
        if not form.is_valid():
            raise Invalid(str(form.non_field_errors()[0]))
        return Query(Casino.objects.get(), {name: form.cleaned_data[name] for name in texts})

    def clean(self) -> None:
        self._require_order("from", "to")
        self._require_order("since", "until")

    def _require_order(self, first: str, last: str) -> None:
        start = self.cleaned_data.get(first)
        end = self.cleaned_data.get(last)
        if start and end and start > end:
            raise forms.ValidationError(
                f"{first}: It is {self.data[first]}, which is after the end, {self.data[last]}."
            )


def _tables() -> Choices:
    return _as_they_are(Table.objects.values_list("code", flat=True))


def _pits() -> Choices:
    return _as_they_are(Pit.objects.values_list("name", flat=True))


def _games() -> Choices:
    return _as_they_are(games.spellings())


def _shifts() -> Choices:
    return [(number, f"Shift {number}") for number, _ in enumerate(Casino.objects.get().shifts, 1)]


def _as_they_are(values: Iterable[str]) -> Choices:
    return [(value, value) for value in sorted(values, key=natural)]


TABLE = Choice("Table", _tables)
PIT = Choice("Pit", _pits)
GAME = Choice("Game", _games)
SHIFT = Choice("Shift", _shifts)
ROUND = Number("Round")
PERSON = StaffId("Person")
