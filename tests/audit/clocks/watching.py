"""The jobs that go by the clock, run by hand."""

from datetime import date

from django.db.models import Sum

from audit import clock_watch, nightly, rollups, tasks
from audit.models import HourRollup
from tables import jobs, troubles

TENTH = date(2026, 3, 10)
ELEVENTH = date(2026, 3, 11)


def standing():
    clock_watch.watch()
    return {trouble.key: trouble.text for trouble in troubles.standing()}


def runs(time, hours):
    """Time passes with Pitbook running."""
    for _ in range(hours // 12):
        time.passes(hours=12)
        clock_watch.watch()


def night():
    """The days whose packs are filed by the night that is due."""
    job = nightly.queue_if_due()
    if not job or job.status == "done":
        return []
    jobs.run(job.pk, tasks.run_nightly)
    job.refresh_from_db()
    assert job.result["intact"]
    return job.result["days"]


def open_hours():
    rollups.catch_up()
    return HourRollup.objects.aggregate(time=Sum("open_time"))["time"] / 3_600_000


def days_of(model, field="day"):
    return set(model.objects.values_list(field, flat=True))
