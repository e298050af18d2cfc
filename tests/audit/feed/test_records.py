"""A follower of the records sees each once, in its stream's order, whatever else goes on."""

import json
from datetime import date
from threading import Event

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from audit.feed import records
from tables.actions import buy_ins, oversight, remedies
from tables.models import FloorException, Record
from tests.audit.feed.follower import Follower
from tests.casino.test_backup import lose_the_database, pitbook
from tests.floor import BLACKJACK, LOSE, WIN, Api, at_once, refused
from tests.tables.reading_shoe import ReadingShoe


def places(seen):
    return [(record["stream"], record["seq"]) for record in seen]


def journal(**narrowed):
    return list(Record.objects.filter(**narrowed).order_by("stream", "seq").values_list("stream", "seq"))


def by_stream(seen):
    """The sort is stable, so each stream keeps the order in which it came."""
    return sorted(places(seen), key=lambda place: place[0])


def open_another(floor):
    floor.add_table("BJ2", BLACKJACK)
    floor.open("BJ2", floor.dealer2)


@pytest.mark.parametrize("limit", [1, 7, 1000])
def test_each_record_comes_once_with_its_facts(floor, limit):
    follower = Follower(floor.api("auditor"), limit=limit)
    floor.deal(WIN)
    seen = follower.page()
    assert len(seen) <= limit
    open_another(floor)
    floor.deal(LOSE, code="BJ2")
    seen += follower.catch_up()
    floor.deal(LOSE)
    seen += follower.catch_up()

    assert by_stream(seen) == journal()
    for record in seen:
        stored = Record.objects.get(stream=record["stream"], seq=record["seq"])
        assert record.pop("id") == stored.id
        assert record.pop("table", None) == [None, "BJ1", "BJ2"][journal(seq=1).index((stored.stream, 1))]
        assert record == json.loads(bytes(stored.body))


def test_a_page_that_was_lost_can_be_asked_for_again(floor):
    follower = Follower(floor.api("auditor"), limit=5)
    follower.page()
    assert follower.ask().json() == follower.ask().json()


@pytest.mark.parametrize("short_run", [0, 2000], ids=["by the index", "read through"])
def test_narrowed_by_kind_and_table(floor, monkeypatch, short_run):
    monkeypatch.setattr(records, "SHORT_RUN", short_run)
    open_another(floor)
    for code in "BJ1", "BJ2", "BJ1":
        floor.deal(WIN, code=code)
        buy_ins.buy_in(code, by=floor.pit, amount=20_00)
    api = floor.api("auditor")
    kinds = ["round_settled", "bought_in", "entered"]
    assert places(Follower(api, kind=",".join(kinds), limit=2).catch_up()) == journal(kind__in=kinds)
    assert places(Follower(api, table="bj2").catch_up()) == journal(stream=floor.table("BJ2").id)
    (only,) = Follower(api, table="BJ2", kind="bought_in", limit=1).catch_up()
    assert only["facts"]["amount"] == "20.00"
    repeated = Follower(api, kind=kinds, table=["BJ1", "BJ2"])
    assert places(repeated.catch_up()) == journal(kind__in=kinds)


def test_a_rare_kind_and_a_cursor_are_found_by_an_index(floor, monkeypatch):
    for _ in range(5):  # on next to no records, any plan is as cheap as another
        floor.deal(WIN)
    monkeypatch.setattr(records, "SHORT_RUN", 0)
    follower = Follower(floor.api("auditor"), kind="bought_in")
    with CaptureQueriesContext(connection) as asked:
        follower.page()
    by_kind, by_place = [query["sql"] for query in asked if "tables_record" in query["sql"]][-2:]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE tables_record")
            cursor.execute("SET LOCAL enable_seqscan = off")
        explain = "EXPLAIN QUERY PLAN " if connection.vendor == "sqlite" else "EXPLAIN "
        plans = [(cursor.execute(explain + statement), repr(cursor.fetchall()))[1] for statement in (by_kind, by_place)]
    assert "records_by_kind" in plans[0]
    assert "Seq Scan on tables_record" not in plans[1]
    assert "SCAN tables_record" not in plans[1]


def test_it_can_begin_at_a_gaming_day(floor, time):
    floor.deal(WIN)
    time.passes(days=1)
    floor.roll_over()
    floor.deal(LOSE)
    follower = Follower(floor.api("auditor"), since="2026-03-11", limit=3)
    assert places(follower.catch_up()) == journal(day=date(2026, 3, 11))


