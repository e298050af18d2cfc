"""Markers: their numbers, approval, credit limits, repayment and transfer."""

from datetime import date
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from tables import names
from tables.actions import buy_ins, house, joins, markers, people, periods, seats, superseding
from tables.actor import SYSTEM
from tables.facts.periods import BoughtIn
from tables.journal.origins import origins
from tables.journal.transaction import writing
from tables.models import Adjustment, Alert, BuyIn, FloorException, Player, Transfer
from tables.selectors.cash import cash_by_day
from tables.selectors.markers import credit_of, one_marker
from tables.selectors.periods import as_adjusted
from tests.floor import BLACKJACK, PIN, at_once, refused, signed

DAY = date(2026, 3, 10)
WHY = {"reason": "A test"}


@pytest.fixture
def al(floor):
    return people.save_player(by=floor.pit, name="Al Test", card="1").pk


def second_table(floor):
    floor.add_table("BJ2", BLACKJACK)
    floor.open("BJ2", floor.dealer2)


def lend(floor, player, amount, code="BJ1", by=None, **more):
    return buy_ins.issue_marker(code, by=by or floor.pit, amount=amount * 100, player=player, **more)


def repay(floor, marker, amount, paid_in="chips", code="BJ1", by=None, **more):
    return markers.repay_marker(code, marker.id, by=by or floor.pit, amount=amount * 100, paid_in=paid_in, **more)


def correct(floor, marker, amount, by=None):
    superseding.correct_buy_in("BJ1", marker.id, by=by or floor.approved, amount=amount * 100, **WHY)


def limit(player, amount):
    markers.set_credit_limit(player, by=SYSTEM, amount=amount * 100, **WHY)


def owed(player):
    return credit_of(Player.objects.get(pk=player)).owed // 100


def exceptions():
    return list(FloorException.objects.order_by("at", "id").values_list("kind", "amount"))


def test_a_marker_repaid_in_chips_leaves_the_drop_the_tray_as_it_was_and_no_win(floor, al):
    marker = lend(floor, al, 2000, by=floor.approved)
    assert floor.period().tray == 18_000_00
    repay(floor, marker, 2000, by=floor.approved)
    period = floor.period()
    assert (period.drop, period.tray, period.win) == (2000_00, 20_000_00, 0)
    floor.close("20000")
    periods.count_drop("BJ1", 1, by=signed(floor.cashier, floor.cashier2), cash=0, markers=2000_00)
    period = floor.period()
    assert (period.drop, period.win, period.variance, exceptions()) == (2000_00, 0, 0, [])
    assert (one_marker(marker.id).status, floor.differences()) == ("repaid", [])


def test_numbers_are_matched_without_case_spacing_or_leading_zeros():
    same = [["M-1", "m-1", "M 001", "m1", "Ｍ－０１"], ["0012 345", "12345"], ["BJ1-011", "bj 1 / 11"], ["0", "000"]]
    apart = [["M-10"], ["M-100"], ["BJ11-1"], ["1"], ["?"], ["??"]]
    keys = [{names.marker_key(number) for number in spellings} for spellings in same + apart]
    assert all(len(found) == 1 for found in keys)
    assert len(set.union(*keys) - {""}) == len(keys)


def test_a_number_is_the_next_of_the_sequence_or_a_forms_and_is_used_once(floor, al):
    second_table(floor)
    first = lend(floor, al, 100)
    form = lend(floor, al, 100, number="M-1")
    with refused("approval_needed"):
        lend(floor, al, 100, by=floor.dealer)
    for number in "banana", "M\n2":
        with refused("invalid"):
            lend(floor, al, 100, number=number)
    correct(floor, first, 0)
    buy_ins.buy_in("BJ1", by=floor.dealer, amount=100, player=al, marker="pb 3")
    assert [first.marker, lend(floor, al, 100, "BJ2").marker, lend(floor, al, 100).marker] == ["PB-1", "PB-2", "PB-4"]
    for number in "m-1", "M 01", "pb1":
        with refused("marker_used"):
            lend(floor, al, 100, "BJ2", number=number)
        with refused("marker_used"):
            buy_ins.buy_in("BJ1", by=floor.dealer, amount=100, player=al, marker=number)
    correct(floor, form, 0)
    lend(floor, al, 100, number="m1")
    with refused("marker_used"):
        correct(floor, form, 100)
    correct(floor, first, 50)
    assert floor.differences() == []


