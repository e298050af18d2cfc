"""A lock that is held, and a database that is full, frozen, restarted or behind a pooler."""

import os
import re
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from html import unescape
from time import sleep

import psycopg
import pytest
from django.db import Error, close_old_connections, connection, transaction

from audit.evidence import journal_rows
from casino.postgres import base, silence
from casino.sqlite import base as sqlite
from tables import waits
from tables.actions import access
from tables.journal.transaction import writing
from tables.models import Device, Pit, Record, Staff
from tests.floor import BLACKJACK, PIN, Api, at_once
from tests.services import NotInstalled, PgBouncer, wait_for

TAP = ("tables/BJ1/rounds/1/entries", {"step": 0, "entry": "2S"}, "one key")
HOUSE = "SELECT FROM tables_casino FOR NO KEY UPDATE"
BJ1 = "SELECT FROM tables_table WHERE code = 'BJ1' FOR NO KEY UPDATE"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(waits, "longest", lambda: 0.1)


def another_session(database):
    return psycopg.connect(host=database["HOST"], port=database["PORT"], user=database["USER"], dbname=database["NAME"])


@contextmanager
def held(statement, database=None):
    """By a process that has frozen. SQLite has only the one lock."""
    if connection.vendor == "sqlite":
        other, statement = sqlite3.connect(connection.settings_dict["NAME"]), "BEGIN IMMEDIATE"
    else:
        other = another_session(database or connection.settings_dict)
    with closing(other):
        other.execute(statement)
        yield


def readiness(client):
    answer = client.get("/readyz")
    return answer.status_code, answer.json()["status"]


def test_a_tap_at_a_held_lock_gets_503_and_goes_through_later_under_its_key(live_floor, impatient):
    live_floor.deal()
    tablet = live_floor.api("dealer")
    with held(BJ1):
        answer = tablet.post(*TAP)
        assert (answer.status_code, answer.json()["code"], answer["Retry-After"]) == (503, "unavailable", "1")
        assert tablet.get("tables/BJ1").status_code == 200
    assert tablet.post(*TAP).status_code == 201
    assert Record.objects.filter(kind="entered").count() == 1


def test_a_tablet_that_cannot_be_noted_as_heard_from_is_answered(live_floor, impatient, monkeypatch):
    monkeypatch.setattr(base, "STATEMENT_WAITS", "lock_timeout = 50")
    connection.close()
    _, code = access.add_device(by=live_floor.admin, name="Tablet", table=live_floor.table())
    paired = Api().post("pairings", {"pairing_code": code}).json()["secret"]
    tablet = Api(Api(paired).post("sign-ins", {"badge": "dealer", "pin": PIN}).json()["secret"])
    Device.objects.update(seen_at=None)
    with held("SELECT FROM tables_device FOR UPDATE"):
        assert tablet.get("tables/BJ1").status_code == 200


def test_a_tap_gets_503_behind_a_thread_of_its_own_process(live_floor, impatient):
    live_floor.deal()
    tablet = live_floor.api("dealer")
    with writing("BJ1", by=live_floor.pit):
        assert at_once(lambda: tablet.post(*TAP).status_code) == [503]


def test_only_half_the_threads_wait_long_and_the_rest_hardly_at_all_in_a_jam(live_floor, settings, monkeypatch):
    settings.PITBOOK_WEB_THREADS = 2
    monkeypatch.setattr(waits, "_room", room := waits._Room())
    monkeypatch.setattr(waits, "IN_A_REQUEST", 60)
    monkeypatch.setattr(waits, "longest", lambda: 60)
    live_floor.deal()
    first, second = live_floor.api("dealer"), live_floor.api("dealer")
    with ThreadPoolExecutor() as threads:
        with held(BJ1):
            patient = threads.submit(at_once, lambda: first.post(*TAP).status_code)
            wait_for(lambda: room.waiting)
            assert second.post(*TAP).status_code == 503
            with waits.request(), waits.waiting() as seconds:
                assert seconds == waits.A_GLANCE
            assert not patient.done()
        assert patient.result() == [201]


def test_a_short_wait_goes_on_while_sqlites_queue_moves(monkeypatch):
    class Busy:
        """Others have a turn during each of the first two waits."""

        def acquire(self, blocking=True, timeout=None):
            turn.transactions += blocking
            return turn.transactions == 3

    monkeypatch.setattr(waits, "_room", room := waits._Room())
    room.waiting = 1000
    turn = sqlite._Turn()
    turn.lock = Busy()
    with waits.request():
        turn.take()
    assert (turn.transactions, room.jammed_until) == (3, 0)


def test_a_requests_locks_share_its_three_seconds():
    with waits.request():
        with waits.waiting() as first:
            sleep(0.05)
        with waits.waiting() as second:
            assert second <= first - 0.05 < 3


def test_a_form_at_a_held_lock_keeps_what_was_typed_and_is_done_once(live_floor, client, impatient):
    client.force_login(Staff.objects.get(username="admin"))
    typed = {"name": 'Salón "<b>" & Co', "form_key": "the page's"}
    with held(HOUSE):
        page = client.post("/admin/tables/pit/add/", typed)
    assert page.status_code == 503
    assert "What you typed is kept" in page.text
    kept = {name: unescape(value) for name, value in re.findall(r'hidden" name="(\w+)" value="([^"]*)"', page.text)}
    assert kept == typed
    assert [client.post("/admin/tables/pit/add/", kept).status_code for _ in range(2)] == [302, 302]
    assert Pit.objects.filter(name=typed["name"]).count() == 1


