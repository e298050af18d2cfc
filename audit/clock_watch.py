"""The job that looks at the clock: it raises the trouble, and undoes what was done early once the clock is right."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Now

from audit import exports, nightly
from tables import clock, steady, strays, troubles, wall_clock
from tables.actions.clock import end_what_began_after, rebook
from tables.actor import SYSTEM
from tables.models import Casino, Job, Table
from tables.steady import Reckoning

LEAPT = "clock"
STRAYS = "clocks differ"
BOOKED_AHEAD = "booked ahead"
WELL_AHEAD = steady.LEAP / 2
"""What is dated this far from now was dated by a wrong clock. A small step back must not sign the floor out."""


def watch() -> None:
    casino = Casino.objects.first()
    if not casino:
        return
    found = steady.look()
    strays.compare("worker")
    stray = strays.stray()
    if found.doubted:
        troubles.report(LEAPT, _in_words(found, ZoneInfo(casino.time_zone)))
    else:
        troubles.heal(LEAPT)
    if stray:
        troubles.report(STRAYS, f"{stray} Set whichever is wrong.")
    else:
        troubles.heal(STRAYS)
    if not (found.doubted or stray):
        today, _ = casino.calendar.place(found.read)
        _rebook_tables()
        _withdraw_early_nights(today)
        _look_for_early_periods(today)
        end_what_began_after(found.read + WELL_AHEAD, by=SYSTEM)


def _in_words(found: Reckoning, zone: ZoneInfo) -> str:
    landed: datetime = found.landed or found.read
    days = round(abs(found.leap) / clock.DAY)
    length = "a day" if days == 1 else f"{days:,} days"
    to = wall_clock.written(landed, zone)
    if found.leap < steady.NONE:
        return f"The clock went back by {length}, to {to}. Put it right, or confirm it. It is believed after a day."
    return (
        f"The clock went ahead by {length}, to {to}. If that is wrong, put it right, and the tables' play will be"
        " booked again. If Pitbook was only stopped, confirm it, or the packs of those days wait for a day."
    )


def _rebook_tables() -> None:
    mistake = steady.mistake_to_mend()
    if not mistake:
        return
    for code in Table.objects.values_list("code", flat=True):
        rebook(code, by=SYSTEM, mistake=mistake)
    steady.forget(mistake)


def _look_for_early_periods(today: date) -> None:
    """Those that could not be booked again. Such a table is never due to be rolled over. Tomorrow's is usual."""
    early = Table.objects.filter(period__day__gt=today + clock.DAY).order_by("code").values_list("code", flat=True)
    if early:
        text = "Play is being booked to a day that is yet to come, as the clock was ahead. Have these rolled over:"
        troubles.report(BOOKED_AHEAD, f"{text} {', '.join(early)}.")
    else:
        troubles.heal(BOOKED_AHEAD)


def _withdraw_early_nights(today: date) -> None:
    """Free the keys of nights and packs that came before their time, so that the real ones are done.

    A file that was made stays, as an export that is no part of a pack.
    """
    dated_ahead = Q(queued_at__gt=Now() + WELL_AHEAD)
    nights = Job.objects.filter(Q(key__gte=str(today)) | dated_ahead, name=nightly.JOB)
    packs = Job.objects.filter(exports.IN_A_PACK, Q(arguments__pack__gte=str(today)) | dated_ahead)
    if not (nights.exists() or packs.exists()):
        return
    with transaction.atomic():
        nights.delete()
        packs.filter(attempts=0).delete()
        early = list(packs)
        for job in early:
            job.key = f"early:{job.pk}"
            del job.arguments["pack"]
        Job.objects.bulk_update(early, ["key", "arguments"], batch_size=200)
