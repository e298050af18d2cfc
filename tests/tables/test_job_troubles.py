"""Jobs that hang, freeze or keep failing are run again and told of, and long ones leave room for the seals."""

import errno
import os
import signal
import subprocess
from datetime import date, timedelta
from time import sleep

import pytest
from celery import current_app
from django.db import InterfaceError, OperationalError
from django.utils import timezone

from audit import exports, retries, tasks
from payouts import Invalid
from tables import job_freezes, job_processes, job_slots, jobs, troubles
from tables.models import Job, Trouble
from tests.services import wait_for
from tests.tables.test_jobs import fail

FULL = OSError(errno.ENOSPC, "No space left on device", "/a/draft")


def told():
    jobs.sweep()
    return " ".join(trouble.text for trouble in troubles.standing())


def wear_out(job, work):
    for _ in range(jobs.MOST_ATTEMPTS):
        jobs.run(job.pk, work)


def test_a_pack_that_a_disk_fault_failed_is_tried_until_it_is_filed(floor):
    _, job, later, *_ = exports.file_pack(date(2026, 3, 10))
    wear_out(job, fail(FULL))
    jobs.run(later.pk, lambda job: {})
    assert "audit.export has failed: No space left on device. Mend" in told()

    assert retries.retry_failed() == 1
    assert "No space left" in told()
    jobs.run(job.pk, fail(FULL))
    assert retries.retry_failed() == 0  # it rests
    Job.objects.update(touched_at=timezone.now() - timedelta(minutes=2))
    assert retries.retry_failed() == 1
    jobs.run(job.pk, tasks.export)
    job.refresh_from_db()
    assert exports.file_of(job).exists()
    assert (told(), Trouble.objects.count()) == ("", 1)


def test_a_failed_periodic_job_is_told_of_until_a_later_one_is_done(floor):
    wear_out(jobs.queue("test", "tick:1"), fail(KeyError("Ann Lee")))
    assert "The job test has failed: KeyError. Mend" in told()
    assert retries.retry_failed() == 0
    jobs.run(jobs.queue("test", "tick:2").pk, lambda job: {})
    assert told() == ""


def test_a_periodic_job_outlasts_a_full_database_and_its_trouble_ends_with_that(floor):
    no_room = fail(OperationalError("database or disk is full"))
    periodic, asked = jobs.queue("test", "tick:1"), jobs.queue("other", "asked", asked_by=floor.pit.id)
    for job in [periodic] * 7 + [asked] * 7:
        wear_out(job, no_room)
    assert list(Job.objects.filter(pk__gte=periodic.pk).order_by("pk").values_list("status", "attempts")) == [
        ("waiting", 35),
        ("failed", 30),
    ]
    assert "The job test has failed: OperationalError. Mend" in told()
    jobs.run(periodic.pk, lambda job: {})
    assert "The job test" not in told()


def lose_its_run(job):
    Job.objects.filter(pk=job.pk).update(status="running", touched_at=timezone.now() - 2 * jobs.DEAD_AFTER)
    jobs.sweep()
    job.refresh_from_db()


@pytest.mark.parametrize(
    ("key", "error", "status"),
    [
        ("tick:1", OperationalError("database or disk is full"), "waiting"),
        ("tick:1", InterfaceError("connection already closed"), "waiting"),
        ("tick:1", KeyError(), "failed"),
        ("once", OperationalError("database or disk is full"), "waiting"),
        ("once", KeyError(), "failed"),
    ],
)
def test_a_job_outlasts_a_database_that_cannot_even_record_its_failure(floor, key, error, status):
    job = jobs.queue("test", key)
    wear_out(job, fail(error))
    for _ in range(2):
        lose_its_run(job)
        assert job.status == status
    assert "The job test has failed" in told()


def test_a_database_that_restarts_at_an_exports_last_attempt_does_not_end_it(floor):
    job = jobs.queue("test", "asked", asked_by=floor.pit.id)
    for error in [FULL] * 4 + [OperationalError("server closed the connection unexpectedly")]:
        jobs.run(job.pk, fail(error))
    jobs.run(job.pk, lambda row: {})
    job.refresh_from_db()
    assert (job.status, job.attempts) == ("done", 6)


