from datetime import timedelta

import pytest
from django.utils import timezone

from payouts import Invalid
from tables import jobs
from tables.models import Job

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


@pytest.mark.parametrize(("minutes", "status"), [(-1, "running"), (-6, "waiting"), (60, "waiting")])
def test_the_sweep_frees_a_job_whose_worker_was_lost(minutes, status):
    jobs.queue("test", "key")
    Job.objects.update(status="running", touched_at=timezone.now() + timedelta(minutes=minutes))
    jobs.sweep()
    assert Job.objects.get().status == status
