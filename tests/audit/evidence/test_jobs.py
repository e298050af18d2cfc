"""The nightly job, and the verifications that an auditor asks for."""

from celery import current_app

import audit.tasks  # noqa: F401 (registers the tasks)
from audit import nightly
from audit.evidence.seals import seal_now
from tables import troubles
from tables.models import Alert, Job, Period
from tests.floor import WIN


def work(job):
    current_app.tasks[job.name](job.pk)
    job.refresh_from_db()
    assert (job.status, job.error) == ("done", "")
    return job.result


def test_the_nightly_job_is_queued_once_a_day_and_catches_up(played, time):
    assert nightly.queue_if_due() is None
    time.passes(hours=10, minutes=59)
    assert nightly.queue_if_due() is None
    time.passes(minutes=1)
    job = nightly.queue_if_due()
    assert nightly.queue_if_due() == job
    result = work(job)
    assert (result["days"], result["rounds"], result["signer_checked"]) == (["2026-03-10"], 2, True)

    played.deal(WIN)  # late, and still on the period of the 10th
    time.passes(days=2)
    result = work(nightly.queue_if_due())
    assert (result["days"], result["rounds"], result["intact"]) == (["2026-03-11", "2026-03-12"], 1, True)
    assert not Alert.objects.exists()
    packs = {job.arguments["pack"] for job in Job.objects.filter(key__startswith="pack:")}
    assert packs == {"2026-03-10", "2026-03-11", "2026-03-12"}


def test_the_nightly_job_raises_one_alert_for_a_difference(played, time):
    Period.objects.update(opener=1)
    time.passes(days=1)
    assert work(nightly.queue_if_due())["intact"] is False
    nightly.check()
    assert "has opener 1, but the journal gives 2000000" in Alert.objects.get().text
    assert [trouble.key for trouble in troubles.standing()] == ["verification"]

    Period.objects.update(opener=20_000_00)
    time.passes(days=1)
    assert work(nightly.queue_if_due())["rounds"] == 2  # those that the failed night did not settle
    assert troubles.standing() == []


def test_an_auditor_asks_for_a_verification_and_reads_its_result(played):
    api, seal = played.api("auditor"), seal_now()
    asked = api.post("verifications", key="once")
    assert (asked.status_code, asked.json()) == (201, api.post("verifications", key="once").json())
    (waiting,) = api.get("verifications").json()["verifications"]
    assert (waiting["key"], waiting["status"], waiting["nightly"]) == (str(asked.json()["id"]), "waiting", False)

    work(Job.objects.get(name="audit.verify"))
    listed = api.get("verifications").json()
    (done,) = listed["verifications"]
    assert (done["progress"], done["result"]["intact"], done["result"]["unsealed"]) == (100, True, 1)
    assert (listed["last_seal"]["number"], listed["last_seal"]["hash"]) == (seal.number, seal.hash)
    dealer = played.api("dealer")
    assert dealer.get("verifications").status_code == dealer.post("verifications").status_code == 403