def test_a_503_page_asks_again_for_a_password_or_a_pin(live_floor, client, impatient):
    client.force_login(Staff.objects.get(username="admin"))
    person = {"username": "new", "name": "Demo New", "role": "dealer", "badge": "9"}
    for path, typed, secrets in [
        ("/sign-in", {"username": "admin"}, {"password": "not to be seen"}),
        ("/account", {"pin": ""}, {"pin-old": "739104", "pin-new": "582617", "pin-again": "582617"}),
        ("/admin/tables/staff/add/", person | {"password": ""}, {"pin": "582617"}),
    ]:
        with held(HOUSE):
            page = client.post(path, typed | secrets)
        assert page.status_code == 503
        assert dict(re.findall(r'hidden" name="(\w+)" value="([^"]*)"', page.text)) == typed
        assert re.findall(r'password" name="([\w-]+)"', page.text) == list(secrets)
        assert not any(secret in page.text for secret in secrets.values())


def test_it_is_not_ready_while_no_tap_could_get_its_locks(live_floor, client, impatient):
    with held("LOCK tables_record IN SHARE MODE"):
        assert readiness(client) == (503, "locked")
    assert readiness(client) == (200, "ok")


@contextmanager
def no_room():
    """A quota stands in for a full disk, which takes root to make."""
    if connection.vendor == "postgresql":
        with transaction.atomic():
            connection.cursor().execute("SET LOCAL temp_file_limit = 0")
            yield
            transaction.set_rollback(True)
        return
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_it_is_not_ready_while_the_disk_has_no_room(floor, client, caplog):
    caplog.set_level("ERROR")  # the quota would hit the test's own output too
    with no_room():
        full = readiness(client)
    assert (full, readiness(client)) == ((503, "cannot write"), (200, "ok"))


def test_a_held_table_holds_up_no_other(live_floor, postgres, client):
    live_floor.add_table("BJ2", BLACKJACK)
    live_floor.open("BJ2", live_floor.dealer2)
    with held(BJ1):
        assert live_floor.api("dealer2").post("tables/BJ2/buy-ins", {"amount": "100"}).status_code == 201
        assert readiness(client) == (200, "ok")


def abandon_a_transaction(floor, postgres):
    with pytest.raises(Error) as ended, writing("BJ1", by=floor.pit), closing(another_session(postgres)) as other:
        other.execute(f"SET lock_timeout = '20s'; {BJ1}")  # which raises no error of Django's
    assert waits.is_outage(ended.value)


def test_an_abandoned_transaction_ends_but_one_that_is_long_by_nature_does_not(live_floor, postgres, settings):
    settings.PITBOOK_ABANDONED_AFTER = 0.3
    abandon_a_transaction(live_floor, postgres)
    for long_by_nature in journal_rows.snapshot, connection.schema_editor:
        with long_by_nature():
            sleep(0.4)
            assert Record.objects.exists()


def test_the_first_request_after_a_restart_is_served(live_floor, postgres, monkeypatch):
    tablet = live_floor.api("dealer")
    monkeypatch.setattr(connection, "close_at", None)  # kept, as it is outside the tests
    with closing(another_session(postgres)) as other:
        other.execute("SELECT pg_terminate_backend(%s, 10000)", [connection.connection.info.backend_pid])
    close_old_connections()  # as each request begins, except from the test client
    assert tablet.get("tables/BJ1").status_code == 200


@pytest.fixture
def pooler(live_floor, postgres, monkeypatch):
    with ExitStack() as stack:
        try:
            bouncer = stack.enter_context(PgBouncer(postgres["PORT"]))
        except NotInstalled as missing:
            pytest.skip(str(missing))
        connection.close()
        stack.callback(connection.close)
        stack.enter_context(monkeypatch.context()).setitem(connection.settings_dict, "PORT", bouncer.port)
        with held("SELECT"), held("SELECT"), held("SELECT"):
            pass  # the pool now has three sessions
        yield bouncer


def test_everything_works_behind_pgbouncer(live_floor, postgres, pooler, settings, impatient, monkeypatch):
    live_floor.deal()
    tablet = live_floor.api("dealer")
    assert {tablet.get("tables/BJ1").status_code for _ in range(6)} == {200}
    assert len(list(Record.objects.iterator(chunk_size=2))) == Record.objects.count()
    with held(BJ1, postgres):
        assert tablet.post(*TAP).status_code == 503
    assert tablet.post(*TAP).status_code == 201
    monkeypatch.setattr(base, "STATEMENT_WAITS", "lock_timeout = 50")
    with held("LOCK tables_pit", postgres), pytest.raises(Error, match="lock timeout"):
        Pit.objects.update(name="Outside any transaction")
    assert live_floor.differences() == []
    settings.PITBOOK_ABANDONED_AFTER = 0.3
    abandon_a_transaction(live_floor, postgres)


def test_requests_give_up_on_a_frozen_database_until_it_thaws(live_floor, pooler, client):
    """The pooler is frozen in its place, since other tests share the server."""
    tablet = live_floor.api("dealer")
    os.kill(pooler.process.pid, signal.SIGSTOP)
    assert tablet.get("tables/BJ1").status_code == 503
    assert connection.connection.question.meets_silence
    connection.close()
    assert readiness(client) == (503, "no database")
    with waits.request(), pytest.raises(Error, match=silence.SILENT):
        connection.ensure_connection()
    os.kill(pooler.process.pid, signal.SIGCONT)
    wait_for(lambda: readiness(client) == (200, "ok"))
