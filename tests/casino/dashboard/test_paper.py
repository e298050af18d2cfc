"""Printed slips: what is on them, who may print them, and which printing is the original."""

import re
from io import BytesIO

import pytest
from django.utils.html import strip_tags
from playwright.sync_api import expect
from pypdf import PdfReader

from audit.reports import REPORTS
from tables.actions import buy_ins, house, people, periods, printings, slips, superseding
from tables.actor import Role
from tables.models import Printing
from tests.casino.dashboard.driver import Desk
from tests.floor import TRAY, at_once, chips, refused, signed

PAPERS = {"A4": {"format": "A4"}, "Letter": {"format": "Letter"}, "roll": {"width": "80mm", "height": "297mm"}}
COUNT_PRINTS = "window.print = () => { document.body.dataset.prints = Number(document.body.dataset.prints ?? 0) + 1 }"


@pytest.fixture
def reads(visit):
    """The words of a slip's first part."""

    def words(path):
        html = visit("pit", f"/tables/BJ1/{path}").content.decode()
        part = html[html.index("<article") : html.index("</article>")]
        return " ".join(strip_tags(re.sub("</(li|t[hd])>", " ", part)).split())

    return words


def test_one_printing_is_the_original_and_it_is_never_an_auditors(floor):
    slips.request_fill("BJ1", by=floor.pit, chips=chips("1000"))
    with refused("slip_out_of_order"):
        printings.print_slip("BJ1", 1, by=floor.pit)
    slips.issue_slip("BJ1", 1, by=floor.cashier)
    printers = floor.auditor, floor.cashier, floor.cashier, floor.pit
    assert [printings.print_slip("BJ1", 1, by=by).copy for by in printers] == [True, False, True, True]
    report = REPORTS["slips"]
    assert [(row["printings"], row["copies"]) for row in report.sheet(report.query({})).rows] == [(4, 3)]
    assert floor.differences() == []


def test_of_two_who_print_at_once_one_gets_a_copy(live_floor):
    live_floor.fill("1000")
    printers = live_floor.cashier, live_floor.pit
    printed = at_once(*(lambda by=by: printings.print_slip("BJ1", 1, by=by) for by in printers))
    assert sorted(printing.copy for printing in printed) == [False, True]


def test_an_opener_and_a_closer_each_have_an_original_and_none_for_those_who_count_blind(floor, visit):
    with refused("table_open"):
        printings.print_count("BJ1", 1, by=floor.pit, count="closer")
    visit("pit", "/tables/BJ1/periods/1/paper/closer", 404)
    visit("pit", "/tables/BJ1/periods/1/paper/counted", 404)
    floor.roll_over()
    for count in "opener", "closer":
        for name in "dealer", "cashier":
            visit(name, f"/tables/BJ1/periods/1/paper/{count}", 403)
            with refused("wrong_role"):
                printings.print_count("BJ1", 1, by=getattr(floor, name), count=count)
        assert not printings.print_count("BJ1", 1, by=floor.pit, count=count).copy


def test_a_void_slip_says_so_and_a_corrected_one_has_both_figures(floor, reads):
    floor.fill("1000")
    superseding.correct_slip("BJ1", 1, by=signed(floor.cashier, floor.pit2), chips=chips("1025"), reason="One more")
    slips.request_credit("BJ1", by=floor.pit, chips=chips("500"))
    slips.void_slip("BJ1", 2, by=signed(floor.pit, floor.cashier), reason="Torn")
    corrected = reads("slips/1/paper")
    assert "USD 1,025.00 Corrected from 1,000.00 to 1,025.00" in corrected
    assert "approved by Test pit2. It had 0 × 25. Reason: One more" in corrected
    assert "Cashier Test cashier Security Dealer Test dealer Pit boss Test pit" in corrected
    void = reads("slips/2/paper")
    assert "Void: no chips moved. Reason: Torn Voided by Test pit Void approved by Test cashier" in void


def test_a_count_that_is_corrected_after_its_day_closed_prints_as_it_now_stands(floor, time, reads):
    time.passes(days=1)
    floor.roll_over()
    floor.count(number=1)
    periods.close_day(by=floor.auditor, day=floor.period(number=1).day)
    more = {**TRAY, 100_00: 151}
    superseding.correct_count("BJ1", 1, by=signed(floor.pit, floor.pit2), count="closer", chips=more, reason="Missed")
    for path in "periods/1/paper/closer", "periods/2/paper/opener":
        words = reads(path)
        assert "100.00 151 15,100.00" in words
        assert "Corrected from 20,000.00 to 20,100.00" in words
        assert "Dealer Test dealer Pit boss Test pit" in words
    assert "Corrected" not in reads("periods/1/paper/opener")


def test_a_marker(floor, reads, visit):
    player = people.save_player(by=floor.pit, name="Zoë Ångström", card="42").pk
    marker = buy_ins.issue_marker("BJ1", by=floor.approved, amount=2000_00, player=player).id
    assert "USD 2,000.00 Player Zoë Ångström Dealer Test dealer Pit boss Test pit" in reads(f"markers/{marker}/paper")
    assert [printings.print_marker("BJ1", marker, by=floor.pit).copy for _ in "12"] == [False, True]
    superseding.correct_buy_in("BJ1", marker, by=floor.approved, amount=0, reason="Wrong player")
    assert "Void: no chips moved. Reason: Wrong player" in reads(f"markers/{marker}/paper")
    cash = buy_ins.buy_in("BJ1", by=floor.dealer, amount=100_00).id
    visit("pit", f"/tables/BJ1/markers/{cash}/paper", 404)
    assert floor.api("pit").post(f"tables/BJ1/markers/{cash}/print").status_code == 404


def test_each_paper_that_leaves_a_browser_is_on_the_record(live_floor, screens):
    floor = live_floor
    twenty = [25 * 2**step for step in range(20)]
    house.change_settings(by=floor.admin, chips=twenty)
    slips.request_fill("BJ1", by=floor.pit, chips=dict.fromkeys(twenty, 20))
    slips.issue_slip("BJ1", 1, by=floor.cashier)
    cage = Desk(screens, "cashier", "/cage", script=COUNT_PRINTS)
    cage.follow("Print")
    slips.carry_slip("BJ1", 1, by=floor.hire("guard", Role.SECURITY))  # while the page is open

    def pages(paper="A4"):
        printed = PdfReader(BytesIO(cage.page.pdf(**PAPERS[paper]))).pages
        return ["".join(page.extract_text().lower().split()) for page in printed]

    def press(button, times):
        cage.press(button)
        expect(cage.page.locator("body")).to_have_attribute("data-prints", str(times))

    assert "notaslip" in pages()[0]
    press("Print", 1)
    (sheet,) = pages()
    assert [sheet.count(words) for words in ("original", "testguard", "131,072.00", "copy")] == [2, 2, 2, 0]
    assert "notaslip" in pages()[0]  # the browser's own Print, a second time
    press("Print a copy", 2)
    assert [sheet.count("copy") for sheet in pages("Letter")] == [2]
    press("Print a copy", 3)
    assert [(part.count("copy"), part.count("printing3")) for part in pages("roll")] == [(1, 1), (1, 1)]
    press("Print a copy", 4)
    cage.page.reload()
    assert "notaslip" in pages()[0]
    assert list(Printing.objects.order_by("id").values_list("copy", flat=True)) == [False, True, True, True]
