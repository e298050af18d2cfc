"""A drop box is counted by its notes, in two parts, and a period's variance is looked at whenever it moves."""

from datetime import date

import pytest
from django.urls import reverse

from tables.actions import buy_ins, house, markers, people, periods, remedies, superseding
from tables.actor import SYSTEM
from tables.facts.oversight import ExceptionNoted
from tables.facts.periods import Superseded
from tables.journal.transaction import writing
from tables.models import Casino, FloorException, Staff
from tests.floor import LOSE, PIN, WIN, chips, refused, signed

BY_PIT = {"approval": {"badge": "pit", "pin": PIN}}
WHY = {"reason": "Looked again"}


def said():
    rows = FloorException.objects.filter(kind__startswith="variance").order_by("id")
    return [(row.text, row.amount) for row in rows]


def count(floor, **box):
    return periods.count_drop("BJ1", 1, by=signed(floor.cashier, floor.cashier2), **box)


def recount(floor, **box):
    superseding.recount_drop("BJ1", 1, by=signed(floor.cashier, floor.pit), **WHY, **box)


def on_a_marker(floor, amount):
    player = people.save_player(by=floor.pit, name="Ann Lee", card="1")
    return buy_ins.buy_in("BJ1", by=floor.pit, amount=amount, player=player.pk, marker="M-1")


def close_the_day(floor, time):
    time.passes(days=1)
    periods.close_day(by=floor.auditor, day=date(2026, 3, 10))


def test_a_box_is_counted_by_its_notes_and_coin(floor):
    buy_ins.buy_in("BJ1", by=floor.dealer, amount=243_50)
    floor.close()
    for wrong, words in [
        ({}, "No cash is counted yet"),
        ({"notes": {25_00: 1}}, "There is no 25.00 note. The notes are 100, 50, 20, 10, 5, 2, 1."),
        ({"notes": {20_00: -1}}, "from 0 to 100,000"),
        ({"coin": -1}, "coin"),
        ({"notes": {100_00: 20}, "cash": 200_00}, "come to 2,000.00, and not to 200.00"),
    ]:
        with refused("invalid") as caught:
            count(floor, **wrong)
        assert words in caught.value.message
    assert count(floor, notes={100_00: 2, 20_00: 2, 5_00: 0}, coin=3_50).counted == 243_50
    (counted,) = floor.api("pit").get("tables/BJ1/periods/1/box-counts").json()
    assert (counted["notes"], counted["coin"], counted["cash"]) == ({"100.00": 2, "20.00": 2}, "3.50", "243.50")
    assert (said(), floor.differences()) == ([], [])


def test_the_notes_are_the_currencys_until_the_casino_names_its_own(floor):
    assert Casino(currency="GBP").banknotes == [50_00, 20_00, 10_00, 5_00]
    assert house.change_settings(by=floor.admin, notes=[25_00, 250_00]).banknotes == [250_00, 25_00]
    with refused("invalid"):
        house.change_settings(by=floor.admin, notes=[5_00, 5_00])
    assert floor.differences() == []


def test_cash_swapped_for_markers_is_an_exception_and_is_recounted_to_the_same_total(floor):
    buy_ins.buy_in("BJ1", by=floor.dealer, amount=6150_00)
    floor.close()
    count(floor, cash=150_00, markers=6000_00)
    recount(floor, notes={100_00: 61, 50_00: 1})
    assert said() == [
        ("Period 1: the box's cash is 6,000.00 short, and its markers are 6,000.00 over.", 0),
        ("Period 1's variance has come right: the box is exact.", 0),
    ]
    assert FloorException.objects.get(kind="recount").text == (
        "Period 1's drop was 6,150.00 (150.00 in cash and 6,000.00 in markers) and is now 6,150.00: Looked again"
    )
    kept = floor.api("auditor").get("tables/BJ1/periods/1/box-counts").json()
    assert [(each["cash"], each["markers"]) for each in kept] == [("150.00", "6000.00"), ("6150.00", "0.00")]
    assert floor.differences() == []


