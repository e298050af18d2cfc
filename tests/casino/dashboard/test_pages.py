"""What the pages show, and keep to themselves."""

import re
from html import unescape
from urllib.parse import urljoin

import pytest
from django.test import Client

from audit.reports import REPORTS
from tables.actions import buy_ins, house, oversight, people, periods, remedies, seats, shoes
from tables.actor import SYSTEM
from tables.facts.oversight import AlertRaised
from tests.floor import LOSE, WIN


def link(response, text):
    return unescape(re.search(rf'<a href="([^"]*)"\s*>\s*{text}\s*</a>', response.text)[1])


def test_a_cashiers_pages_never_hold_what_a_box_should(floor, visit):
    buy_ins.buy_in("BJ1", by=floor.pit, amount=7_531_00)
    floor.roll_over()
    assert "7,531" in visit("pit", "/tables/BJ1/periods/1").text
    assert "periods/1/count" in visit("cashier", "/cage").text
    for path in "/cage", "/cage/book", "/inbox", "/reports", "/downloads", "/bar":
        assert not re.search("7,?531[.0]", visit("cashier", path).text)
    for path in "/floor", "/tables/BJ1", "/tables/BJ1/periods/1", "/days", "/exceptions", "/reports/hold":
        assert "Not for your role" in visit("cashier", path, 403).text


def test_times_are_the_casinos(floor, visit, time):
    house.change_settings(by=floor.admin, time_zone="Asia/Kolkata")
    floor.deal(WIN)
    time.passes(hours=1)
    floor.deal(LOSE)
    assert "01:30:00" in visit("pit", "/tables/BJ1/rounds/1").text
    assert "01:30:00" in visit("pit", "/reports/rounds").text
    found = visit("pit", "/tables/BJ1/rounds?until=2026-03-11T02:00").context["page"]
    assert [round.number for round in found.rows] == [1]


def test_a_figure_leads_down_to_its_rounds(floor, visit):
    floor.deal(WIN)
    days = visit("auditor", "/reports/hold" + link(visit("auditor", "/reports/hold?by=month"), "2026-03"))
    rounds = visit("auditor", link(visit("auditor", link(days, "2026-03-10")), "1 round"))
    assert "20 beats the dealer&#x27;s 18" in visit("auditor", link(rounds, "Round 1")).text
    assert link(visit("auditor", link(days, "BJ1")), "Round 1") == "/tables/BJ1/rounds/1"


def test_a_long_list_comes_a_page_at_a_time(floor, visit, monkeypatch):
    monkeypatch.setattr("casino.dashboard.filters.PAGE_SIZE", 1)
    floor.deal(WIN)
    floor.deal(LOSE)
    pages = [visit("pit", f"/tables/BJ1/rounds?page={number}").context["page"] for number in (1, 2)]
    assert [(page.rows[0].number, page.more) for page in pages] == [(2, True), (1, False)]


def test_an_alerts_evidence_is_drawn(floor, visit):
    chart = {"kind": "line", "title": "Win", "labels": [1, 2], "series": [{"name": "Win", "values": ["-5.00", "9"]}]}
    alert = AlertRaised(topic="luck", text="An odd run.", evidence={"chart": chart, "rounds_seen": 412})
    oversight.flag("BJ1", by=SYSTEM, finding=alert)
    text = visit("pit", "/inbox").text
    assert "<polyline" in text
    assert re.search(r"Rounds seen</dt>\s*<dd>\s*412", text)


def test_a_closed_day_shows_who_closed_it(floor, visit, time):
    day = floor.close().day
    time.passes(days=1)
    assert "1 box to count" in visit("auditor", "/days").text
    floor.count()
    periods.close_day(by=floor.auditor, day=day)
    assert "Test auditor" in visit("pit", f"/days/{day}").text


