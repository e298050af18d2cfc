"""Every page in a browser: accessible, within a phone's width, and with users' text as text."""

from contextlib import ExitStack
from datetime import timedelta

from playwright.sync_api import expect

from casino.dashboard.turn import Turn
from tables.actions import buy_ins, interims, oversight, people, remedies, seats, slips
from tables.models import FloorException, Staff
from tests.browser import serious_findings
from tests.casino.dashboard.driver import Desk
from tests.floor import LOSE, WIN, chips
from tests.hand import click
from tests.services import wait_for

MARKUP = "<img src=x>"
PAGES = {
    "pit": ["/floor", "/floor?view=list", "/inbox", "/rotation", "/players", "/tables/BJ1/periods/1", "/tables/BJ1"],
    "cashier": ["/cage", "/cage/book"],
    "auditor": ["/days", "/exceptions", "/trail", "/evidence", "/reports", "/reports/hold", "/tables/BJ1/rounds/1"],
    "admin": ["/start"],
}
FOLDED_YET_TOO_WIDE = "[...document.querySelectorAll('.folds')].some((list) => list.scrollWidth > list.clientWidth)"
WITH_MARKUP = {"/inbox", "/players", "/tables/BJ1/periods/1", "/tables/BJ1", "/exceptions", "/tables/BJ1/rounds/1"}
NOTE_PAUSES = """window.pauses = [];
window.setTimeout = new Proxy(setTimeout, {
    apply(real, _, [call, pause]) {
        if (call.name === "poll") pauses.push(pause);
        return real(call, pause);
    },
});"""


def test_every_page(live_floor, screens):
    floor = live_floor
    floor.add_table("RL1", game="Roulette")
    floor.open("RL1", floor.dealer2)
    for code in "BJ1", "RL1":
        buy_ins.buy_in(code, by=floor.pit, amount=100_00)
    seats.sit("BJ1", 1, by=floor.pit, player=people.save_player(by=floor.pit, name=MARKUP).pk)
    floor.deal(WIN)
    remedies.void_round("BJ1", 1, by=floor.approved, reason=MARKUP)
    oversight.write_finding(FloorException.objects.get().id, by=floor.auditor, text=MARKUP)
    oversight.call_pit_boss("BJ1", by=floor.dealer, reason=MARKUP)
    slips.request_fill("BJ1", by=floor.pit, chips=chips("500"))
    floor.roll_over()
    floor.deal(LOSE)
    for user, paths in PAGES.items():
        desk = Desk(screens, user, "/bar" if user != "admin" else "/start", viewport={"width": 375, "height": 700})
        for path in paths:
            desk.go(path)
            assert (path, serious_findings(desk.page)) == (path, [])
            assert (path, desk.page.evaluate("document.documentElement.scrollWidth")) == (path, 375)
            assert (path, desk.page.evaluate(FOLDED_YET_TOO_WIDE)) == (path, False)
            assert desk.main.locator("img").count() == 0
            assert path not in WITH_MARKUP or MARKUP in desk.main.inner_text()
        if user == "pit":
            desk.begin("Roll over", chips={100_00: 200})
            desk.send()
            desk.sees("Second signature: the dealer", "dialog[open]")
            assert serious_findings(desk.page) == []
        desk.page.close()


def test_notes_and_names_wrap_where_a_report_is_short_of_room(live_floor, screens):
    live_floor.add_table("RL1", game="Roulette")
    live_floor.open("RL1", live_floor.dealer2)
    buy_ins.buy_in("RL1", by=live_floor.pit, amount=100_00)
    interims.count_tray("RL1", by=live_floor.pit, tray=19_950_00)
    auditor = Desk(screens, "auditor", "/reports/hold", viewport={"width": 375, "height": 700})
    first, _, third, *_ = auditor.main.locator("tfoot .tag").all()
    assert third.bounding_box()["y"] > first.bounding_box()["y"]

    live_floor.fill("500")
    Staff.objects.update(name="A Made-up Name of Length")
    auditor.page.set_viewport_size({"width": 1440, "height": 700})
    auditor.go("/reports/slips")
    assert auditor.main.locator("#rows").evaluate("rows => rows.scrollWidth - rows.clientWidth") == 0


def test_a_floor_that_is_put_off_asks_again_before_the_drawing_is_too_old_to_share(live_floor, screens, monkeypatch):
    turn = Turn(most_seconds=600)
    monkeypatch.setattr("casino.dashboard.news.DRAWING", turn)
    monkeypatch.setattr("casino.dashboard.board.SHARED_FOR", timedelta())  # the test's clock may stand still
    page = Desk(screens, "pit", "/floor", script=NOTE_PAUSES).page
    with ExitStack() as drawing:
        wait_for(lambda: drawing.enter_context(turn.if_free()))  # the page's own poll may have it
        oversight.call_pit_boss("BJ1", by=live_floor.dealer, reason="Dispute")
        wait_for(lambda: page.evaluate("pauses.at(-1)") == 200, 15)
    expect(page.locator("#table-BJ1")).to_contain_text("Calling")
    wait_for(lambda: page.evaluate("pauses.at(-1)") == 900, 15)


def test_the_floor_moves_and_a_round_is_replayed_within_three_clicks(live_floor, screens):
    pit = Desk(screens, "pit", "/floor")
    live_floor.deal("TS 8D undo 9D TH stand 9C")
    pit.sees("19,990", "#table-BJ1")
    pit.follow("BJ1")
    pit.follow("Round 1")
    cards = pit.page.locator(".frame:visible .felt").get_by_role("img")
    expect(cards).to_have_count(4)
    click(pit.page.locator(".record").get_by_role("button", name="8 of diamonds to the dealer"))
    expect(cards.first).to_have_accessible_name("8 of diamonds")
    pit.page.keyboard.press("ArrowRight")
    pit.sees("Undid", ".frame:visible")
    expect(cards).to_have_count(1)