def test_a_dealer_alone_sells_on_a_marker_only_until_the_casino_says_otherwise(floor, al):
    dealer = floor.api("dealer")
    body = {"amount": "250000", "player": al}
    limit(al, 1000)
    assert dealer.post("tables/BJ1/buy-ins", {**body, "marker": "banana"}).status_code == 201
    assert exceptions() == [("over_credit_limit", 249_000_00)]
    limit(al, 10**6)
    house.change_settings(by=floor.admin, sign_markers=True)
    assert dealer.post("tables/BJ1/buy-ins", {**body, "marker": "F-1"}).json()["needs"] == ["pit_boss"]
    approval = {"badge": "pit", "pin": PIN}
    pear = dealer.post("tables/BJ1/buy-ins", {**body, "marker": "pear", "approval": approval})
    assert (pear.status_code, "has a digit" in pear.json()["detail"]) == (400, True)
    form = dealer.post("tables/BJ1/buy-ins", {**body, "marker": "F-1", "approval": approval}).json()["id"]
    (issued,) = origins(BuyIn.objects.filter(pk=form))
    assert (issued.by, issued.approver) == (floor.dealer.id, floor.pit.id)
    assert dealer.post("tables/BJ1/buy-ins", body).status_code == 201  # cash


def test_a_marker_that_waits_for_the_pit_is_for_the_player_who_was_asked_about(floor, al):
    seats.sit("BJ1", 1, by=floor.dealer, player=al)
    dealer, pit = floor.api("dealer"), floor.api("pit")
    body = {"amount": "500", "seat": 1, "approval": {"ask": True}}
    first, second = (dealer.post("tables/BJ1/markers", body).json()["approval"] for _ in range(2))
    asked = dealer.get("tables/BJ1").json()["approvals"][0]
    assert (asked["summary"], asked["player"]) == ("Issue a marker for 500.00 to Al Test.", "Al Test")
    assert pit.post(f"approvals/{first}/grant").json()["facts"]["marker"] == "PB-1"
    assert [marker["open"] for marker in dealer.get("tables/BJ1/markers").json()] == ["500.00"]
    seats.leave("BJ1", 1, by=floor.dealer)
    seats.sit("BJ1", 1, by=floor.dealer, player=people.save_player(by=floor.pit, name="Bo Test").pk)
    assert pit.post(f"approvals/{second}/grant").json()["code"] == "approval_expired"
    floor.roll_over()
    assert dealer.get("tables/BJ1/markers").json() == []
    assert [marker["player"] for marker in dealer.get("tables/BJ1/markers", number="pb 01").json()] == ["Al Test"]


def test_over_the_limit_needs_two_pit_bosses_by_every_way(floor, al):
    both = signed(floor.pit, floor.pit2)
    house.change_settings(by=floor.admin, limit_credit=True)
    with refused("approval_needed"):  # no limit is no credit
        lend(floor, al, 1)
    with refused("approval_needed"):
        markers.set_credit_limit(al, by=floor.pit, amount=1000_00, **WHY)
    markers.set_credit_limit(al, by=both, amount=2000_00, **WHY)
    markers.set_credit_limit(al, by=floor.pit, amount=1000_00, **WHY)
    marker = lend(floor, al, 1000, by=floor.approved)
    repayment = repay(floor, marker, 400)
    lend(floor, al, 400, by=floor.approved)
    ways = [
        lambda by: lend(floor, al, 1, by=by),
        lambda by: buy_ins.buy_in("BJ1", by=by, amount=1_00, player=al, marker="M-1"),
        lambda by: correct(floor, marker, 1001, by),
        lambda by: markers.correct_repayment("BJ1", repayment.id, by=by, amount=399_00, **WHY),
    ]
    for way in ways:
        with refused("over_credit_limit"):
            way(floor.approved)
        with refused("approval_needed") as asked:
            way(floor.pit)
        assert "credit limit of" in asked.value.message
    for way in ways:
        way(both)
    assert [amount for kind, amount in exceptions() if kind == "over_credit_limit"] == [1_00, 2_00, 3_00, 4_00]
    correct(floor, marker, 1000)  # less is never too much
    assert (owed(al), floor.differences()) == (1003, [])


