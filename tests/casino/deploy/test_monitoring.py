"""The log, the readiness route and the metrics."""

import json
import logging
import sys
from math import inf

import pytest
from django.test import Client
from prometheus_client.parser import text_string_to_metric_families

from audit.evidence.seals import seal_now
from casino.logs import Json
from tables.models import Job
from tests.floor import WIN


@pytest.mark.parametrize(
    ("text", "logged"),
    [
        ("with pbt_hush-hush_1 and pbd_hush", "with pbt_*** and pbd_***"),
        ("Authorization: Bearer hush", "Authorization: Bearer ***"),
        ("to redis://:hu@sh@redis:6379/0", "to redis://:***@redis:6379/0"),
        ("{'badge': '7', 'pin': '2468'}", "{'badge': '7', 'pin': ***}"),
        ("username=pit&password=hush&next=/", "username=pit&password=***&next=/"),
        ("argon2$argon2id$v=19$m=1,t=2$c2Fs$aHVzaA here", "argon2$*** here"),
        ("null value\nDETAIL:  Failing row contains (hush).", "null value\nDETAIL:  ***"),
        ("the key is (hush+key)", "the key is ***"),
    ],
)
def test_a_log_line_is_json_without_secrets(monkeypatch, text, logged):
    monkeypatch.setenv("PITBOOK_SECRET_KEY", "(hush+key)")
    try:
        raise ValueError(text)
    except ValueError:
        line = Json().format(logging.makeLogRecord({"msg": text, "levelname": "ERROR", "exc_info": sys.exc_info()}))
    assert "\n" not in line
    assert json.loads(line)["message"] == logged
    assert json.loads(line)["exception"].endswith(logged)


def test_it_is_not_ready_without_a_casino(db, client):
    assert (client.get("/healthz").status_code, client.get("/readyz").status_code) == (200, 503)


@pytest.mark.parametrize(("token", "given"), [("", "Bearer "), ("right", ""), ("right", "Bearer wröng")])
def test_metrics_need_their_token(client, settings, token, given):
    settings.PITBOOK_METRICS_TOKEN = token
    assert client.get("/metrics", headers={"Authorization": given}).status_code == 403


def test_metrics_follow_taps_seals_and_jobs(floor, time, settings):
    settings.PITBOOK_METRICS_TOKEN = "right"

    def figure(name):
        text = Client().get("/metrics", headers={"Authorization": "Bearer right"}).text
        samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
        return sum(sample.value for sample in samples if sample.name == f"pitbook_{name}")

    assert figure("seal_age_seconds") == figure("job_lag_seconds") == inf
    dealer, taps = floor.api("dealer"), figure("tap_seconds_count")
    seal_now()
    floor.deal()
    dealer.post("tables/BJ1/rounds/1/entries", {"step": 0, "entries": WIN.split()})
    dealer.get("tables/BJ1")
    assert figure("tap_seconds_count") == taps + 1

    Job.objects.all().delete()
    Job.objects.create(name="a", key="tick:1", status="done", queued_at=time.now, touched_at=time.now)
    Job.objects.create(name="b", key="1", queued_at=time.now, touched_at=time.now)
    time.passes(seconds=90)
    assert (figure("seal_age_seconds"), figure("unsealed_records"), figure("jobs")) == (90, 7, 1)
    Job.objects.create(name="a", key="tick:2", status="done", queued_at=time.now, touched_at=time.now)
    assert figure("job_lag_seconds") == 90
    Job.objects.update(status="done")
    time.passes(seconds=20)
    assert figure("job_lag_seconds") == 20  # nothing waits, but nothing is being queued either