def test_a_corrected_marker_is_held_against_the_markers(floor):
    marker = on_a_marker(floor, 200_00)
    floor.close("18000")
    count(floor, cash=0, markers=2000_00)
    superseding.correct_buy_in("BJ1", marker.id, by=signed(floor.pit, floor.pit2), amount=2000_00, **WHY)
    assert said() == [
        ("Period 1: the tray is 1,800.00 short.", -1800_00),
        ("Period 1: the box's cash is exact, and its markers are 1,800.00 over.", 1800_00),
        ("Period 1's variance has come right: the tray is exact.", 0),
        ("Period 1's variance has come right: the box is exact.", 0),
    ]


def test_no_cashier_is_shown_the_first_count_or_the_buy_ins(floor, client):
    buy_ins.buy_in("BJ1", by=floor.dealer, amount=8642_00)
    floor.close()
    first, second = floor.api("cashier"), floor.api("cashier2")
    box = {"cash": "7351", "markers": "975", "approval": {"ask": True}}
    asked = [first.post("tables/BJ1/periods/1/count", box).json()["approval"] for _ in range(2)]
    assert "7,351.00 in cash and 975.00 in markers" in second.get("inbox").text
    assert second.post(f"approvals/{asked[0]}/grant").status_code == 201

    again = {"cash": "5", **WHY}
    told = [
        first.post("tables/BJ1/periods/1/count", {"cash": "5"}),
        second.post(f"approvals/{asked[1]}/grant"),
        first.post("tables/BJ1/periods/1/recount", again),
        first.post("tables/BJ1/periods/1/recount", again | {"approval": {"ask": True}}),
        *(first.post("tables/BJ1/periods/1/recount", again | BY_PIT, "same") for _ in range(2)),
    ]
    assert [answer.status_code for answer in told] == [422, 422, 422, 202, 201, 201]
    for api, name in (first, "cashier"), (second, "cashier2"):
        told += [api.get("inbox"), api.get("boxes", day="2026-03-10")]
        client.force_login(Staff.objects.get(username=name))
        told += [client.get(reverse(page)) for page in ("cage", "cage-book", "inbox")]
    for answer in told:
        assert answer.status_code in (200, 201, 202, 422)
        text = answer.text.replace(",", "")
        assert not any(figure in text for figure in ("7351.00", "975.00", "8326.00", "8642.00")), text


@pytest.mark.parametrize("closing", ["close", "roll_over"])
def test_a_short_closer_is_an_exception_at_once_and_only_once(floor, closing):
    getattr(floor, closing)("19900")
    assert said() == [("Period 1: the tray is 100.00 short.", -100_00)]
    floor.count(number=1)
    recount(floor, cash=1_00)
    assert len(said()) == 1


def test_a_dealer_who_closes_short_is_not_told(floor):
    api = floor.api("dealer")
    answers = [api.post("tables/BJ1/roll-over", {"chips": {"100": 123}, **BY_PIT}), api.get("tables/BJ1")]
    assert said() == [("Period 1: the tray is 7,700.00 short.", -7700_00)]
    assert not any("7700.00" in answer.text.replace(",", "") for answer in answers)


def test_two_small_parts_add_up_to_an_exception(floor):
    buy_ins.buy_in("BJ1", by=floor.dealer, amount=100_00)
    floor.close("19880")
    floor.count("80")
    recount(floor, cash=100_00)
    assert said() == [
        ("Period 1: in all, it is 40.00 short.", -40_00),
        ("Period 1's variance has come right: in all, it is 20.00 short.", -20_00),
    ]


def correct_round(floor, by, _):
    remedies.correct_round("BJ1", 1, by=by, play=WIN, difference="already_paid", **WHY)


def void_round(floor, by, _):
    remedies.void_round("BJ1", 1, by=by, difference="already_paid", **WHY)


def close_round(floor, by, _):
    remedies.close_round("BJ1", 1, by=by, net={1: 100_00}, **WHY)


def record_payout(floor, by, _):
    remedies.record_payout("BJ1", 1, by=by, paid={1: 100_00}, recovered=False, **WHY)


