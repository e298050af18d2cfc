"""Troubles of the installation, which administrators and auditors see on every page until the cause is gone.

Whatever looks for a cause calls `report` each time that it finds it, and `heal` each time that it does not. Either is
one query while nothing changes. Call them outside any transaction, which might be rolled back.
"""

import logging
from datetime import datetime, timedelta

from django.db import Error
from msgspec import Struct

from tables import clock
from tables.actions.troubles import begin_trouble, end_trouble
from tables.actor import SYSTEM, Role
from tables.errors import Missing, Problem
from tables.models import Trouble

log = logging.getLogger(__name__)

READERS = (Role.ADMIN, Role.AUDITOR)
RESTLESS = 5
"""A trouble that has begun this often within `SETTLING` is left standing, so that it cannot flood the journal."""
SETTLING = timedelta(minutes=10)


class Standing(Struct, frozen=True):
    """A trouble whose cause is still there. `key` stays the same whenever it comes."""

    key: str
    text: str
    began_at: datetime


_unrecorded: dict[str, Standing] = {}
"""Those that the database would not take. This process shows them, and records them when it can."""


def report(key: str, text: str) -> None:
    """`text` names the cause and what to do, and no person. A change in it is recorded, so keep it steady."""
    waited = _unrecorded.get(key)
    try:
        if _is_news(key, text):
            begin_trouble(key, text, by=SYSTEM, since=waited.began_at if waited else None)
            log.error("Trouble (%s): %s", key, text)
    except Missing:  # there is no casino yet, and so nobody to tell
        return
    except (Error, Problem) as error:
        _unrecorded[key] = Standing(key, text, waited.began_at if waited else clock.now())
        if not waited:
            log.error("Trouble (%s): %s It cannot be recorded yet: %s", key, text, error)
    else:
        _unrecorded.pop(key, None)


def heal(key: str) -> None:
    try:
        if waited := _unrecorded.get(key):
            if not Trouble.objects.filter(key=key, ended_at__gte=waited.began_at).exists():  # by another process
                begin_trouble(key, waited.text, by=SYSTEM, since=waited.began_at)
            _unrecorded.pop(key, None)
        if Trouble.objects.filter(key=key, ended_at=None).exists() and not _is_restless(key):
            end_trouble(key, by=SYSTEM)
            log.warning("Trouble (%s) is over.", key)
    except (Error, Problem) as error:
        log.warning("The end of trouble (%s) cannot be recorded yet: %s", key, error)


def standing() -> list[Standing]:
    """Oldest first."""
    rows = Trouble.objects.filter(ended_at=None).order_by("pk").values_list("key", "text", "began_at")
    recorded = {key: Standing(key, text, began_at) for key, text, began_at in rows}
    return list((recorded | _unrecorded).values())


def _is_news(key: str, text: str) -> bool:
    said = Trouble.objects.filter(key=key, ended_at=None).values_list("text", flat=True).first()
    if said is None:
        return True
    return said != text and not _is_restless(key)


def _is_restless(key: str) -> bool:
    now = clock.now()
    return Trouble.objects.filter(key=key, began_at__range=(now - SETTLING, now)).count() >= RESTLESS
