"""The filters above a list, and its pages."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django import forms
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest

from tables import typed

M = TypeVar("M", bound=Model)
T = TypeVar("T")

PAGE_SIZE = 50


class Day(forms.DateField):
    def __init__(self, label: str = "Gaming day") -> None:
        super().__init__(label=label, required=False, widget=forms.DateInput({"type": "date"}))


class Number(typed.Count):
    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(label=label, required=False, min_value=1, max_value=10**9, **options)


class Filters(forms.Form):
    """`lookups` says which look-up each field feeds. A filter that cannot be read shows why, and no rows."""

    lookups: dict[str, str] = {}

    page = Number("Page", widget=forms.HiddenInput)

    def __init__(self, request: HttpRequest, **defaults: str) -> None:
        given = {name: value for name, value in request.GET.items() if value}
        super().__init__(defaults | given, label_suffix="")

    def chosen(self, name: str) -> Any:
        self.is_valid()
        return self.cleaned_data.get(name)

    def sift(self, rows: QuerySet[M]) -> QuerySet[M]:
        wanted = {lookup: self.chosen(name) for name, lookup in self.lookups.items() if self.chosen(name)}
        return rows.filter(Q(**wanted)) if self.is_valid() else rows.none()

    def paged(self, rows: QuerySet[M]) -> "Page[M]":
        """One row more than a page is read, which tells whether there is another without counting them all."""
        number = self.chosen("page") or 1
        found = list(self.sift(rows)[(number - 1) * PAGE_SIZE : number * PAGE_SIZE + 1])
        return Page(found[:PAGE_SIZE], number, more=len(found) > PAGE_SIZE)


@dataclass(frozen=True)
class Page(Generic[T]):
    rows: list[T]
    number: int
    more: bool