def correct_slip(floor, by, _):
    superseding.correct_slip("BJ1", 1, by=by, chips=chips("300"), **WHY)


def correct_opener(floor, by, _):
    superseding.correct_count("BJ1", 1, by=by, count="opener", chips=chips("19800"), **WHY)


def correct_closer(floor, by, _):
    superseding.correct_count("BJ1", 1, by=by, count="closer", chips=chips("20600"), **WHY)


def correct_repayment(floor, by, repayment):
    markers.correct_repayment("BJ1", repayment.id, by=by, amount=300_00, **WHY)


@pytest.mark.parametrize("day_closed", [False, True])
@pytest.mark.parametrize(
    "correction",
    [correct_round, close_round, record_payout, correct_slip, correct_opener, correct_closer, correct_repayment],
)
def test_a_correction_looks_at_the_variance_again(floor, time, correction, day_closed):
    floor.deal(LOSE, [{"seat": 1, "main": "100"}])
    floor.fill("500")
    repayment = markers.repay_marker("BJ1", on_a_marker(floor, 500_00).id, by=floor.pit, amount=500_00, paid_in="chips")
    floor.close("20400")
    count(floor, cash=0, markers=500_00)
    if day_closed:
        close_the_day(floor, time)
    correction(floor, signed(floor.pit, floor.pit2), repayment)
    raised, right = FloorException.objects.filter(kind__startswith="variance").order_by("id")
    assert (raised.amount, right.kind, right.amount) == (-200_00, "variance_came_right", 0)
    assert right.day == date(2026, 3, 11 if day_closed else 10)


def test_a_correction_that_makes_a_variance_or_changes_one_says_so(floor):
    floor.deal(LOSE, [{"seat": 1, "main": "100"}])
    floor.roll_over()
    void_round(floor, floor.approved, None)
    correct_round(floor, floor.approved, None)
    assert said() == [
        ("Period 1: the tray is 100.00 over.", 100_00),
        ("Period 1, as corrected: the tray is 200.00 over.", 200_00),
    ]


def test_what_the_first_release_stored_is_looked_at_again(floor):
    """Its recount had only a total, and its exception was about the whole period."""
    on_a_marker(floor, 500_00)
    period = floor.close()
    count(floor, cash=0, markers=500_00)
    with writing("BJ1", by=SYSTEM) as write:
        write(Superseded(period=period.id, figure="counted", was=500_00, amount=400_00, reason="Again"))
        text = "Period 1: the tray is off by 0.00, and the box is off by -100.00."
        write(ExceptionNoted(topic="variance", text=text, day=period.day, amount=-100_00))
    recount(floor, cash=0, markers=500_00)
    assert said()[1:] == [("Period 1's variance has come right: in all, it is exact.", 0)]
    kept = floor.api("pit").get("tables/BJ1/periods/1/box-counts").json()
    assert [each["markers"] for each in kept] == ["500.00", None, "500.00"]


@pytest.mark.parametrize("day_closed", [False, True])
@pytest.mark.parametrize(("number", "figure", "gap"), [(1, "closer", -100_00), (2, "opener", 100_00)])
def test_a_correction_cannot_lose_chips_between_a_closer_and_the_next_opener(
    floor, time, number, figure, gap, day_closed
):
    def correct(tray):
        by = signed(floor.pit, floor.pit2)
        superseding.correct_count("BJ1", number, by=by, count=figure, chips=chips(tray), **WHY)
        return list(FloorException.objects.filter(kind="opener_differs").values_list("amount", "day"))

    floor.close("19900")
    floor.open(tray=chips("19900"))
    floor.close("19900")
    for box in 1, 2:
        floor.count(number=box)
    if day_closed:
        close_the_day(floor, time)
    assert correct("20000") == correct("19900") == [(gap, date(2026, 3, 11 if day_closed else 10))]
    assert floor.differences() == []


def test_a_corrected_roll_over_leaves_no_gap(floor):
    floor.roll_over("19900")
    correct_closer(floor, signed(floor.pit, floor.pit2), None)
    assert not FloorException.objects.filter(kind="opener_differs").exists()
