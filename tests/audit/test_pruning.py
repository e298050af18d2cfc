"""Old exports, finished jobs and dead sign-ins are pruned by a setting."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse

from audit import exports, nightly, pruning, tasks
from casino.dashboard.selectors.first_steps import controls
from tables import jobs, steady
from tables.actions import access, house
from tables.actor import SYSTEM, Actor
from tables.models import Casino, Job, Record, Staff, Token
from tests.floor import PIN, Api

HOLD = {"report": "hold", "format": "csv"}
NOTHING = {"exports": 0, "jobs": 0, "sign_ins": 0}


@pytest.fixture
def export(floor, time):
    """The answer to a request for one, which was made just now."""
    steady.look()
    asked = floor.api("auditor").post("exports", HOLD, key="once").json()
    jobs.run(asked["id"], exports.make)
    Job.objects.update(touched_at=time.now)  # which is otherwise by the database's clock
    return asked


def runs(time, days):
    for _ in range(days):
        time.passes(days=1)
        steady.look()


def test_it_is_off_until_set_and_then_takes_only_what_is_old_and_no_part_of_the_books(floor, time, export, client):
    device, code = access.add_device(by=floor.admin, table=floor.table(), name="Tablet")
    tablet = Api(access.pair_device(by=SYSTEM, pairing_code=code)[1])
    signed_in = tablet.post("sign-ins", {"badge": "dealer", "pin": PIN}, key="in").json()
    Session.objects.create(session_key="dead", expire_date=time.now)
    auditor = floor.api("auditor")
    verification = auditor.post("verifications", key="verify").json()
    for _ in range(2):
        runs(time, days=1)
        jobs.run(nightly.queue_if_due().pk, tasks.run_nightly)
    in_pack = Job.objects.get(key__endswith=".xlsx", arguments__pack="2026-03-10")
    jobs.run(in_pack.pk, exports.make)
    in_pack.refresh_from_db()
    Job.objects.filter(name="audit.verify").update(status="done")
    Job.objects.update(touched_at=time.now)
    sha256 = auditor.get(f"exports/{export['id']}").json()["sha256"]

    runs(time, days=8)
    assert pruning.prune() == {}
    assert [control.on for control in controls(Casino.objects.get()) if control.title == "pruning"] == [False]
    assert floor.api("admin").post("settings", {"prune_days": 10}).status_code == 201
    assert pruning.prune() == NOTHING
    runs(time, days=4)
    live, _ = access.sign_in_at_tablet(by=Actor(None, "tablet", device.pk, device.table_id), badge="pit", pin=PIN)
    assert pruning.prune() == {"exports": 1, "jobs": 2, "sign_ins": 2}
    assert pruning.prune() == NOTHING
    assert Record.objects.filter(kind="pruned").count() == 1

    assert [file.name.split("-")[0] for file in exports.folder().iterdir()] == [str(in_pack.pk)]
    assert list(Token.objects.exclude(device=None)) == [live]
    entry = auditor.get(f"exports/{export['id']}").json()
    assert (entry["pruned"], entry["sha256"]) == (True, sha256)
    gone = auditor.get(f"exports/{export['id']}/file")
    assert gone.status_code == 404
    assert f"was pruned for its age, and had the SHA-256 {sha256}" in gone.json()["detail"]
    client.force_login(Staff.objects.get(username="auditor"))
    assert ">Pruned<" in client.get(reverse("downloads")).text

    assert auditor.post("exports", HOLD, key="once").json() == export
    assert auditor.post("verifications", key="verify").json() == verification
    assert tablet.post("sign-ins", {"badge": "dealer", "pin": PIN}, key="in").json() == signed_in | {"secret": None}
    night = nightly.queue_if_due()
    jobs.run(night.pk, tasks.run_nightly)
    night.refresh_from_db()
    assert (night.result["intact"], night.result["days"][0]) == (True, "2026-03-12")
    exports.file_of(in_pack).write_bytes(b"Another file")
    assert f"The file of export {in_pack.pk}" in nightly.check()["summary"][0]


def test_a_clock_that_is_ahead_prunes_nothing_even_if_it_is_confirmed(floor, time, export):
    house.change_settings(by=floor.admin, prune_days=2)
    time.passes(days=365)
    assert pruning.prune() == {}
    steady.look(believe=True)
    assert pruning.prune() == NOTHING
    assert steady.reckon().ago(timedelta(days=2)) == time.now - timedelta(days=367)
    runs(time, days=4)
    assert pruning.prune()["exports"] == 1
