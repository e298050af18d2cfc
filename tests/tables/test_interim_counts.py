"""A pit boss's look at the tray gives a running win, and finds a shortage once, without stopping the game."""

from datetime import UTC, datetime

import pytest

from tables.actions import buy_ins, dealers, house, interims, markers, people, remedies, slips, superseding
from tables.models import Alert, FloorException
from tables.selectors.inbox import inbox
from tables.selectors.interims import interim_counts
from tests.floor import LOSE, WIN, chips, refused, signed

WHY = {"reason": "Miskeyed"}
HUNDRED = [{"seat": 1, "main": "100"}]


@pytest.fixture
def roulette(floor):
    floor.add_table("RO1", game="Roulette")
    floor.open("RO1", floor.dealer2)
    return floor


def look(floor, tray, code="BJ1", **more):
    return interims.count_tray(code, by=floor.pit, tray=tray, **more)


def look_short(floor, short, **more):
    return look(floor, floor.period().tray - short, **more)


def running(floor, code="RO1"):
    period = floor.period(code)
    return period.win, period.drop_of_win


def alerts():
    return list(Alert.objects.filter(kind__startswith="tray").order_by("id").values_list("text", flat=True))


def variances(floor):
    return [count.variance for count in interim_counts("BJ1", 1, by=floor.pit)]


def test_roulette_has_a_running_win_that_follows_corrections_of_what_went_before_it(roulette):
    floor = roulette
    by = signed(floor.pit, floor.pit2)
    player = people.save_player(by=floor.pit, name="Ann Lee", card="1")
    marker = buy_ins.buy_in("RO1", by=floor.pit, amount=1000_00, player=player.pk, marker="M-1")

    def money_moves():
        repayment = markers.repay_marker("RO1", marker.id, by=floor.pit, amount=200_00, paid_in="chips")
        return buy_ins.buy_in("RO1", by=floor.pit, amount=500_00), floor.fill("2000", "RO1"), repayment

    def correct(buy_in, slip, repayment):
        superseding.correct_buy_in("RO1", buy_in.id, by=by, amount=600_00, **WHY)
        yield running(floor)
        superseding.correct_slip("RO1", slip.number, by=by, chips=chips("1990"), **WHY)
        yield running(floor)
        markers.correct_repayment("RO1", repayment.id, by=by, amount=199_00, **WHY)
        yield running(floor)

    earlier = money_moves()
    assert running(floor) == (None, 0)
    interims.count_tray("RO1", by=floor.pit, chips=chips("21000"))
    later = money_moves()
    assert running(floor) == (300_00, 1500_00)
    assert set(correct(*later)) == {(300_00, 1500_00)}
    assert list(correct(*earlier)) == [(400_00, 1600_00), (410_00, 1600_00), (411_00, 1600_00)]
    superseding.correct_count("RO1", 1, by=by, count="opener", chips=chips("19000"), **WHY)
    assert running(floor) == (1411_00, 1600_00)
    assert (alerts(), floor.differences()) == ([], [])


def test_a_corrected_closer_moves_the_running_win_of_the_period_that_it_opened(roulette):
    roulette.roll_over("20000", "RO1")
    look(roulette, 20100_00, "RO1")
    by = signed(roulette.pit, roulette.pit2)
    superseding.correct_count("RO1", 1, by=by, count="closer", chips=chips("19950"), **WHY)
    assert running(roulette) == (150_00, 0)


def test_a_shortage_is_an_alert_once_with_its_rounds_and_dealers(floor, time):
    floor.deal(WIN)
    look_short(floor, 0)
    time.passes(minutes=30)
    floor.deal(LOSE)
    dealers.assign_dealer("BJ1", by=floor.pit, dealer=floor.dealer2.id)
    floor.deal("2S 9D 3H stand TC")
    time.passes(minutes=30)
    look_short(floor, 100_00)
    time.passes(hours=1)
    floor.deal("8S 8D 9H stand JC")
    look_short(floor, 100_00)
    time.passes(hours=1)
    look_short(floor, 150_00)
    assert alerts() == [
        "The tray is 100.00 short at the count of 21:00. That arose after the count of 20:00, in rounds 2 to 3.",
        "The tray is 150.00 short at the count of 23:00. It lost 50.00 after the count of 22:00, with no round dealt.",
    ]
    named = [alert.evidence["dealers"] for alert in inbox(by=floor.pit).alerts]
    assert named == [["Test dealer", "Test dealer2"], ["Test dealer2"]]
    assert floor.differences() == []


def test_an_alert_tells_apart_two_counts_in_the_hour_that_repeats(floor, time):
    house.change_settings(by=floor.admin, time_zone="America/New_York")
    for hour, short in (5, 0), (6, 100_00):
        time.now = datetime(2026, 11, 1, hour, 30, tzinfo=UTC)
        look_short(floor, short)
    (alert,) = alerts()
    assert "at the count of 01:30 EST. That arose after the count of 01:30 EDT," in alert


def test_small_losses_add_up_and_a_tray_that_comes_right_says_so(floor, time):
    for short in 20_00, 40_00, 60_00, 20_00, 40_00:
        time.passes(hours=1)
        look_short(floor, short)
    assert alerts() == [
        "The tray is 40.00 short at the count of 22:00. That arose after the opener, with no round dealt.",
        "The tray has come right: it was 20.00 short at the count of 00:00.",
        "The tray is 40.00 short at the count of 01:00. That arose after the opener, with no round dealt.",
    ]


