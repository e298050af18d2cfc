"""A clock that leaps, and casinos that were only closed."""

from datetime import UTC, date, datetime, timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import Sum
from django.test.utils import CaptureQueriesContext

from audit import clock_watch, exports, nightly, rollups, tasks
from audit.models import DealerRollup, HourRollup, Watch
from audit.own_days import of_days
from audit.protection import job as protection
from audit.rollups import presence
from tables import clock, jobs, steady, troubles
from tables.actions import access, buy_ins, people, periods, remedies, seats, shoes
from tables.actor import SYSTEM, Actor
from tables.models import Approval, BuyIn, ClockWatch, FloorException, Job, Record, Round, Sitting, Slip, Staff, Token
from tables.selectors.cards import cards_view
from tables.selectors.devices import device_waiting_for
from tables.selectors.ratings import rate_every
from tests.floor import BLACKJACK, PIN, TRAY, WIN, refused

TENTH = date(2026, 3, 10)
ELEVENTH = date(2026, 3, 11)


@pytest.fixture(autouse=True)
def watched(floor):
    assert standing() == {}


def standing():
    clock_watch.watch()
    return {trouble.key: trouble.text for trouble in troubles.standing()}


def runs(time, hours):
    """Time passes with Pitbook running."""
    for _ in range(hours // 12):
        time.passes(hours=12)
        clock_watch.watch()


def night():
    """The days whose packs are filed by the night that is due."""
    job = nightly.queue_if_due()
    if not job or job.status == "done":
        return []
    jobs.run(job.pk, tasks.run_nightly)
    job.refresh_from_db()
    assert job.result["intact"]
    return job.result["days"]


def open_hours():
    rollups.catch_up()
    return HourRollup.objects.aggregate(time=Sum("open_time"))["time"] / 3_600_000


def days_of(model, field="day"):
    return set(model.objects.values_list(field, flat=True))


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


def test_a_morning_under_next_years_clock_is_rebooked_to_its_true_day(floor, time):
    floor.close()
    time.passes(days=365, hours=12)
    floor.open()
    player = people.save_player(by=SYSTEM, name="Test Player").pk
    seats.sit("BJ1", 1, by=floor.dealer, player=player)
    buy_ins.buy_in("BJ1", by=floor.dealer, amount=100_00, seat=1)
    floor.fill("500")
    floor.deal(WIN)
    assert "went ahead by 366 days" in standing()["clock"]
    time.passes(hours=1)
    floor.deal("TS 9D")
    standing()
    rollups.catch_up()

    time.passes(days=-365)
    assert standing() == {}
    time.passes(hours=1)
    floor.enter("TH stand 9C")
    remedies.void_round("BJ1", 1, by=floor.approved, reason="Misdeal")
    floor.close()
    assert floor.period().day == ELEVENTH
    assert days_of(Round) == days_of(Slip) == days_of(Sitting) == days_of(BuyIn, "clock_day") == {ELEVENTH}
    assert FloorException.objects.get(kind="rebooked").day == ELEVENTH
    assert open_hours() == 2
    assert not HourRollup.objects.filter(hour__gt=time.now).exclude(open_time=0, rounds=0, handle=0).exists()
    dealt = DealerRollup.objects.exclude(rounds=0, voids=0, milliseconds=0)
    assert list(dealt.values_list("day", "rounds", "voids", "milliseconds")) == [(ELEVENTH, 1, 1, 3_600_000)]
    assert Record.objects.filter(of_days(ELEVENTH, ELEVENTH), kind="round_started").count() == 2
    assert not Record.objects.filter(of_days(date(2027, 3, 11), None), kind="round_started").exists()
    assert nightly.check()["intact"]


def test_a_leap_in_mid_play_leaves_no_trace_in_days_cash_or_hours(floor, time):
    seats.sit("BJ1", 1, by=floor.dealer, description="Red hat")
    for hours in 12, 24:  # the second time, by the same error
        time.passes(days=3)
        assert night() == []  # even before the leap has been looked at
        floor.deal(WIN)
        buy_ins.buy_in("BJ1", by=floor.dealer, amount=100_00)
        assert "went ahead" in standing()["clock"]
        time.passes(hours=12)
        if hours == 12:
            seats.leave("BJ1", 1, by=floor.dealer)
        floor.roll_over()
        standing()
        rollups.catch_up()
        time.passes(days=-3)
        assert standing() == {}
        assert open_hours() == hours
        assert night() == (["2026-03-10"] if hours == 12 else [])
    assert [floor.period(number=number).day for number in (1, 2, 3)] == [TENTH, ELEVENTH, ELEVENTH]
    assert list(BuyIn.objects.order_by("id").values_list("clock_day", flat=True)) == [TENTH, ELEVENTH]
    assert [rating.minutes for rating in rate_every(Sitting.objects.all())] == [720]
    assert nightly.check()["intact"]


def test_a_clock_that_is_put_right_overnight_was_ahead_by_whole_days(floor, time):
    floor.close()
    time.passes(days=30, hours=22)
    floor.open()
    floor.close()
    standing()
    time.passes(days=-30, hours=20)
    assert standing() == {}
    assert floor.period().day == ELEVENTH


def test_a_clock_that_goes_back_rebooks_nothing(floor, time):
    time.passes(days=3)
    floor.roll_over()
    standing()
    time.passes(days=-400)
    standing()
    runs(time, hours=36)
    assert floor.period().day == date(2026, 3, 13)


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


def test_days_of_play_with_no_worker_are_no_leap(floor, time):
    for _ in range(6):
        time.passes(hours=12)
        shoes.change_shoe("BJ1", by=floor.dealer, reason="A test.")
    assert floor.roll_over().day == date(2026, 3, 13)
    assert standing() == {}


def test_a_request_that_is_dated_ahead_has_lapsed(floor, time):
    assert Approval(asked_at=time.now + timedelta(days=2)).is_too_old(time.now)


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


def test_a_period_that_cannot_be_rebooked_is_a_trouble_until_it_is_rolled_over(floor, time):
    time.passes(days=365)
    floor.roll_over()
    time.passes(days=-365)  # and no job saw it
    assert list(standing()) == ["booked ahead"]
    assert floor.roll_over().day == TENTH
    assert standing() == {}


def test_nights_and_packs_that_came_early_are_done_again_in_their_time(floor, time):
    time.passes(days=2)
    assert floor.api("admin").post("clock/confirm").status_code == 201  # wrongly
    assert night() == ["2026-03-10", "2026-03-11"]
    early = Job.objects.get(key__endswith=".xlsx", arguments__pack="2026-03-10")
    jobs.run(early.pk, exports.make)

    time.passes(days=-2)
    assert standing() == {}
    (left,) = floor.api("auditor").get("exports").json()
    assert (left["id"], left["pack"], left["status"]) == (early.pk, None, "done")
    runs(time, hours=12)
    assert night() == ["2026-03-10"]
    assert Job.objects.filter(arguments__pack="2026-03-10", status="waiting").count() == 7
    assert nightly.check()["intact"]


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


def test_what_a_clock_ahead_gave_a_year_to_live_ends_when_it_is_put_right(floor, time):
    device, code = access.add_device(by=floor.admin, table=floor.table(), name="Tablet")
    access.pair_device(by=SYSTEM, pairing_code=code)
    tablet = Actor(None, "tablet", device.pk, device.table_id)
    before, _ = access.sign_in_at_tablet(by=tablet, badge="pit", pin=PIN)
    time.passes(days=365)
    ahead, _ = access.sign_in_at_tablet(by=tablet, badge="dealer", pin=PIN)
    Session.objects.create(session_key="ahead", expire_date=time.now + timedelta(hours=12))
    _, code = access.add_device(by=floor.admin, table=floor.table(), name="Spare")
    for outcome in [*["wrong_pin"] * 4, "locked_out"]:
        with refused(outcome):
            access.sign_in_at_tablet(by=tablet, badge="dealer2", pin="0000")
    shoes.change_cards("BJ1", by=floor.approved)
    assert list(standing()) == ["clock"]
    assert not Token.objects.filter(revoked=True).exists()

    time.passes(days=-365)
    assert standing() == {}
    assert dict(Token.objects.values_list("pk", "revoked")) == {before.pk: False, ahead.pk: True}
    assert not Session.objects.exists()
    assert device_waiting_for(code) is None
    access.sign_in_at_tablet(by=tablet, badge="dealer2", pin=PIN)
    assert cards_view(floor.table(), floor.casino, time.now).overdue


def test_records_that_step_back_with_no_word_of_it_are_summed_as_earlier_versions_stored_them(floor, time):
    for days in 3, -3:
        time.passes(days=days)
        floor.deal(WIN)
    time.passes(hours=1)
    floor.deal(WIN)
    assert open_hours() == 72


def test_a_leap_of_a_year_adds_only_a_week_of_open_hours(floor, time):
    time.passes(days=365)
    floor.deal(WIN)
    time.passes(hours=1)
    floor.deal(WIN)
    rollups.catch_up()
    assert HourRollup.objects.aggregate(time=Sum("open_time"))["time"] == (7 * 24 + 1) * 3_600_000


def test_an_upgrade_rolls_up_again_only_a_table_that_had_a_long_silence(floor, time, monkeypatch):
    with monkeypatch.context() as before:
        before.setattr(presence, "LONGEST_SILENCE", timedelta(days=99))
        time.passes(days=7, hours=1)
        floor.deal(WIN)
        floor.add_table("BJ2", BLACKJACK)
        floor.open("BJ2", floor.dealer2)
        rollups.catch_up()
    import_module("audit.migrations.0007_long_silences").start_again(apps, connection.schema_editor())
    assert [lag.table for lag in rollups.lags()] == ["BJ1"]
    rollups.catch_up()
    assert HourRollup.objects.aggregate(time=Sum("open_time"))["time"] == 7 * 24 * 3_600_000
    assert nightly.check()["intact"]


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