def test_a_job_that_is_not_periodic_is_given_up_when_its_thirtieth_run_is_lost(floor):
    job = jobs.queue("test", "once")
    Job.objects.filter(pk=job.pk).update(attempts=30, error="OperationalError: database or disk is full")
    lose_its_run(job)
    assert job.status == "failed"


def test_a_periodic_jobs_lost_run_is_not_taken_for_a_later_one(floor):
    no_room = fail(OperationalError("database or disk is full"))

    def stalls(row):
        lose_its_run(job)
        jobs.run(job.pk, no_room)
        jobs.run(job.pk, lambda row: {"run": "later"})
        return {"run": "lost"}

    job = jobs.queue("test", "tick:1")
    wear_out(job, no_room)
    jobs.run(job.pk, stalls)
    job.refresh_from_db()
    assert (job.status, job.result) == ("done", {"run": "later"})


@pytest.mark.parametrize(("key", "patience"), [("tick:1", 25), ("once", 500)])
def test_a_long_outage_does_not_stretch_a_periodic_jobs_patience(db, monkeypatch, key, patience):
    now = [0]

    def work(row):
        now[0] += patience * 60
        at_the_limit = jobs._has_hung(row)
        now[0] += 1
        return {"hung": [at_the_limit, jobs._has_hung(row)]}

    monkeypatch.setattr(jobs, "monotonic", lambda: now[0])
    job = jobs.queue("test", key)
    Job.objects.update(attempts=99)
    jobs.run(job.pk, work)
    assert Job.objects.get().result == {"hung": [False, True]}


def test_a_refusal_is_a_trouble_only_if_nobody_asked_for_the_job(floor):
    jobs.run(jobs.queue("test", "asked", asked_by=floor.pit.id).pk, fail(Invalid("Too long for a PDF.")))
    assert told() == ""
    jobs.run(jobs.queue("test", "unasked").pk, fail(Invalid("Too long for a PDF.")))
    assert "Too long for a PDF." in told()


def test_a_job_that_hangs_is_given_up_and_run_again(live_floor, monkeypatch):
    seen = []

    def hangs(row):
        wait_for(Trouble.objects.exists, 20)
        seen.append(told())
        jobs.run(row.pk, lambda row: {"run": 2})
        return {"run": 1}

    monkeypatch.setattr(jobs, "PULSE", timedelta(milliseconds=50))
    monkeypatch.setattr(jobs, "PATIENCE", timedelta(0))
    job = jobs.queue("test", "key")
    jobs.run(job.pk, hangs)
    job.refresh_from_db()
    assert "The job test hung" in seen[0]
    assert (job.status, job.result, told()) == ("done", {"run": 2}, "")


@pytest.mark.parametrize("step", [lambda row: jobs.report_progress(row, 1, 2), lambda row: Trouble.objects.count()])
def test_progress_shows_that_a_job_has_not_hung(db, monkeypatch, step):
    now = [0]

    def work(row):
        now[0] += 301
        hung = jobs._has_hung(row)
        step(row)
        return {"hung": [hung, jobs._has_hung(row)]}

    monkeypatch.setattr(jobs, "monotonic", lambda: now[0])
    jobs.run(jobs.queue("test", "key").pk, work)
    assert Job.objects.get().result == {"hung": [True, False]}


