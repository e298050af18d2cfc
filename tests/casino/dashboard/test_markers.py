"""A marker from the tablet to the cage, in a browser."""

from playwright.sync_api import expect

from tables.actions import buy_ins, house, people, periods, seats, superseding
from tables.models import Repayment, Transfer
from tests.browser import serious_findings
from tests.casino.dashboard.driver import Desk
from tests.casino.dashboard.test_counts import part
from tests.floor import signed
from tests.hand import tick
from tests.tables.tablet.driver import Tablet


def test_from_a_credit_limit_to_the_cage(live_floor, screens):
    floor = live_floor
    house.change_settings(by=floor.admin, sign_markers=True, limit_credit=True)
    al = people.save_player(by=floor.pit, name="Al Test", card="77").pk
    seats.sit("BJ1", 2, by=floor.pit, player=al)
    pit = Desk(screens, "pit", f"/players/{al}")
    pit.act("Set a credit limit", {"Credit limit": "2,000", "Reason": "Bank reference"}, signer="pit2")

    tablet = Tablet.paired(screens, floor)
    tablet.menu("New marker")
    tablet.fill({"Amount": "2,500", "Or a known player's name or card": "77"})
    tablet.press("Approve by PIN")
    expect(tablet.sheet).to_contain_text("more credit than the player has")
    tablet.fill({"Amount": "2,000"})
    tablet.approve()
    expect(tablet.notice).to_contain_text("Marker PB-1 is issued")
    tablet.touch(tablet.seat(2))
    tablet.press("Markers")
    tablet.press("PB-1: 2,000 open")
    tablet.fill({"Amount": "500"})
    tablet.sheet.get_by_label("Paid in").select_option("cash")
    tablet.approve()
    expect(tablet.notice).to_contain_text("The cash goes to the cage")

    pit.go("/tables/BJ1").act("Marker", {"Amount": "1,000", "Seat": ["2"]}, signer="pit2")
    pit.act("Repay", {"Amount": "300", "Paid in": ["chips"]})
    pit.sees("1,200.00 open", "#markers")
    pit.follow("Marker PB-1")
    pit.act("Repay", {"At table": ["BJ1"], "Amount": "200", "Paid in": ["chips"]})
    pit.act("Correct", {"The right amount": "600", "Reason": "Miscounted"}, signer="pit2")
    pit.sees("500.00 to 600.00", "#corrections")
    assert list(Repayment.objects.order_by("id").values_list("amount", "paid_in")) == [
        (600_00, "cash"),
        (300_00, "chips"),
        (200_00, "chips"),
    ]

    pit.go("/markers")
    tick(pit.page.get_by_label("Choose marker PB-1"))
    pit.press("Transfer those ticked to the cage")
    pit.main.get_by_label("Badge").fill("cashier")
    pit.main.get_by_label("PIN").fill("2468")
    assert serious_findings(pit.page) == []
    pit.press("Sign")
    expect(pit.page.locator("#markers li")).to_have_count(1)
    assert Transfer.objects.get().amount == 900_00


def test_a_markers_page_tells_its_corrections_and_prints_it(floor, visit):
    al = people.save_player(by=floor.pit, name="Al Test").pk
    marker = buy_ins.issue_marker("BJ1", by=floor.pit, amount=2000_00, player=al)
    superseding.correct_buy_in("BJ1", marker.id, by=floor.approved, amount=2100_00, reason="Miskeyed")
    for user in "pit", "auditor":
        page = visit(user, f"/markers/{marker.id}")
        told = "Its amount 2,000.00 to 2,100.00 10 Mar 2026, 20:00. Test dealer with Test pit: Miskeyed"
        assert told in part(page, "corrections")
        assert page.text.count(">Print<") == 1
        assert ("Transfer to the cage" in page.text) == (user == "pit")
    assert f"Marker {marker.marker} 2,000.00 to 2,100.00" in part(visit("pit", "/tables/BJ1/periods/1"), "corrections")


def test_a_cashier_cannot_tell_from_the_markers_what_a_box_holds(floor, visit):
    al = people.save_player(by=floor.pit, name="Al Test").pk
    marker = buy_ins.issue_marker("BJ1", by=floor.pit, amount=1234_00, player=al)
    assert "1,234" in visit("pit", "/markers?q=al").text
    assert "1,234" not in visit("cashier", "/markers?status=any").text
    visit("cashier", f"/markers/{marker.id}", 404)
    floor.close()
    periods.count_drop("BJ1", 1, by=signed(floor.cashier, floor.cashier2), cash=0, markers=1234_00)
    for path in "/markers?q=pb+01", f"/markers/{marker.id}":
        page = visit("cashier", path).text
        assert "1,234" in page
        assert "BJ1" not in page  # a recount is blind too