def test_a_limit_is_not_passed_unseen_even_with_the_controls_off(floor, al):
    limit(al, 1000)
    marker = lend(floor, al, 100)
    with refused("over_credit_limit"):
        correct(floor, marker, 250_000)
    house.change_settings(by=floor.admin, sign_markers=True)
    with refused("approval_needed") as asked:
        buy_ins.buy_in("BJ1", by=floor.dealer, amount=2000_00, player=al, marker="F-1")
    assert asked.value.message == (
        f"Issue marker F-1 for 2,000.00 to player {al}."
        " They would owe 2,100.00, which is over their credit limit of 1,000.00."
    )
    form = lend(floor, al, 900, number="F-1")
    with refused("approval_needed") as asked:
        correct(floor, form, 901, floor.dealer)
    assert asked.value.message.startswith("Change marker F-1, over the player's credit limit of 1,000.00, from")
    markers.transfer_markers(by=signed(floor.pit, floor.cashier), markers=[form.id])
    lend(floor, al, 800)
    with refused("approval_needed") as asked:
        markers.return_marker(form.id, by=floor.cashier, **WHY)
    assert asked.value.message.endswith("900.00 open: A test (That takes the player over their credit limit.)")
    markers.return_marker(form.id, by=signed(floor.cashier, floor.pit), **WHY)
    assert exceptions() == [("marker_returned", 900_00), ("over_credit_limit", 800_00)]
    assert floor.differences() == []


def test_joined_records_owe_together_under_the_lower_limit(floor, al):
    twin = people.save_player(by=floor.pit, name="Albert Test", card="2").pk
    limit(al, 5000)
    limit(twin, 1000)
    lend(floor, al, 500)
    lend(floor, twin, 500)
    joins.join_players(twin, by=floor.pit, into=al)
    with refused("over_credit_limit"):
        lend(floor, al, 1, by=floor.approved)
    limit(al, 3000)
    lend(floor, twin, 2000, by=floor.approved)
    credit = floor.api("auditor").get(f"players/{twin}/credit").json()
    assert (credit["limit"], credit["owed"], len(credit["markers"])) == ("3000.00", "3000.00", 3)


def test_a_guest_has_no_credit(floor):
    guest = seats.sit("BJ1", 1, by=floor.dealer, description="Red hat").player_id
    with refused("invalid"):
        lend(floor, None, 100, seat=1)
    with refused("invalid"):
        limit(guest, 100)


def test_a_marker_is_repaid_in_parts_at_any_table_and_cash_is_logged(floor, al):
    second_table(floor)
    marker = lend(floor, al, 5000)
    buy_ins.buy_in("BJ1", by=floor.dealer, amount=1000_00, player=al)
    people.save_player(al, by=floor.pit, bar="barred")  # one who may not play may still pay
    with refused("approval_needed"):
        repay(floor, marker, 500, by=floor.dealer)
    repay(floor, marker, 500, "chips", "BJ2", seen={"open": "5000.00"})
    with refused("changed_meanwhile"):
        repay(floor, marker, 500, "chips", "BJ2", seen={"open": "5000.00"})
    assert not Alert.objects.exists()
    repay(floor, marker, 2000, "cash", "BJ2")
    with refused("more_than_owed"):
        repay(floor, marker, 2501)
    here, there = floor.period(), floor.period("BJ2")
    assert (here.drop, here.tray, here.win) == (6000_00, 14_000_00, 0)
    assert (there.drop, there.repaid, there.tray, there.win) == (0, 500_00, 20_500_00, 0)
    assert cash_by_day(marker.player, floor.casino.calendar) == {DAY: 3000_00}
    assert [(alert.kind, alert.player_id) for alert in Alert.objects.all()] == [("cash", al)]
    assert (owed(al), floor.differences()) == (2500, [])


def test_a_wrong_repayment_is_superseded_and_a_closed_day_gets_an_adjustment(floor, al, time):
    marker = lend(floor, al, 5000)
    repayment = repay(floor, marker, 400, "cash")

    def mend(amount, paid_in=""):
        markers.correct_repayment("BJ1", repayment.id, by=floor.approved, amount=amount * 100, paid_in=paid_in, **WHY)

    mend(4000)
    assert Alert.objects.get().kind == "cash"
    mend(4000, "chips")
    assert (floor.period().repaid, cash_by_day(marker.player, floor.casino.calendar).total()) == (4000_00, 0)
    with refused("no_change"):
        mend(4000)
    with refused("more_than_owed"):
        mend(5001)
    with refused("marker_settled"):
        correct(floor, marker, 3999)
    time.passes(days=1)
    floor.roll_over()
    periods.count_drop("BJ1", 1, by=signed(floor.cashier, floor.cashier2), cash=0, markers=5000_00)
    periods.close_day(by=floor.auditor, day=DAY)
    tray = floor.period().tray
    mend(3000)
    closed = floor.period(number=1)
    assert (closed.repaid, closed.win, as_adjusted(closed).win, floor.period().tray) == (4000_00, 0, 1000_00, tray)
    assert list(Adjustment.objects.values_list("figure", "amount")) == [("repaid", -1000_00)]
    assert (owed(al), floor.differences()) == (2000, [])