@pytest.mark.parametrize("recovered", [False, True])
def test_a_wrong_payout_that_is_recorded_explains_the_shortage(floor, recovered):
    floor.deal(WIN, HUNDRED)
    look_short(floor, 50_00)
    remedies.record_payout("BJ1", 1, by=floor.approved, paid={1: 150_00}, recovered=recovered, **WHY)
    look_short(floor, 0)
    assert variances(floor) == ["0.00", "0.00"]
    assert alerts()[1:] == ["The tray has come right: as corrected, no count shows it short or over."]


def test_a_bust_in_the_round_in_play_may_or_may_not_have_been_taken(floor):
    floor.deal("TS 9S 9D 6H 9H hit KC", [*HUNDRED, {"seat": 2, "main": "10"}])
    for tray in 20000_00, 20100_00, 20130_00:
        look(floor, tray)
    assert variances(floor) == ["0.00", "0.00", "30.00"]
    assert floor.enter("stand TC").status == "settled"


def test_rounds_that_end_while_the_count_is_keyed_raise_no_alert_and_hide_nothing_for_long(floor, time):
    since = floor.table().length
    floor.deal(LOSE, HUNDRED)
    look(floor, 20000_00, since=since)  # either it was seen before the round, or 100 has gone
    assert alerts() == []
    time.passes(hours=1)
    look(floor, 20000_00)
    assert alerts() == ["The tray is 100.00 short at the count of 21:00. That arose after the opener, in round 1."]


def test_a_slip_is_in_the_tray_from_its_first_signature(floor):
    slips.request_fill("BJ1", by=floor.pit, chips=chips("500"))
    slips.issue_slip("BJ1", 1, by=floor.cashier)
    look(floor, 20000_00)
    since = floor.table().length
    slips.sign_slip("BJ1", 1, by=floor.dealer)
    with refused("tray_moved"):
        look(floor, 20000_00, since=since)
    look(floor, 20000_00, since=since, counted="before")
    since = look(floor, 20500_00).table.length
    slips.sign_slip("BJ1", 1, by=floor.pit)
    look(floor, 20500_00, since=since)
    assert set(variances(floor)) == {"0.00"}


@pytest.mark.parametrize(("counted", "tray", "drop"), [("before", 20000_00, 0), ("after", 19500_00, 500_00)])
def test_a_buy_in_that_is_keyed_while_the_form_is_open_is_asked_about(roulette, counted, tray, drop):
    since = roulette.table("RO1").length
    buy_ins.buy_in("RO1", by=roulette.dealer2, amount=500_00)
    with refused("tray_moved") as caught:
        look(roulette, tray, "RO1", since=since)
    assert "a buy-in of 500.00 was keyed" in caught.value.message
    buy_ins.buy_in("RO1", by=roulette.dealer2, amount=70_00)  # while the pit boss reads that
    look(roulette, tray, "RO1", since=since, counted=counted)
    assert running(roulette) == (0, drop)


def test_a_count_is_of_one_open_period(floor):
    since = floor.table().length
    taken = look_short(floor, 0)
    for wrong in {}, {"tray": -1}, {"tray": 1_00, "chips": {5_00: 1}}, {"tray": 0, "counted": "during"}:
        with refused("invalid"):
            interims.count_tray("BJ1", by=floor.pit, **wrong)
    floor.roll_over()
    with refused("changed_meanwhile"):
        look_short(floor, 0, since=since)
    with refused("period_closed"):
        interims.strike_out_interim("BJ1", taken.id, by=floor.pit, **WHY)
    floor.close()
    with refused("table_closed"):
        look(floor, 0)


def test_a_miskeyed_count_is_corrected_or_struck_out(floor, time):
    first = look(floor, 20010_00)
    time.passes(hours=1)
    second = look(floor, 2002_00)
    with refused("changed_meanwhile"):
        interims.correct_interim("BJ1", second.id, by=floor.pit, tray=20020_00, seen={"tray": "1.00"}, **WHY)
    interims.correct_interim("BJ1", second.id, by=floor.pit, tray=20020_00, **WHY)
    assert (floor.period().interim_win, len(alerts())) == (20_00, 2)
    interims.strike_out_interim("BJ1", second.id, by=floor.pit, **WHY)
    assert (floor.period().interim_win, floor.period().interim_at) == (10_00, first.at)
    with refused("struck_out"):
        interims.correct_interim("BJ1", second.id, by=floor.pit, tray=0, **WHY)
    interims.strike_out_interim("BJ1", first.id, by=floor.pit, **WHY)
    assert (floor.period().interim_at, len(alerts())) == (None, 2)
    assert FloorException.objects.filter(kind="interim_corrected").count() == 3
    assert floor.differences() == []


def test_once_entry_is_suspended_a_count_gives_the_win_and_no_variance(floor):
    floor.deal(LOSE)
    look_short(floor, 0)
    remedies.suspend_entry("BJ1", by=floor.pit, reason="A rush")
    assert floor.period().win == 10_00
    remedies.resume_entry("BJ1", by=floor.pit)
    look(floor, 19000_00)
    assert (floor.period().win, variances(floor), alerts()) == (-1000_00, ["0.00", None], [])
