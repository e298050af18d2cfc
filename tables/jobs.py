"""Queues jobs as rows, runs each in a Celery worker, and sweeps up those whose message was lost.

A job is touched by the database's clock, so that machines whose clocks differ agree on which have gone silent.
"""

import logging
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from threading import Event, Thread
from time import monotonic
from typing import Any

from celery import current_app, shared_task
from django.conf import settings
from django.db import Error, connection, transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone
from kombu.exceptions import OperationalError

from payouts import Invalid
from tables import job_processes, job_slots, job_troubles, waits
from tables.models import Job

log = logging.getLogger(__name__)

LOST_AFTER = timedelta(seconds=10)
PULSE = timedelta(seconds=3)
DEAD_AFTER = 5 * PULSE
"""A running job whose pulse has stopped for this long is taken to have lost its worker."""
TICKS_KEPT_FOR = timedelta(days=2)
PATIENCE = timedelta(minutes=5)
"""A job that finishes no query for this long has hung. A second attempt gets twice as long, and so on."""
LONGEST_REST = timedelta(hours=1)
MOST_ATTEMPTS = Job.MOST_ATTEMPTS
MOST_ATTEMPTS_IN_AN_OUTAGE = 30
"""Some five minutes of them. A periodic job has no such limit: given up, it and its trouble would wait a period."""
MOST_RESENT = 500
OUTAGE = r"^(OperationalError|InterfaceError|InternalError|Unavailable):"
IN_AN_OUTAGE = Q(error__regex=OUTAGE) & (Q(key__startswith="tick:") | Q(attempts__lt=MOST_ATTEMPTS_IN_AN_OUTAGE))
"""A job whose last recorded failure was the database's. Its next may well go unrecorded, and seem lost."""

Work = Callable[[Job], Mapping[str, Any] | None]

_long: set[str] = set()
_advanced: dict[tuple[int, int], float] = {}
"""When each run in this process last made progress, by its job and attempt."""


class Overtaken(Exception):
    """A later run has the job now."""


@contextmanager
def _through_outages() -> Iterator[None]:
    """A task that the database fails comes again within seconds, and so would its traceback."""
    try:
        yield
    except Error as error:
        if not waits.is_outage(error):
            raise
        log.warning("Jobs wait for the database: %s", error)


def queue(name: str, key: str, *, asked_by: int | None = None, **arguments: Any) -> Job:
    """Queue the job `name`, unless it has been queued under that key before."""
    fields = {"arguments": arguments, "asked_by_id": asked_by, "queued_at": timezone.now(), "touched_at": Now()}
    row, new = Job.objects.get_or_create(name=name, key=key, defaults=fields)
    if new:
        transaction.on_commit(partial(_wake, row))
    return row


def job(name: str, *, long: bool = False) -> Callable[[Work], Work]:
    """Make a function the Celery task for the job `name`. It must be safe to run twice.

    A `long` one computes for a second or more, and so is kept out of any process that serves taps, and out of the
    seals' way.
    """
    if long:
        _long.add(name)

    def register(work: Work) -> Work:
        @shared_task(name=name)
        @_through_outages()
        def task(id: int) -> None:
            if job_processes.has(id):
                return
            # After a restore, an old message's id is another job's.
            if not (row := Job.objects.filter(pk=id, name=name, status=Job.Status.WAITING).first()):
                return
            if not long:
                run(id, work)
            elif settings.PITBOOK_EMBEDDED:
                job_processes.start(name, id, partial(_is_running, id), partial(_blame_hanging, id))
            else:
                _run_in_a_slot(row, work)

        return work

    return register


def run(id: int, work: Work) -> None:
    """Do a waiting job. `Invalid` fails it for good; any other error leaves it for the sweep to try again."""
    if not (row := Job.objects.filter(pk=id, status=Job.Status.WAITING).first()):
        return
    waiting = Job.objects.filter(pk=id, status=Job.Status.WAITING, attempts=row.attempts)
    row.status = Job.Status.RUNNING
    row.attempts = row.attempts + 1
    if not waiting.update(status=row.status, attempts=row.attempts, touched_at=Now()):
        return
    ended = Event()
    _advanced[row.pk, row.attempts] = monotonic()
    transaction.on_commit(Thread(target=_pulse, args=(row, ended), daemon=True).start)  # it must see the row
    try:
        with connection.execute_wrapper(partial(_advancing, row)):
            outcome = {"status": Job.Status.DONE, "result": work(row) or {}, "progress": 100, "error": ""}
    except Overtaken:
        return
    except Invalid as error:
        outcome = {"status": Job.Status.FAILED, "error": error.message}
    except Exception as error:
        is_ours = not (isinstance(error, OSError) or waits.is_outage(error))
        log.error("Job %s (%s) failed: %s", row.pk, row.name, error, exc_info=is_ours)
        outcome = {"status": _after_failing(row, error), "error": f"{type(error).__name__}: {error}"}
    finally:
        ended.set()
        del _advanced[row.pk, row.attempts]
    _this_run(row).update(touched_at=Now(), **outcome)


