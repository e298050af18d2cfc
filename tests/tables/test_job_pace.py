import pytest
from django.db.models.functions import Now

from tables import job_pace
from tables.jobs import Overtaken
from tables.models import Job


@pytest.fixture
def work(db, monkeypatch):
    """Does steps of these lengths by a made-up clock, in a job that has 10 seconds. Gives how long it rested."""
    row = Job.objects.create(name="a job", key="", status=Job.Status.RUNNING, queued_at=Now(), touched_at=Now())
    worked, rests = [], []
    monkeypatch.setattr(job_pace, "monotonic", lambda: sum(worked) + sum(rests))
    monkeypatch.setattr(job_pace, "sleep", rests.append)

    def run(steps):
        progress = job_pace.unhurried(row, seconds=10)
        for done, seconds in enumerate(steps, 1):
            worked.append(seconds)
            progress(done, len(steps))
        return rests

    return run


def test_it_rests_nine_times_as_long_as_it_works_but_not_at_the_end(work):
    assert work([0.01, 0.02, 0.01]) == pytest.approx([0.09, 0.18])


def test_a_slow_first_step_is_not_followed_by_a_long_rest(work):
    assert work([2, 0.01]) == [0.5]


def test_more_work_is_spread_evenly_over_its_time(work):
    assert work([0.01] * 500) == pytest.approx([0.01] * 499)


def test_a_backlog_is_worked_off_with_no_rest_and_shows_its_progress(work):
    assert set(work([1] * 20)) == {0}
    assert Job.objects.get().progress == 99


def test_a_run_that_has_a_successor_ends(work):
    Job.objects.update(attempts=2)
    with pytest.raises(Overtaken):
        work([1, 1])