def test_open_markers_go_to_the_cage_and_can_come_back(floor, al, time):
    both = signed(floor.cashier, floor.pit)
    first, second, repaid = (lend(floor, al, 1000) for _ in range(3))
    repay(floor, first, 250)
    repay(floor, repaid, 1000)
    time.passes(days=1)
    floor.roll_over()
    todays = lend(floor, al, 70)
    cage = floor.api("cashier")
    assert cage.get("markers").json() == []  # they would tell what the box should hold
    with refused("no_change"):
        markers.transfer_markers(by=floor.cashier, through=DAY)
    with refused("not_counted"):
        markers.transfer_markers(by=floor.cashier, markers=[first.id])
    periods.count_drop("BJ1", 1, by=signed(floor.cashier, floor.cashier2), cash=0, markers=3000_00)
    assert [marker["number"] for marker in cage.get("markers").json()] == ["PB-1", "PB-2"]
    with refused("approval_needed") as asked:
        markers.transfer_markers(by=floor.cashier, through=DAY)
    assert "2 markers" in asked.value.message
    for unclear in {}, {"markers": [first.id], "through": DAY}:
        with refused("invalid"):
            markers.transfer_markers(by=both, **unclear)
    with refused("wrong_signer"):
        markers.transfer_markers(by=signed(floor.pit, floor.pit2), through=DAY)
    with refused("marker_settled"):
        markers.transfer_markers(by=both, markers=[first.id, repaid.id])
    with refused("not_found"):
        markers.transfer_markers(by=both, markers=[7])
    markers.transfer_markers(by=both, through=DAY)
    assert dict(Transfer.objects.values_list("marker", "amount")) == {first.id: 750_00, second.id: 1000_00}
    assert owed(al) == 70
    for settled in lambda: repay(floor, first, 1), lambda: correct(floor, second, 999):
        with refused("marker_settled"):
            settled()
    with refused("no_change"):
        markers.return_marker(todays.id, by=both, **WHY)
    markers.return_marker(first.id, by=signed(floor.pit, floor.cashier), **WHY)
    assert (owed(al), exceptions()) == (820, [("marker_returned", 750_00)])
    assert floor.differences() == []


def test_two_tables_at_once_share_one_limit_one_sequence_and_one_debt(live_floor):
    floor = live_floor
    al = people.save_player(by=floor.pit, name="Al Test").pk
    second_table(floor)
    limit(al, 1000)

    def at_both(act):
        done = at_once(lambda: act("BJ1"), lambda: act("BJ2"))
        return sorted(getattr(result, "code", "done") for result in done)

    assert at_both(lambda code: lend(floor, al, 600, code)) == ["approval_needed", "done"]
    assert at_both(lambda code: lend(floor, al, 100, code)) == ["done", "done"]
    assert sorted(BuyIn.objects.values_list("marker", flat=True)) == ["PB-1", "PB-2", "PB-3"]
    first = BuyIn.objects.get(serial=1)
    assert at_both(lambda code: repay(floor, first, 600, code=code)) == ["done", "marker_settled"]
    assert (owed(al), floor.differences()) == (200, [])


def test_markers_that_the_release_stored_are_matched_and_repaid(floor, al):
    with writing("BJ1", by=floor.dealer) as write:
        for number in "M-1", "m-1":
            write(BoughtIn(period=write.period.id, amount=100_00, marker=number, player=al))
    BuyIn.objects.update(marker_key="")
    import_module("tables.migrations.0014_key_the_markers").key(apps, connection.schema_editor())
    with refused("marker_used"):
        lend(floor, al, 100, number="M1")
    twins = floor.api("dealer").get("tables/BJ1/markers", number="m 01").json()
    assert [twin["number"] for twin in twins] == ["M-1", "m-1"]
    markers.repay_marker("BJ1", twins[1]["id"], by=floor.approved, amount=100_00, paid_in="chips")
    assert (owed(al), floor.differences()) == (100, [])
