"""Who is shown a trouble, where, and the troubles that only a web process can find."""

import pytest
from django.db import OperationalError, connection
from django.test import Client

from casino.monitoring.watch import QUIET_SECONDS, Watch
from tables import jobs, troubles
from tables.models import Staff, Trouble

TEXT = "The <b>disk</b> is full. Run `pitbook backup <file>`."
SHOWN = "The &lt;b&gt;disk&lt;/b&gt; is full. Run <code>pitbook backup &lt;file&gt;</code>."


def standing():
    return [trouble.key for trouble in troubles.standing()]


@pytest.mark.parametrize(
    ("name", "paths", "sees"),
    [
        ("admin", ["/start", "/admin/", "/admin/tables/staff/", "/imports", "/account", "/troubles/banner"], True),
        ("auditor", ["/days", "/floor", "/evidence", "/troubles/banner"], True),
        ("pit", ["/floor"], False),
    ],
)
def test_administrators_and_auditors_see_it_on_every_page(floor, client, name, paths, sees):
    client.force_login(Staff.objects.get(username=name))
    troubles.report("disk", TEXT)
    assert [path for path in paths if (SHOWN in client.get(path).text) != sees] == []
    troubles.heal("disk")
    assert SHOWN not in client.get(paths[0]).text
    assert (SHOWN in client.get("/troubles").text) == sees


def test_the_api_and_the_metrics_follow_it(floor, settings):
    settings.PITBOOK_METRICS_TOKEN = "right"
    api, scraper = floor.api("auditor"), Client(headers={"Authorization": "Bearer right"})
    troubles.report("disk", TEXT)
    assert [(row["key"], row["text"]) for row in api.get("troubles").json()] == [("disk", TEXT)]
    assert {"pitbook_troubles 1.0", 'pitbook_trouble{key="disk"} 1.0'} < set(scraper.get("/metrics").text.splitlines())
    troubles.heal("disk")
    assert (api.get("troubles").json(), api.get("troubles/past").json()[0]["text"]) == ([], TEXT)
    assert "pitbook_troubles 0.0" in scraper.get("/metrics").text


def test_a_web_process_notices_that_no_job_is_done(floor):
    watch = Watch(heard_at=0)
    jobs.run(jobs.queue("test", "tick:1").pk, lambda job: {})
    watch.look(QUIET_SECONDS - 1)
    assert standing() == []
    waiting = jobs.queue("test", "tick:2")
    watch.look(QUIET_SECONDS)
    Watch(heard_at=0).look(1)  # one that has only just started knows no better
    assert standing() == ["jobs"]
    jobs.run(waiting.pk, lambda job: {})
    watch.look(2 * QUIET_SECONDS)
    assert standing() == []


def test_a_failing_database_is_recorded_once_it_is_back(floor):
    def fail(*_):
        raise OperationalError("The server is gone.")

    watch = Watch(heard_at=0)
    with connection.execute_wrapper(fail):
        watch.look(15)
    watch.look(30)
    assert not Trouble.objects.exists()
    with connection.execute_wrapper(fail):
        watch.look(45)
        watch.look(10 * QUIET_SECONDS)
    assert standing() == ["database"]
    watch.look(10 * QUIET_SECONDS + 15)
    assert (standing(), Trouble.objects.get().key) == ([], "database")
