"""Starts production from the files in deploy/, and uses it through TLS."""

import json
import re
import tempfile
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlencode

import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.casino.deploy.files import PROCESSES
from tests.casino.deploy.server import Server
from tests.casino.deploy.small_casino import made_on_sqlite
from tests.floor import PASSWORD, WIN
from tests.services import NotInstalled, Postgres, Redis, wait_for

FORBIDDEN = [
    "UPDATE tables_record SET kind = 'x'",
    "DELETE FROM tables_record",
    "TRUNCATE tables_record",
    "DROP TRIGGER journal_no_change ON tables_record",
    "ALTER TABLE tables_record DISABLE TRIGGER ALL",
    "ALTER TABLE tables_record RENAME TO gone",
    "CREATE OR REPLACE TRIGGER journal_no_change BEFORE TRUNCATE ON tables_record EXECUTE FUNCTION journal_refuse()",
    "CREATE OR REPLACE FUNCTION journal_refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RETURN NEW; END $$",
    "DROP FUNCTION journal_refuse CASCADE",
    "DROP TABLE tables_record",
    "DROP SCHEMA public CASCADE",
    "SET session_replication_role = replica",
    "SET ROLE pitbook_owner",
    "CREATE TEMPORARY TABLE tables_record (id int)",
]


@pytest.fixture
def production():
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        try:
            postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            server = Server(folder, stack, postgres, redis, PITBOOK_WEB_PROCESSES="2", PITBOOK_JOB_PROCESSES="1")
            server.start("nginx")
        except NotInstalled as missing:
            pytest.skip(str(missing))
        yield server, postgres, redis


def test_a_casino_moves_from_sqlite_to_production_and_deals_on(production):
    server, postgres, redis = production
    backup, _, token = made_on_sqlite()
    server.pitbook("restore", backup, **server.owner)
    running = {name: server.start(name) for name in PROCESSES}
    as_owner = server.start("beat", log="as-owner", **server.owner)

    def ready():
        for name, process in running.items():
            assert process.poll() is None, server.log(name).read_text()
        return server.request("/readyz").status == 200

    wait_for(ready, 180, errors=OSError)
    assert server.request("/static/pitbook/theme.css").status == 200
    assert "Secure" in sign_in(server).headers["Set-Cookie"]

    with psycopg.connect(server.env["DATABASE_URL"], autocommit=True) as application:
        for statement in FORBIDDEN:
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                application.execute(statement)
        deal(server, token)
        rolled_up = "SELECT sum(rounds) = 4 FROM audit_shiftrollup"
        wait_for(lambda: application.execute(rolled_up).fetchone()[0], 120)
    assert as_owner.wait(60) == 1
    assert "'pitbook_owner' could alter the journal" in server.log("as-owner").read_text()

    redis.stop()
    deal(server, token)
    assert ready()
    assert server.request("/metrics", token).status == 403
    for _ in range(4):  # whichever worker answers, it counts the other's taps too
        figures = metrics(server)
        assert figures["pitbook_tap_seconds_count"] == 2 * len(WIN.split())
    assert figures["pitbook_unsealed_records"] > 0
    assert 0 < figures["pitbook_seal_age_seconds"] < 600
    assert 0 <= figures["pitbook_job_lag_seconds"] < 600
    assert server.pitbook("backup", server.files.folder).endswith(".zip\n")

    postgres.stop()
    assert server.request("/readyz").status == 503
    assert server.request("/healthz").status == 200
    assert server.request("/api/v1/tables/BJ1", token).status == 503
    assert metrics(server)["pitbook_database_up"] == 0

    running["web"].terminate()
    assert running["web"].wait(60) == 0
    access = server.files.folder / "var/log/nginx/access.log"
    logged = wait_for(access.read_text) + "".join(server.log(name).read_text() for name in PROCESSES)
    assert any("out of reach" in json.loads(line).get("message", "") for line in logged.splitlines())
    assert all(json.loads(line)["time"] for line in logged.splitlines())
    assert not [secret for secret in (token, PASSWORD, *server.secrets) if secret in logged]


def deal(server, token):
    round = server.request("/api/v1/tables/BJ1/rounds", token, {"bets": [{"seat": 1, "main": "10"}]}).json
    for step, entry in enumerate(WIN.split()):
        path = f"/api/v1/tables/BJ1/rounds/{round['number']}/entries"
        round = server.request(path, token, {"step": step, "entry": entry}).json
    assert (round["status"], round["net"]) == ("settled", {"1": "10.00"})


def sign_in(server):
    page = server.request("/sign-in")
    assert "max-age" in page.headers["Strict-Transport-Security"]
    csrf = re.search(r"csrftoken=(\w+)", page.headers["Set-Cookie"])[1]
    form = urlencode({"username": "pit", "password": PASSWORD, "csrfmiddlewaretoken": csrf})
    response = server.request("/sign-in", body=form, Cookie=f"csrftoken={csrf}", Origin="https://pitbook.test")
    assert response.status == 302
    return response


def metrics(server):
    text = server.request("/metrics", server.env["PITBOOK_METRICS_TOKEN"]).text
    return {sample.name: sample.value for family in text_string_to_metric_families(text) for sample in family.samples}