def test_the_embedded_worker_kills_a_process_whose_job_no_longer_runs(monkeypatch):
    monkeypatch.setattr(job_processes, "LOOK_SECONDS", 0.001)
    looks = [False] * job_processes.MOST_IDLE_LOOKS + [True, False]
    with subprocess.Popen(["sleep", "30"]) as frozen:
        assert not job_processes._wait_or_kill(frozen, looks.pop)
    assert (frozen.returncode, looks) == (-signal.SIGKILL, [])


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_long_jobs_wait_for_a_slot_and_a_frozen_one_loses_its_own(floor, monkeypatch):
    def run(job):
        current_app.tasks[job.name](job.pk)
        job.refresh_from_db()
        return job.status

    monkeypatch.setattr(job_slots, "_slots", [])
    job_slots.make(1)
    first, second = (exports.ask("hold", "csv", {}, by=floor.auditor) for _ in range(2))
    if not (holder := os.fork()):
        with job_slots.taking(first.pk, 1):
            sleep(60)
        os._exit(0)
    wait_for(lambda: os.fstat(job_slots._slots[0].fileno()).st_size, 20)
    assert (run(second), run(jobs.queue("audit.seal", "tick:1"))) == ("waiting", "done")

    Job.objects.filter(pk=first.pk).update(status="running", attempts=1, touched_at=timezone.now() - timedelta(hours=1))
    assert told() == ""
    run(first)
    assert os.waitstatus_to_exitcode(os.waitpid(holder, 0)[1]) == -signal.SIGKILL
    assert "audit.export hung" in told()
    assert (run(first), run(second), told()) == ("done", "done", "")
    job_slots._slots[0].close()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_frozen_process_of_the_worker_is_a_trouble_until_it_is_killed(floor):
    def after(looks):
        for place in pool.places * looks:
            place.look()
        pool.tell()
        return told()

    pool = job_freezes.Pool(2)  # nobody has the second place, as while a process is replaced
    if not (frozen := os.fork()):
        job_slots.lock(pool.places[0].file)
        pool.places[0].beat(1)
        sleep(60)
        os._exit(0)
    wait_for(lambda: any(pool.places[0].pulse[:]), 20)
    assert after(job_freezes.TOLD_AFTER_LOOKS) == ""
    assert "is frozen" in after(1)
    assert os.waitpid(frozen, os.WNOHANG) == (0, 0)
    after(job_processes.MOST_IDLE_LOOKS)
    assert os.waitstatus_to_exitcode(os.waitpid(frozen, 0)[1]) == -signal.SIGKILL
    assert after(1) == ""
    for place in pool.places:
        place.file.close()


def after_an_outage(attempts, **fields):
    job = jobs.queue("test", "once")
    Job.objects.filter(pk=job.pk).update(attempts=attempts, error="OperationalError: database is locked", **fields)
    return job


def test_an_outage_does_not_stretch_any_other_jobs_patience(db, monkeypatch):
    now = [0]

    def work(row):
        now[0] += 25 * 60
        at_the_limit = jobs._has_hung(row)
        now[0] += 1
        return {"hung": [at_the_limit, jobs._has_hung(row)]}

    monkeypatch.setattr(jobs, "monotonic", lambda: now[0])
    jobs.run(after_an_outage(29).pk, work)
    assert Job.objects.get().result == {"hung": [False, True]}


@pytest.mark.parametrize(("attempts", "minutes", "count"), [(30, 0, 1), (32, 1, 0), (32, 2, 1), (7, 1, 0), (7, 2, 1)])
def test_rests_after_an_outage_grow_from_nothing(db, attempts, minutes, count):
    after_an_outage(attempts, status="failed", touched_at=timezone.now() - timedelta(minutes=minutes, seconds=5))
    assert jobs.retry(Job.objects.all()) == count


def test_a_run_that_was_taken_for_lost_after_an_outage_is_running_again_at_its_next_pulse(live_floor, monkeypatch):
    """Or `pitbook serve` would kill its process as frozen."""

    def work(row):
        Job.objects.filter(pk=row.pk).update(status="waiting")  # as the sweep does, which keeps the error
        wait_for(Job.objects.filter(pk=row.pk, status="running").exists, 5)
        return {"went on": True}

    monkeypatch.setattr(jobs, "PULSE", timedelta(milliseconds=50))
    job = after_an_outage(1)
    jobs.run(job.pk, work)
    job.refresh_from_db()
    assert job.result == {"went on": True}
