"""Clocks that are wrong: the whole site's with PostgreSQL's, or the worker's alone."""

from contextlib import contextmanager
from datetime import timedelta
from functools import cache
from uuid import uuid4

from django.db.models.functions import Now
from django.test import override_settings

from audit.clock_watch import LEAPT, STRAYS
from casino import settings
from tables import clock, jobs
from tables.actor import Role
from tables.models import Casino, ClockWatch, Job, Period
from tests.drills.drill import next_tick
from tests.drills.every_act import COUNT
from tests.drills.inspection import no_early_nights, no_early_periods
from tests.floor import BLACKJACK, PIN

RIGHT = timedelta()


def step_clock_back(drill):
    """It stays behind until the next fault of the clock."""
    drill.site.clock.set_wrong_by(RIGHT)
    drill.let_play()
    drill.site.clock.set_wrong_by(-timedelta(seconds=drill.chance.choice([90, 600, 3600])))


def worker_seconds_ahead(drill):
    """The sweep must still find a job whose message was lost."""
    drill.await_worker()
    with _worker_ahead(drill, timedelta(seconds=8)):
        times = {"queued_at": Now(), "touched_at": Now() - jobs.LOST_AFTER}
        lost = Job.objects.create(name="audit.roll_up", key=f"lost:{uuid4()}", **times)
        drill.await_done("the sweep", Job.objects.filter(pk=lost.pk))


def worker_minutes_ahead(drill):
    drill.begin_calm(STRAYS)
    with _worker_ahead(drill, timedelta(minutes=3)):
        drill.await_trouble(STRAYS)
    drill.let_heal(STRAYS)


def leap_days_ahead(drill):
    _leap(drill, timedelta(days=5))


def leap_a_year_ahead(drill):
    _leap(drill, timedelta(days=365))


def _leap(drill, error):
    """A table is rolled over before any job has seen the leap, and again after. The night's job gets its chance."""
    told, spare = drill.site.clock, _spare_table(drill)
    drill.meanwhile("a first look at the clock", ClockWatch.objects.exists)  # a leap is measured from one
    drill.begin_calm(LEAPT)
    today, _ = Casino.objects.get().calendar.place(told.true_time())
    told.set_wrong_by(error)
    landed = told.shown_time()
    _roll_over(drill, spare)
    drill.await_trouble(LEAPT)
    drill.await_done("the job that queues a night's", next_tick("audit.queue_nightly", landed - timedelta(seconds=1)))
    _roll_over(drill, spare)
    early = list(no_early_nights(drill))
    assert not early, " ".join(early)
    told.set_wrong_by(RIGHT)
    drill.let_heal(LEAPT)
    drill.meanwhile("the periods to be booked again", lambda: not any(no_early_periods(drill)))
    days = Period.objects.filter(table__code="SPARE").order_by("-number").values_list("day", flat=True)[:2]
    assert min(days) >= today, f"A period that began on {today} or later was rebooked to {min(days)}."


@contextmanager
def _worker_ahead(drill, lead):
    drill.site.clock.set_apart("worker", lead)
    yield
    drill.site.clock.share_with("worker")


@cache
def _spare_table(drill):
    """An open table with no play, and so always between rounds. Returns its dealer's token."""
    floor = drill.floor
    with clock.replaced(drill.site.clock.shown_time):
        with override_settings(PASSWORD_HASHERS=settings.PASSWORD_HASHERS):
            floor.hire("signer", Role.PIT_BOSS)
        floor.add_table("SPARE", BLACKJACK)
        floor.open("SPARE", floor.hire("spare"))
        return floor.token("spare")


def _roll_over(drill, dealer):
    drill.office.post(dealer, "tables/SPARE/roll-over", chips=COUNT, approval={"badge": "signer", "pin": PIN})
