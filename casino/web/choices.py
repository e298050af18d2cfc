"""A menu of rows, in the order in which people look for their names."""

from collections.abc import Iterator
from typing import Any

from django.forms import ModelChoiceField
from django.forms.models import ModelChoiceIterator

from tables.ordering import natural


class _InNaturalOrder(ModelChoiceIterator):
    def __iter__(self) -> Iterator[Any]:
        """The blank choice stays first."""
        return iter(sorted(super().__iter__(), key=lambda choice: (choice[0] != "", natural(str(choice[1])))))


class RowChoice(ModelChoiceField[Any]):
    iterator = _InNaturalOrder
