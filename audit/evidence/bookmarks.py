"""What one night's verification hands on to the next, and whose turn it is to be verified from the start.

A bookmark lies in the database, but is signed with the site's secret key, which does not. One that is missing, changed
or stale only makes the next night check more.
"""

from collections.abc import Mapping
from datetime import date
from functools import cache
from typing import Any
from uuid import UUID

import msgspec
from django.apps import apps
from django.core import signing
from msgspec import Struct

from audit.evidence.access import Live
from audit.evidence.exported import Pending
from audit.evidence.house import House
from audit.models import Bookmark

TURN = 28
"""Each stream is verified from its first record once in so many days."""


class Carried(Struct, frozen=True, array_like=True):
    """A row as the records had left it. `touched` is about when the last of them did, in seconds since 1970."""

    model: str
    touched: float
    values: list[Any]


class Rolled(Struct, frozen=True):
    """What the records up to `seq` give: the cursor's presence, and by model the recent roll-ups' keys and sums."""

    seq: int = 0
    presence: dict[str, Any] = {}
    sums: dict[str, list[tuple[list[Any], dict[str, int]]]] = {}


class Standing(Struct, frozen=True):
    """What the house's records give beyond its books, as far as it still stands."""

    house: House
    access: Live
    exports: Pending


class Place(Struct, frozen=True, kw_only=True):
    """How far a stream was verified. Only a table's has `rolled`.

    The house's has `standing`, and the seal that begins a file.
    """

    whole_on: date
    length: int
    hash: str
    rows: list[Carried] = []
    rolled: Rolled = Rolled()
    standing: Standing | None = None
    seal: int = 0
    seal_hash: str = ""


def is_due(stream: int, whole_on: date, today: date) -> bool:
    """Whether the stream's own day in the cycle has come since, however many nights were missed."""

    def cycle(day: date) -> int:
        return (day.toordinal() - stream) // TURN

    return today < whole_on or cycle(today) != cycle(whole_on)


def load(casino: UUID, today: date) -> dict[int, Place]:
    """The genuine bookmarks of the streams whose turn it is not."""
    places = {}
    for stream, signed in Bookmark.objects.values_list("stream", "signed"):
        try:
            place = msgspec.convert(_signer(casino, stream).unsign_object(str(signed)), Place, str_keys=True)
        except (signing.BadSignature, msgspec.ValidationError):
            continue
        if not is_due(stream, place.whole_on, today):
            places[stream] = place
    return places


def save(casino: UUID, places: Mapping[int, Place]) -> None:
    for stream, place in places.items():
        signed = _signer(casino, stream).sign_object(msgspec.to_builtins(place), compress=True)
        Bookmark.objects.update_or_create(stream=stream, defaults={"signed": signed})


def forget() -> None:
    Bookmark.objects.all().delete()


def _signer(casino: UUID, stream: int) -> signing.Signer:
    return signing.Signer(salt=f"bookmark {casino} {stream} {_shapes()}")


@cache
def _shapes() -> str:
    """So that an upgrade which changes a model, or what a bookmark holds, voids the bookmarks."""
    models = [model for app in ("tables", "audit") for model in apps.get_app_config(app).get_models()]
    columns = sorted((model.__name__, [field.name for field in model._meta.concrete_fields]) for model in models)
    return repr([columns, Place.__struct_fields__, House.__struct_fields__])