def test_an_observer_gets_all_but_the_findings(floor):
    floor.deal(WIN)
    remedies.void_round("BJ1", 1, by=floor.approved, reason="A misdeal")
    oversight.write_finding(FloorException.objects.get().id, by=floor.auditor, text="Watch this dealer")
    floor.deal(WIN)
    floor.hire("cameras", "observer")
    observer, auditor = floor.api("cameras"), floor.api("auditor")
    (finding,) = Follower(auditor, kind="finding_written").catch_up()
    assert finding["facts"]["text"] == "Watch this dealer"
    assert places(Follower(observer, limit=1).catch_up()) == [at for at in journal() if at not in places([finding])]
    assert Follower(observer, kind="finding_written").catch_up() == []


def test_a_hole_card_that_is_keyed_at_the_peek_stays_hidden(floor):
    floor.deal("TS KD 5H")
    with refused("no_natural"):
        floor.enter("7C")
    (refusal,) = Follower(floor.api("auditor"), kind="refused").catch_up()
    assert refusal["facts"]["entry"] == "??"
    assert "7C" not in json.dumps(refusal)


def test_a_reader_gives_away_no_burn_or_hole_card(floor):
    shoe = ReadingShoe(floor)
    follower = Follower(floor.api("auditor"), table="BJ1")
    follower.catch_up()
    shoe.draw("2C")
    floor.deal()
    shoe.draw("TS KD 5H 7C")
    seen = json.dumps(follower.catch_up())
    assert [card for card in ("2C", "TS", "KD", "5H", "7C") if card in seen] == ["TS", "KD", "5H"]
    floor.enter("stand")
    assert "7C" in json.dumps(follower.catch_up())


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"after": "banana"}, "not a cursor"),
        ({"after": "é"}, "not a cursor"),
        ({"kind": "round_setled"}, "no kind of record 'round_setled'"),
        ({"table": "BJ9"}, "no table 'BJ9'"),
        ({"limit": 0}, "1"),
    ],
)
def test_a_bad_request_names_its_cause(floor, query, cause):
    answer = floor.api("auditor").get("records", **query)
    assert answer.status_code == 400
    assert cause in answer.json()["detail"].replace('"', "'")


def test_a_cursor_that_was_cut_short_or_is_another_feeds_is_refused(floor):
    api = floor.api("auditor")
    assert api.get("records", after=api.get("records").json()["next"][:-2]).status_code == 400
    other = api.get("records", after=api.get("ratings/changes").json()["next"])
    assert "Keep one for each feed" in other.json()["detail"]


def test_a_commit_that_comes_late_is_not_passed_over(live_floor):
    """On SQLite there is one writer, so the second waits for the first; on PostgreSQL it overtakes it."""
    open_another(live_floor)
    follower = Follower(live_floor.api("auditor"), limit=4)
    begun, read = Event(), Event()

    def slow():
        with transaction.atomic():
            live_floor.deal(WIN)
            begun.set()
            read.wait(20)

    def quick():
        begun.wait(20)
        try:
            if connection.vendor == "postgresql":
                live_floor.deal(LOSE, code="BJ2")
            return follower.catch_up()
        finally:
            read.set()

    _, early = at_once(slow, quick)
    late = follower.catch_up()
    assert {record["table"] for record in late} == {"BJ1"}
    assert by_stream(early + late) == journal()


def test_after_a_restore_a_cursor_is_refused_only_if_its_records_are_lost(live_floor, tmp_path):
    token = live_floor.token("auditor")
    pitbook("backup", tmp_path / "b.zip")
    kept, ahead = Follower(Api(token)), Follower(Api(token))
    kept.catch_up()
    live_floor.deal(WIN)
    ahead.catch_up()
    lose_the_database()
    pitbook("restore", tmp_path / "b.zip")

    refusal = ahead.ask()
    assert (refusal.status_code, refusal.json()["code"]) == (422, "records_lost")
    assert "(table BJ1), which this database lacks" in refusal.json()["detail"]
    live_floor.deal(LOSE)
    live_floor.deal(LOSE)  # so that the stream is longer than it was
    assert "in whose place this database has others" in ahead.ask().json()["detail"]
    assert [record["kind"] for record in kept.catch_up()].count("round_settled") == 2
