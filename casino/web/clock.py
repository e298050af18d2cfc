"""Has a web process compare its clock with the database's, now and then."""

from collections.abc import Mapping
from contextlib import suppress
from time import monotonic
from typing import Any

from django.db import Error

from tables import strays

EVERY = (strays.HEARD_FOR / 3).total_seconds()

_due = 0.0


def compare_if_due(environ: Mapping[str, Any], **_: object) -> None:
    """For `request_started`. Only the API's requests pay for it: `/healthz` must not wait for the database."""
    global _due
    if monotonic() < _due or not environ["PATH_INFO"].startswith("/api/"):
        return
    _due = monotonic() + EVERY
    with suppress(Error):  # the request itself will meet that, and answer for it
        strays.compare("web process")
