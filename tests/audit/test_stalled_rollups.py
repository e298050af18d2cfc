"""A table whose records cannot be rolled up holds no other table back."""

import pytest

from audit import rollups, tasks
from audit.models import ShiftRollup
from payouts import Invalid
from tables import jobs
from tables.models import Job
from tests.audit.report_json import as_csv, read, rows
from tests.floor import BLACKJACK, LOSE, WIN


@pytest.fixture(params=[KeyError("main"), Invalid("No such game.")], ids=["a fault", "unreadable rules"])
def stalled(request, floor, monkeypatch):
    """BJ1, which is rolled up first, fails until the fixture's value is called."""
    floor.add_table("BJ2", BLACKJACK)
    floor.open("BJ2", floor.dealer2)
    floor.deal(WIN)
    floor.deal(LOSE, code="BJ2")
    broken = {floor.table().id}
    tally = rollups.tally

    def failing(stream, *run):
        if stream in broken:
            raise request.param
        return tally(stream, *run)

    monkeypatch.setattr(rollups, "tally", failing)
    return broken.clear


def rolled_up():
    return dict(ShiftRollup.objects.values_list("table__code", "played_win"))


def test_the_job_does_the_others_names_the_table_and_is_tried_again(stalled, caplog):
    job = jobs.queue("audit.roll_up", "test")
    jobs.run(job.pk, tasks.roll_up)
    job.refresh_from_db()
    assert job.status == Job.Status.WAITING
    assert job.error.startswith("Stalled: The roll-ups are behind for BJ1 (")
    assert "Table BJ1 cannot be rolled up" in caplog.text
    assert rolled_up() == {"BJ2": 10_00}

    stalled()
    jobs.run(job.pk, tasks.roll_up)
    job.refresh_from_db()
    assert job.status == Job.Status.DONE
    assert rolled_up() == {"BJ1": -10_00, "BJ2": 10_00}


def test_a_rebuild_does_the_others_and_fails(stalled):
    with pytest.raises(rollups.Stalled, match="behind for BJ1"):
        rollups.rebuild()
    assert rolled_up() == {"BJ2": 10_00}


def test_reports_answer_for_the_others_and_say_which_table_is_behind(stalled, floor):
    assert rows("hold", "table", "handle") == [("BJ1", "0.00"), ("BJ2", "10.00")]
    api = floor.api("auditor")
    for name in "hold", "expected", "penetration", "dealers", "side-bets":
        for report in read(name), api.get(f"reports/{name}").json():
            assert report["notes"][0].startswith("Not up to date: the sums of BJ1 are behind")
    assert [row["behind"] for row in as_csv("hold")] == ["BJ1", "BJ1"]

    stalled()
    assert rows("hold", "table", "handle") == [("BJ1", "10.00"), ("BJ2", "10.00")]
    assert "behind" not in str(read("hold"))
