"""Lets a process say that its clock differs from the database's, for the job that watches the clock."""

import socket
from datetime import timedelta

from django.db.models import Q
from django.db.models.functions import Now

from tables import clock
from tables.models import ClockWatch
from tables.steady import LEAP, TOLERANCE

HEARD_FOR = timedelta(minutes=1)
"""A process that has not said so for this long has been put right, or has stopped."""


def compare(process: str) -> None:
    """`process` is its kind, such as `worker`. One stray is named at a time."""
    before = clock.now()
    shared = ClockWatch.objects.values_list(Now(), flat=True).first()
    if not shared or clock.is_replaced() or before - TOLERANCE <= shared <= clock.now() + TOLERANCE:
        return
    way = "ahead of" if before > shared else "behind"
    words = f"The clock of a {process} on {socket.gethostname()} is over a minute {way} the database's."
    ClockWatch.objects.filter(Q(stray=words) | ~_heard_lately()).update(stray=words, stray_at=Now())
    ahead = before - shared
    if ahead > LEAP:  # its records are to be booked again, unless it is the database's clock that has moved
        trusted = ClockWatch.objects.filter(read__range=(shared - LEAP / 2, shared + LEAP / 2))
        trusted.filter(wrong_from=None).update(wrong_from=shared + ahead / 2, ahead=ahead)


def stray() -> str | None:
    return ClockWatch.objects.filter(_heard_lately()).values_list("stray", flat=True).first()


def _heard_lately() -> Q:
    return Q(stray_at__range=(Now() - HEARD_FOR, Now() + HEARD_FOR))