def report_progress(row: Job, done: int, total: int) -> None:
    """Show how far a job has come. A run that was given up for dead, and has a successor, ends here."""
    if not _this_run(row).update(progress=min(99, 100 * done // max(total, 1)), touched_at=Now()):
        raise Overtaken


def retry(rows: QuerySet[Job]) -> int:
    """Give one more attempt to those that have used up theirs, after a rest that grows by a minute each time."""
    failed = rows.filter(status=Job.Status.FAILED, attempts__gte=MOST_ATTEMPTS)
    count = 0
    for attempts, error in set(failed.values_list("attempts", "error")):
        outlasted = attempts >= MOST_ATTEMPTS_IN_AN_OUTAGE and re.match(OUTAGE, error)
        allowed = MOST_ATTEMPTS_IN_AN_OUTAGE if outlasted else MOST_ATTEMPTS
        rest = min(timedelta(minutes=attempts - allowed), LONGEST_REST)
        rested = failed.filter(attempts=attempts, error=error, touched_at__lte=Now() - rest)
        count += rested.update(status=Job.Status.WAITING)
    return count


@shared_task(name="tables.tick")
@_through_outages()
def tick(name: str, seconds: int) -> None:
    """Queue a periodic job, once for each period however many beats fire, and not while one is still to do."""
    rows = Job.objects.filter(name=name)
    key = f"tick:{int(timezone.now().timestamp()) // seconds * seconds}"
    if not rows.filter(status__in=[Job.Status.WAITING, Job.Status.RUNNING]).exists():
        rows.filter(key__startswith="tick:", key__gt=key).delete()  # the clock went back: those periods come again
        queue(name, key)


@shared_task(name="tables.sweep")
@_through_outages()
def sweep() -> None:
    """Send again every job whose message or worker was lost, and tell of those in trouble."""
    waiting, running = (Job.objects.filter(status=status) for status in (Job.Status.WAITING, Job.Status.RUNNING))
    (waiting | running).filter(touched_at__gt=Now() + PULSE).update(touched_at=Now())  # the clock went back
    dead = running.filter(touched_at__lt=Now() - DEAD_AFTER)
    dead.filter(IN_AN_OUTAGE).update(status=Job.Status.WAITING)
    dead.filter(attempts__gte=MOST_ATTEMPTS).update(status=Job.Status.FAILED, error=Job.LOST)
    dead.update(status=Job.Status.WAITING, error=Job.LOST)
    lost = list(waiting.filter(touched_at__lt=Now() - LOST_AFTER).order_by("touched_at", "pk")[:MOST_RESENT])
    Job.objects.filter(pk__in=[row.pk for row in lost]).update(touched_at=Now())  # one commit: on SQLite, taps wait
    for row in lost:
        _wake(row)
    Job.objects.filter(status=Job.Status.DONE, key__startswith="tick:", touched_at__lt=Now() - TICKS_KEPT_FOR).delete()
    job_troubles.review()


def _run_in_a_slot(row: Job, work: Work) -> None:
    """With no slot free the job goes on waiting, and is woken by one that ends, or by the sweep."""
    with job_slots.taking(row.pk, row.attempts + 1) as taken:
        if not taken:
            if row.error == Job.LOST and job_slots.evict(row.pk, row.attempts):
                _blame_hanging(row.pk)
            return
        run(row.pk, work)
    untried = Job.objects.filter(name__in=_long, status=Job.Status.WAITING, attempts=0)
    if following := untried.order_by("pk").first():
        _wake(following)


def _is_running(id: int) -> bool:
    """If the database cannot say, the job is left to run."""
    try:
        return Job.objects.filter(pk=id, status=Job.Status.RUNNING).exists()
    except Error:
        return True
    finally:
        connection.close()


def _blame_hanging(id: int) -> None:
    Job.objects.filter(pk=id, status=Job.Status.WAITING).update(error=Job.HUNG)


def _is_periodic(row: Job) -> bool:
    return row.key.startswith("tick:")


def _after_failing(row: Job, error: Exception | None = None) -> Job.Status:
    if waits.is_outage(error) and (_is_periodic(row) or row.attempts < MOST_ATTEMPTS_IN_AN_OUTAGE):
        return Job.Status.WAITING
    return Job.Status.WAITING if row.attempts < MOST_ATTEMPTS else Job.Status.FAILED


def _this_run(row: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=row.pk, attempts=row.attempts)


def _advancing(row: Job, execute: Callable[..., Any], *query: Any) -> Any:
    """Any query is progress, since many steps of a job are long and cannot tell how far they have come."""
    result = execute(*query)
    _advanced[row.pk, row.attempts] = monotonic()
    return result


def _has_hung(row: Job) -> bool:
    now = monotonic()
    silent = now - _advanced.get((row.pk, row.attempts), now)
    is_capped = _is_periodic(row) or re.match(OUTAGE, row.error)  # outages add many attempts
    attempts = min(row.attempts, MOST_ATTEMPTS) if is_capped else row.attempts
    return silent > PATIENCE.total_seconds() * attempts


def _pulse(row: Job, ended: Event) -> None:
    """Tell the sweep that a job's process is alive, or else give up a job that has hung."""
    while not ended.wait(PULSE.total_seconds()):
        try:
            taken_for_lost = Q(error=Job.LOST) | IN_AN_OUTAGE  # the sweep keeps an outage's error
            _this_run(row).filter(taken_for_lost, status=Job.Status.WAITING).update(status=Job.Status.RUNNING)
            running = _this_run(row).filter(status=Job.Status.RUNNING)
            if _has_hung(row):
                running.update(status=_after_failing(row), error=Job.HUNG, touched_at=Now())
                job_troubles.review()
                job_processes.end_if_replaceable()
                return
            running.update(touched_at=Now())
        except Error as error:
            log.warning("Job %s (%s) cannot say that it is alive: %s", row.pk, row.name, error)
        finally:
            connection.close()


def _wake(row: Job) -> None:
    try:
        current_app.send_task(row.name, [row.pk], retry=False)
    except OperationalError as error:
        log.warning("Job %s (%s) waits for the sweep: %s", row.pk, row.name, error)
