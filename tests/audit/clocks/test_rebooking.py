"""What is mended when a clock that was ahead is put right."""

from datetime import date, timedelta

from django.contrib.sessions.models import Session

from audit import exports, nightly, rollups
from audit.models import DealerRollup, HourRollup
from audit.own_days import of_days
from tables import jobs
from tables.actions import access, buy_ins, people, remedies, seats, shoes
from tables.actor import SYSTEM, Actor
from tables.models import Approval, BuyIn, FloorException, Job, Record, Round, Sitting, Slip, Token
from tables.selectors.cards import cards_view
from tables.selectors.devices import device_waiting_for
from tables.selectors.ratings import rate_every
from tests.audit.clocks.watching import ELEVENTH, TENTH, days_of, night, open_hours, runs, standing
from tests.floor import PIN, WIN, refused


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


def test_a_request_that_is_dated_ahead_has_lapsed(floor, time):
    assert Approval(asked_at=time.now + timedelta(days=2)).is_too_old(time.now)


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
