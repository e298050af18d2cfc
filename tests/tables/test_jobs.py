import threading
from datetime import timedelta

import pytest
from celery import current_app
from django.utils import timezone

from payouts import Invalid
from tables import jobs
from tables.models import Job
from tests.services import wait_for

pytestmark = pytest.mark.django_db


def fail(error):
    def work(job):
        raise error

    return work


def test_a_job_is_queued_once_and_run_once_however_many_messages_come():
    runs = []
    job = jobs.queue("test", "key", n=2)
    assert jobs.queue("test", "key", n=3) == job
    for _ in range(2):
        jobs.run(job.pk, lambda job: runs.append(job.arguments) or {"made": 1})
    job.refresh_from_db()
    assert (runs, job.status, job.progress, job.result) == ([{"n": 2}], "done", 100, {"made": 1})


def test_two_beats_make_one_job():
    for _ in range(2):
        jobs.tick("test", 10**9)
        Job.objects.update(status="done")
    assert Job.objects.count() == 1


def test_a_failing_job_is_tried_again_but_not_for_ever():
    job, statuses = jobs.queue("test", "key"), []
    for _ in range(jobs.MOST_ATTEMPTS):
        jobs.run(job.pk, fail(OSError("Disk full")))
        statuses.append(Job.objects.get().status)
    assert (statuses, Job.objects.get().error) == (["waiting"] * 4 + ["failed"], "OSError: Disk full")


def test_a_job_with_bad_input_fails_at_once_with_the_reason():
    jobs.run(jobs.queue("test", "key").pk, fail(Invalid("Too long for a PDF.")))
    assert (Job.objects.get().status, Job.objects.get().error) == ("failed", "Too long for a PDF.")


@pytest.mark.parametrize(("seconds", "status"), [(-5, "running"), (-20, "waiting"), (3600, "running")])
def test_the_sweep_frees_a_job_whose_worker_was_lost(seconds, status):
    jobs.queue("test", "key")
    Job.objects.update(status="running", touched_at=timezone.now() + timedelta(seconds=seconds))
    jobs.sweep()
    job = Job.objects.get()
    assert job.status == status
    assert job.touched_at <= timezone.now()  # if the clock went back, its silence is counted from now


def test_a_job_that_reports_no_progress_is_not_taken_for_dead(monkeypatch, transactional_db):
    def work(job):
        long_ago = timezone.now() - timedelta(hours=1)
        Job.objects.update(touched_at=long_ago)
        wait_for(Job.objects.filter(touched_at__gt=long_ago).exists, 10)
        jobs.sweep()
        return {"after the sweep": Job.objects.get().status}

    monkeypatch.setattr(jobs, "PULSE", timedelta(milliseconds=20))
    jobs.run(jobs.queue("test", "key").pk, work)
    assert Job.objects.get().result == {"after the sweep": "running"}


def test_no_pulse_waits_for_the_transaction_in_which_a_job_runs():
    before = set(threading.enumerate())
    jobs.run(jobs.queue("test", "key").pk, lambda job: {"threads": len(set(threading.enumerate()) - before)})
    assert Job.objects.get().result == {"threads": 0}


@pytest.mark.parametrize("reports", [True, False])
def test_a_run_that_was_given_up_for_dead_leaves_the_job_to_its_successor(reports):
    went_on = []

    def stalls(job):
        Job.objects.update(status="waiting")
        jobs.run(job.pk, lambda job: {"run": 2})
        if reports:
            jobs.report_progress(job, 1, 2)
            went_on.append(job)
        return {"run": 1}

    jobs.run(jobs.queue("test", "key").pk, stalls)
    job = Job.objects.get()
    assert (job.status, job.result, job.progress, went_on) == ("done", {"run": 2}, 100, [])


def test_periodic_jobs_go_on_while_the_clock_makes_up_a_step_back(monkeypatch):
    start, ticked = timezone.now(), []
    for minutes in 0, 1, 2, 3, 0, 1, 2, 3:
        monkeypatch.setattr(timezone, "now", lambda minutes=minutes: start + timedelta(minutes=minutes))
        jobs.tick("test", 60)
        ticked.append(Job.objects.filter(status="waiting").update(status="done"))
    assert ticked == [1, 1, 1, 1, 0, 1, 1, 1]


def test_a_message_does_not_run_a_job_of_another_name():
    current_app.loader.import_default_modules()
    current_app.tasks["audit.roll_up"](jobs.queue("test", "key").pk)
    assert Job.objects.get().status == "waiting"
