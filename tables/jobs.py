"""Queues jobs as rows, runs each in a Celery worker, and sweeps up those whose message was lost."""

import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from celery import current_app, shared_task
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from kombu.exceptions import OperationalError

from payouts import Invalid
from tables.models import Job

log = logging.getLogger(__name__)

LOST_AFTER = timedelta(seconds=10)
DEAD_AFTER = timedelta(minutes=5)
"""A running job that has reported no progress for this long is taken to have lost its worker."""
TICKS_KEPT_FOR = timedelta(days=2)
MOST_ATTEMPTS = 5

Work = Callable[[Job], dict[str, Any] | None]


def queue(name: str, key: str, *, asked_by: int | None = None, **arguments: Any) -> Job:
    """Queue the job `name`, unless it has been queued under that key before."""
    now = timezone.now()
    fields = {"arguments": arguments, "asked_by_id": asked_by, "queued_at": now, "touched_at": now}
    row, new = Job.objects.get_or_create(name=name, key=key, defaults=fields)
    if new:
        transaction.on_commit(partial(_wake, row))
    return row


def job(name: str) -> Callable[[Work], Work]:
    """Make a function the Celery task for the job `name`. It must be safe to run twice."""

    def register(work: Work) -> Work:
        @shared_task(name=name)
        def task(id: int) -> None:
            run(id, work)

        return work

    return register


def run(id: int, work: Work) -> None:
    """Do a waiting job. `Invalid` fails it for good; any other error leaves it for the sweep to try again."""
    rows = Job.objects.filter(pk=id)
    waiting = rows.filter(status=Job.Status.WAITING)
    if not waiting.update(status=Job.Status.RUNNING, attempts=F("attempts") + 1, touched_at=timezone.now()):
        return
    row = rows.get()
    try:
        outcome = {"status": Job.Status.DONE, "result": work(row) or {}, "progress": 100, "error": ""}
    except Invalid as error:
        outcome = {"status": Job.Status.FAILED, "error": error.message}
    except Exception as error:
        log.exception("Job %s (%s) failed", row.pk, row.name)
        status = Job.Status.WAITING if row.attempts < MOST_ATTEMPTS else Job.Status.FAILED
        outcome = {"status": status, "error": f"{type(error).__name__}: {error}"}
    rows.update(touched_at=timezone.now(), **outcome)


def report_progress(row: Job, done: int, total: int) -> None:
    """Show how far a job has come, which also tells the sweep that it is alive."""
    Job.objects.filter(pk=row.pk).update(progress=min(99, 100 * done // max(total, 1)), touched_at=timezone.now())


@shared_task(name="tables.tick")
def tick(name: str, seconds: int) -> None:
    """Queue a periodic job, once for each period however many beats fire, and not while one is still to do."""
    if not Job.objects.filter(name=name, status__in=[Job.Status.WAITING, Job.Status.RUNNING]).exists():
        queue(name, f"tick:{int(timezone.now().timestamp()) // seconds * seconds}")


@shared_task(name="tables.sweep")
def sweep() -> None:
    """Send again every job whose message or worker was lost."""
    now = timezone.now()
    stepped_back = Q(touched_at__gt=now + LOST_AFTER)
    dead = Job.objects.filter(Q(touched_at__lt=now - DEAD_AFTER) | stepped_back, status=Job.Status.RUNNING)
    dead.filter(attempts__gte=MOST_ATTEMPTS).update(status=Job.Status.FAILED, error="Its worker was lost.")
    dead.update(status=Job.Status.WAITING)
    for row in Job.objects.filter(Q(touched_at__lt=now - LOST_AFTER) | stepped_back, status=Job.Status.WAITING):
        Job.objects.filter(pk=row.pk).update(touched_at=now)
        _wake(row)
    Job.objects.filter(status=Job.Status.DONE, key__startswith="tick:", touched_at__lt=now - TICKS_KEPT_FOR).delete()


def _wake(row: Job) -> None:
    try:
        current_app.send_task(row.name, [row.pk], retry=False)
    except OperationalError as error:
        log.warning("Job %s (%s) waits for the sweep: %s", row.pk, row.name, error)
