"""The forms for a box and for an interim count, and the page that tells what became of a period."""

import re
from datetime import date
from html import unescape

from django.utils.html import strip_tags
from playwright.sync_api import expect

from tables.actions import buy_ins, house, interims, markers, people, periods, remedies, superseding
from tables.selectors.counts import counts_of_box
from tests.casino.dashboard.driver import Desk
from tests.floor import LOSE, WIN, chips, signed
from tests.hand import tick

PHONE = {"viewport": {"width": 390, "height": 844}}
WHY = {"reason": "Looked again"}


def part(response, id):
    """The words of one section of a page."""
    html = re.search(rf'<(section|dl) id="{id}".*?</\1>', response.text, re.DOTALL)[0]
    return " ".join(unescape(strip_tags(html.replace("<", " <"))).split())


def test_a_tray_is_counted_on_a_phone_and_a_box_by_its_notes(live_floor, screens):
    floor = live_floor
    pit = Desk(screens, "pit", "/tables/BJ1", **PHONE)
    pit.press("Interim count")
    expect(pit.dialog.get_by_label("What the tray holds")).to_be_focused()
    expect(pit.dialog.get_by_text("When did you look")).to_be_hidden()
    pit.page.keyboard.type("19,900")
    buy_ins.buy_in("BJ1", by=floor.dealer, amount=243_50)
    pit.send()
    pit.sees("a buy-in of 243.50 was keyed", "dialog[open]")
    tick(pit.dialog.get_by_label("Before those chips moved"))
    pit.finish()
    pit.sees("The tray is 100.00 short")
    pit.sees("Test dealer", "#waiting-items")
    pit.act("Correct", {"What the tray holds": "20,000", "Reason": "Miskeyed"}, within="#last-count")
    pit.sees("The tray has come right")

    floor.close()
    cashier = Desk(screens, "cashier", "/cage", **PHONE)
    cashier.act("Count", {"Coin": "3.50"}, {100_00: 2, 20_00: 2}, signer="cashier2")
    (counted,) = counts_of_box(floor.period())
    assert (counted.box.notes, counted.box.drop) == ({"100.00": 2, "20.00": 2}, 243_50)


def test_a_count_is_due_only_where_the_casino_takes_them(floor, visit, time):
    def is_due():
        return "Count due" in visit("pit", "/floor").text

    time.passes(minutes=61)
    assert not is_due()
    house.change_settings(by=floor.admin, interim_minutes=60)
    assert is_due()
    interims.count_tray("BJ1", by=floor.pit, tray=20000_00)
    time.passes(minutes=60)
    assert not is_due()
    time.passes(minutes=1)
    assert is_due()


def test_a_tray_that_is_still_short_shows_though_it_is_no_new_alert(floor, visit, time):
    def figures(tray):
        time.passes(hours=1)
        interims.count_tray("BJ1", by=floor.pit, tray=tray)
        return part(visit("pit", "/tables/BJ1"), "figures")

    assert "Counted at 21:00 Exact" in figures(20000_00)
    assert "Counted at 22:00 100.00 short" in figures(19900_00)
    assert "Counted at 23:00 110.00 short" in figures(19890_00)
    assert part(visit("pit", "/tables/BJ1/periods/1"), "variance").endswith("Variance at the closer")
    remedies.suspend_entry("BJ1", by=floor.pit, reason="A rush")
    assert "Counted at 00:00 19,000.00" in figures(19000_00)


def test_a_periods_page_tells_what_was_changed_and_what_is_owed(floor, visit, time):
    pit_bosses = signed(floor.pit, floor.pit2)
    player = people.save_player(by=floor.pit, name="Ann Lee", card="1")
    marker = buy_ins.buy_in("BJ1", by=floor.pit, amount=2000_00, player=player.pk, marker="M-1")
    markers.repay_marker("BJ1", marker.id, by=floor.pit, amount=500_00, paid_in="chips")
    cash = buy_ins.buy_in("BJ1", by=floor.pit, amount=50_00)
    superseding.correct_buy_in("BJ1", cash.id, by=pit_bosses, amount=500_00, **WHY)
    floor.deal(LOSE, [{"seat": 1, "main": "250"}])
    remedies.correct_round("BJ1", 1, by=pit_bosses, play=WIN, difference="unpaid", **WHY)
    interims.count_tray("BJ1", by=floor.pit, tray=18150_00)
    floor.close()
    periods.count_drop("BJ1", 1, by=signed(floor.cashier, floor.cashier2), cash=2500_00)
    time.passes(days=1)
    periods.close_day(by=floor.auditor, day=date(2026, 3, 10))
    recount = {"notes": {100_00: 4}, "coin": 2_00, "markers": 2000_00}
    superseding.recount_drop("BJ1", 1, by=signed(floor.cashier, floor.pit), **recount, **WHY)
    superseding.correct_count("BJ1", 1, by=pit_bosses, count="closer", chips=chips("18300"), **WHY)

    page = visit("auditor", "/tables/BJ1/periods/1")
    day = visit("auditor", "/days/2026-03-10")
    assert part(page, "figures") == part(day, "figures") == "Drop 2,500.00 Win 250.00 Hold 10.00%"
    assert part(page, "win").endswith("− Markers repaid in chips 500.00 Win 250.00 adjusted: 202.00")
    assert all("change the win by −48.00" in part(each, "adjustments") for each in (page, day))
    assert "Buy-ins corrected 2,500.00" in part(page, "variance")
    assert "A buy-in 50.00 to 500.00 10 Mar, 20:00. Test pit with Test pit2: Looked again" in part(page, "corrections")
    assert "The drop, with 2,000.00 in markers and not 0.00 2,500.00 to 2,402.00" in part(page, "corrections")
    assert "Closer of 18,300.00 corrected 183 × 100" in part(page, "tray")
    assert "Round 1 Seat 1 is owed 500.00" in part(page, "remedied")
    assert "was 50.00 500.00" in part(page, "buy-ins")
    assert "Marker M-1 1,500.00 is owed" in part(page, "buy-ins")
    assert "18,150.00 in the tray, a win of 150.00 on a drop of 2,500.00 100.00 short" in part(page, "interims")
    for row in (
        "Buy-ins 500.00 2,000.00 2,500.00",
        "Count 2,500.00 0.00 2,500.00",
        "Recount 402.00 2,000.00 2,402.00 4 × 100, and 2.00 in coin",
        "Over or short −98.00 0.00 −98.00",
    ):
        assert row in part(page, "box")