@pytest.mark.parametrize(
    ("path", "complaint"),
    [
        ("/tables/BJ1/rounds?day=soon", "Gaming day: Enter a valid date"),
        ("/tables/BJ1/rounds?number=99999999999999999999", "Round: Ensure this value is less"),
        ("/trail?stream=9", "Table: Select a valid choice"),
        ("/players?q=%00", "Null characters"),
        ("/exceptions?page=0", "Page: Ensure this value is greater"),
        ("/reports/hold?from=soon", "is not a gaming day"),
        ("/reports/rounds?person=%00", "null character"),
    ],
)
def test_a_filter_that_cannot_be_read_says_why(floor, visit, path, complaint):
    assert complaint in visit("auditor", path).text


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("/tables/XX9", "There is no table XX9."),
        ("/tables/BJ1/rounds/7", "There is no round 7 at BJ1."),
        ("/players/9999999999999999", "There is no player"),
        ("/days/2026-02-30", "There is no such day."),
        ("/reports/luck", "There is no report luck."),
        ("/nowhere", "Nothing is here"),
    ],
)
def test_what_is_missing_is_named(floor, visit, path, said):
    assert said in visit("pit", path, 404).text


def test_the_other_errors_have_pages_of_their_own(floor, monkeypatch):
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    monkeypatch.setattr("casino.dashboard.views.front.is_demo_visit", lambda *_: 1 / 0)
    answers = client.get("/", headers={"Host": "elsewhere.test"}), client.post("/sign-in"), client.get("/")
    assert [(answer.status_code, re.search("<h1>(.*)</h1>", answer.text)[1]) for answer in answers] == [
        (400, "That request cannot be read"),
        (403, "That form is out of date"),
        (500, "Something went wrong"),
    ]


def test_under_the_api_those_errors_are_problem_documents(floor, monkeypatch):
    client = Client(raise_request_exception=False, headers={"Authorization": f"Bearer {floor.token('pit')}"})
    monkeypatch.setattr("tables.selectors.setup.cut", lambda *_, **__: 1 / 0)
    answers = client.get("/api/v1/pits", headers={"Host": "elsewhere.test"}), client.get("/api/v1/pits")
    assert {answer["Content-Type"] for answer in answers} == {"application/problem+json"}
    assert [(answer.status_code, answer.json()["code"]) for answer in answers] == [
        (400, "invalid"),
        (500, "server_error"),
    ]
    assert "division" not in answers[1].text


def test_the_policy_is_strict(floor, visit):
    policy = visit("pit", "/floor")["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy


def test_every_report_has_a_page_whose_links_lead_somewhere(floor, visit):
    seats.sit("BJ1", 1, by=floor.pit, description="Red scarf")
    floor.deal(WIN, [{"seat": 1, "main": "10", "side": {"21+3": "5"}}])
    floor.deal(LOSE)
    remedies.void_round("BJ1", 2, by=floor.approved, reason="Misdeal")
    floor.fill("500")
    buy_ins.buy_in("BJ1", by=floor.pit, amount=100_00, seat=1)
    buy_ins.issue_marker("BJ1", by=floor.pit, amount=100_00, player=people.save_player(by=floor.pit, name="Al").pk)
    shoes.change_cards("BJ1", by=floor.pit)
    links = set()
    for report in REPORTS.values():
        lines = visit("auditor", f"/reports/{report.name}?wide=on").context["page"].rows
        assert lines, report.name
        links |= {urljoin(f"/reports/{report.name}", cell.link) for line in lines for cell in line.cells if cell.link}
    assert "/tables/BJ1/rounds/2" in links
    for path in links:
        visit("auditor", path)


def test_the_trail_tells_each_record_and_leaves_the_cards_out_until_asked(floor, visit):
    floor.deal(WIN)
    floor.fill("500")
    lines = visit("auditor", "/trail?stream=1").context["lines"]
    assert (lines[0].record.kind, lines[0].by.pk, lines[0].approver.pk) == (
        "slip_signed",
        floor.dealer.id,
        floor.pit.id,
    )
    assert "500.00" in lines[2].sentence
    assert len(visit("auditor", "/trail?stream=1&play=on").context["lines"]) == len(lines) + 7
