"""What the rows of the books share: money, bounds, and ids that come from the journal."""

from typing import Any, TypeVar

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

RECORDS_IN_A_STREAM = 10**10

_Set = TypeVar("_Set", contravariant=True)
_Get = TypeVar("_Get", covariant=True)


def record_id(stream: int, seq: int) -> int:
    """30000001234 is record 1234 of stream 3."""
    return stream * RECORDS_IN_A_STREAM + seq


def stream_of(id: int) -> int:
    return id // RECORDS_IN_A_STREAM


def between(least: int, most: int) -> list[Any]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class MoneyField(models.BigIntegerField[_Set, _Get]):
    """Hundredths of the casino's currency. Forms and the API show it as decimal text."""


class Booked(models.Model):
    """A row that a record made, under that record's id, so that a rebuild from the journal gives the same row."""

    id = models.BigIntegerField(primary_key=True)

    class Meta:
        abstract = True
