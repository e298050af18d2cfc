"""What a load balancer asks: whether this process is alive, and whether it can take a tap."""

import logging
import os
from pathlib import Path
from tempfile import TemporaryFile

from django.db import Error, connection, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from psycopg.errors import ConfigurationLimitExceeded, DiskFull, LockNotAvailable, ReadOnlySqlTransaction

from casino.postgres.silence import TAKE_A_TAPS_LOCKS
from tables import waits
from tables.access import public
from tables.models import Casino

log = logging.getLogger(__name__)

ROOM_KB = 256
"""A full disk still takes small writes, into pages that have room. So the check needs new space, and gives it back."""
SPILL_TO_DISK = f"""SET LOCAL work_mem = '64kB';
    SELECT count(*) FROM unnest(array_fill(repeat('x', 1024), ARRAY[{ROOM_KB}]))"""
LOCK_SECONDS = 1.5
"""It may have queued for 3 s behind requests that were waiting for the same."""


@public
@never_cache
def alive(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


@public
@never_cache
def ready(request: HttpRequest) -> HttpResponse:
    """Redis and the workers are not asked, because the tables deal without them."""
    status = database_state()
    return JsonResponse({"status": status}, status=200 if status == "ok" else 503)


def database_state() -> str:
    try:
        with waits.request(locks=LOCK_SECONDS, statement=3), transaction.atomic():
            if not Casino.objects.exists():
                return "no casino"
            _try_writing()
    except (Error, OSError) as error:
        log.warning("Not ready: %s", error)
        return _in_words(error)
    return "ok"


def _try_writing() -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"{TAKE_A_TAPS_LOCKS}; UPDATE tables_casino SET id = id WHERE false; {SPILL_TO_DISK}")
    else:
        with TemporaryFile(dir=Path(connection.settings_dict["NAME"]).parent) as file:
            file.write(os.urandom(ROOM_KB * 1024))  # which no file system can compress


def _in_words(error: Exception) -> str:
    cause = error.__cause__ or error
    if isinstance(cause, OSError | DiskFull | ConfigurationLimitExceeded | ReadOnlySqlTransaction):
        return "cannot write"
    if isinstance(cause, LockNotAvailable) or str(error) == "database is locked":
        return "locked"
    return "no database"
