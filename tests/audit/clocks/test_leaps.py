"""Noticing a clock that leaps, and casinos that were only closed."""

from datetime import UTC, date, datetime, timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from audit import nightly
from audit.models import Watch
from audit.protection import job as protection
from tables import clock, steady
from tables.actions import buy_ins, people, periods, seats, shoes
from tables.actor import SYSTEM
from tables.models import ClockWatch, FloorException, Sitting, Staff
from tests.audit.clocks.watching import ELEVENTH, night, runs, standing
from tests.floor import BLACKJACK, TRAY, WIN, refused


def test_what_an_earlier_leap_dated_does_not_shorten_a_later_one(floor, time):
    for _ in range(2):
        time.passes(days=365)
        buy_ins.buy_in("BJ1", by=floor.dealer, amount=100_00)
        assert "clock" in standing()
        assert steady.reckon().for_jobs == time.now - timedelta(days=365)
        time.passes(days=-365)
        assert standing() == {}
        time.passes(hours=8)
        standing()


def test_a_server_that_was_off_with_a_table_open_goes_by_the_clock_and_needs_nobody(floor, time):
    people.license_dealer(floor.dealer2.id, by=SYSTEM, expires=ELEVENTH, games=["Blackjack"])
    floor.add_table("BJ2", BLACKJACK)
    time.passes(days=3)
    assert list(standing()) == ["clock"]
    with refused("licence_expired") as lapsed:
        floor.open("BJ2", floor.dealer2)
    assert "If today is not 2026-03-13" in lapsed.value.message
    with refused("approval_needed") as asked:
        periods.roll_over("BJ1", by=floor.dealer, chips=TRAY)
    assert "The clock is in doubt. This begins the gaming day 2026-03-13" in asked.value.message
    assert floor.roll_over().day == date(2026, 3, 13)
    assert buy_ins.buy_in("BJ1", by=floor.dealer, amount=100_00).clock_day == date(2026, 3, 13)
    periods.close_day(by=floor.auditor, day=ELEVENTH)
    assert night() == []
    runs(time, hours=36)
    assert standing() == {}
    assert night() == [f"2026-03-{day}" for day in range(10, 15)]
    assert not FloorException.objects.exists()


def test_a_leap_is_confirmed_from_its_page(floor, time, client):
    time.passes(days=3)
    client.force_login(Staff.objects.get(username="auditor"))
    assert "Friday 13 March 2026, 20:00" in client.get("/troubles").text
    assert floor.api("auditor").post("clock/confirm").status_code == 201
    assert "clock/confirm" not in client.get("/troubles").text
    assert night() == ["2026-03-10", "2026-03-11", "2026-03-12"]


def test_a_round_does_not_ask_how_the_clock_stands(floor):
    with CaptureQueriesContext(connection) as queries:
        floor.deal(WIN)
    assert [query for query in queries if "clockwatch" in query["sql"]] == []


def test_a_buy_in_does_not_search_the_journal_when_no_job_has_run_for_days(floor, time):
    time.passes(days=3)
    with CaptureQueriesContext(connection) as queries:
        assert buy_ins.buy_in("BJ1", by=floor.dealer, amount=100_00).clock_day == date(2026, 3, 13)
    assert [query for query in queries if '"tables_record"."day" >=' in query["sql"]] == []


def test_days_of_play_with_no_worker_are_no_leap(floor, time):
    for _ in range(6):
        time.passes(hours=12)
        shoes.change_shoe("BJ1", by=floor.dealer, reason="A test.")
    assert floor.roll_over().day == date(2026, 3, 13)
    assert standing() == {}


def test_a_clock_that_was_far_behind_is_no_leap_when_it_is_put_right(floor, time):
    time.passes(days=-9000)
    assert "went back by 9,000 days" in standing()["clock"]
    time.passes(days=9000, hours=12)
    assert standing() == {}
    assert floor.roll_over().day == ELEVENTH


def test_the_first_look_goes_on_from_the_journal(floor, time):
    ClockWatch.objects.all().delete()
    time.passes(days=365)
    assert list(standing()) == ["clock"]
    assert night() == []


def test_game_protection_keeps_its_history_though_a_leap_is_believed(floor, time):
    player = people.save_player(by=SYSTEM, name="Test Player").pk
    seats.sit("BJ1", 1, by=floor.dealer, player=player)
    floor.deal(WIN)
    floor.close()
    protection.watch()
    time.passes(days=365)
    steady.look(believe=True)
    floor.open()
    floor.close()
    protection.watch()
    assert Watch.objects.filter(subject=f"count:{player}").exists()


def test_a_process_that_is_ahead_of_the_database_goes_by_the_database(floor, monkeypatch):
    class NextYear(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) + timedelta(days=365)

    with clock.replaced(clock._machine):
        ClockWatch.objects.all().delete()
        floor.add_table("BJ2", BLACKJACK)
        floor.open("BJ2", floor.dealer2)  # so that the journal ends at the real time
        today = floor.casino.calendar.place(datetime.now(UTC) + timedelta(hours=1))[0]
        with monkeypatch.context() as wrong:
            wrong.setattr(clock, "datetime", NextYear)
            (key, text), *others = standing().items()
            assert (key, "ahead of the database's" in text, others) == ("clocks differ", True, [])
            assert floor.roll_over(code="BJ2").day == today
            seats.sit("BJ2", 1, by=floor.dealer2, description="Red hat")
            assert nightly.queue_if_due().key < str(today)
        ClockWatch.objects.update(stray_at=datetime.now(UTC) - timedelta(seconds=61))
        assert standing() == {}
        assert floor.period("BJ2").day == today
        assert abs(Sitting.objects.get().started_at - clock.now()) < timedelta(minutes=10)
