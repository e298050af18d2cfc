"""An observer reads what a pit boss reads, is offered nothing that changes anything, and meets no finding."""

import re
from urllib.parse import urljoin

from django.test import Client

from audit import exports
from audit.reports import REPORTS
from casino.dashboard.menu import PLACES
from tables import jobs
from tables.actions import oversight, people, slips
from tables.actions.service_tokens import issue_service_token
from tables.models import FloorException, Staff
from tests.casino.dashboard.reading import Reading
from tests.casino.dashboard.test_words import DAYS, NOT_PAGES, kind_of, send
from tests.casino.test_who_may import API
from tests.drills.every_act import play_the_day
from tests.floor import LOSE, Api, chips

FINDING = "The auditor's own suspicion"
HARMLESS = ('method="get"', 'action="/sign-out"', 'action="/account"', 'data-act="exports"')


def writing_controls(html):
    forms = [form for form in re.findall(r"<form\b[^>]*>", html) if not any(kind in form for kind in HARMLESS)]
    return forms + re.findall(r"data-(?:opens|route)=\S+|>Print<", html)


def walk(client):
    """By links, to one page of each kind. A link that is refused fails."""
    reports = [name for name, report in REPORTS.items() if "observer" in report.roles]
    waiting = [*(f"/reports/{name}?from={DAYS['from']}&to={DAYS['to']}" for name in reports), "/"]
    seen = set()
    for address in waiting:
        if (kind := kind_of(address, "observer")) not in seen:
            seen.add(kind)
            page = client.get(address, follow=True)
            assert page.status_code == 200, address
            yield address, page.text
            links = (urljoin(page.request["PATH_INFO"], link) for link in Reading(page.text).links)
            waiting += [link for link in links if link.startswith("/") and not link.startswith(NOT_PAGES)]


def leave_work(floor):
    """At a table of its own: an approval, a call and slips that wait."""
    floor.add_table("OB1", {"game": "blackjack"})
    floor.open("OB1", floor.hire("dealer9"))
    floor.deal(LOSE, code="OB1")
    dealer = floor.api("dealer9")
    asked = dealer.post("tables/OB1/rounds/1/void", {"reason": "A card fell", "approval": {"ask": True}})
    assert asked.status_code == 202
    dealer.post("tables/OB1/calls")
    slips.request_fill("OB1", by=floor.pit, chips=chips("100"))
    slips.issue_slip("OB1", slips.request_fill("OB1", by=floor.pit, chips=chips("100")).number, by=floor.cashier)


def test_after_every_act(floor, time, visit):
    play_the_day(floor, time, send)
    leave_work(floor)
    for exception in FloorException.objects.all():
        oversight.write_finding(exception.pk, by=floor.auditor, text=FINDING)
    assert FINDING in Reading(visit("auditor", "/exceptions").text).text
    assert writing_controls(visit("pit", "/tables/OB1").text)

    client = Client()
    client.force_login(Staff.objects.get(username="observer"))
    pages = dict(walk(client)) | {path: client.get(path).text for path in ("/tables/OB1", "/tables/BJ1")}
    assert {place.path for place in PLACES["observer"]} < pages.keys()
    assert "A card fell" in pages["/inbox"]
    assert {address: found for address, html in pages.items() if (found := writing_controls(html))} == {}
    assert [address for address, html in pages.items() if "finding" in Reading(html).text.lower()] == []

    api = floor.api("observer")
    paths = [path for path, methods in API.items() if "GET" in methods and path != "schema"]
    answers = [api.get(path).text for path in [*paths, *(f"reports/{name}" for name in REPORTS)]]
    assert not [text for text in [*pages.values(), *answers] if "own suspicion" in text]


def test_an_exception_looks_the_same_with_a_finding(floor, visit):
    floor.hire("observer", "observer")
    floor.deal("TS 9D TH")
    floor.enter("dead:1", by=floor.approved)

    def listed():
        return re.findall(r'<li id="exception-.*?</li>', visit("observer", "/exceptions?unreviewed=on").text, re.S)

    (before,) = listed()
    oversight.write_finding(FloorException.objects.get().pk, by=floor.auditor, text=FINDING)
    assert listed() == [before]


def test_an_auditor_who_becomes_an_observer_loses_the_exports_that_hold_findings(floor):
    asked = [
        floor.api("auditor").post("exports", {"report": name}).json() for name in ("exceptions", "trail", "bundle")
    ]
    people.save_staff(floor.auditor.id, by=floor.admin, role="observer")
    observer = floor.api("auditor")
    assert observer.get("exports").json() == []
    assert [observer.get(f"exports/{export['id']}/file").status_code for export in asked] == [403] * 3
    assert observer.post("exports", {"report": "trail"}).status_code == 403


def test_a_system_that_observes_exports_a_report(floor):
    warehouse = Api(issue_service_token(by=floor.admin, system="Warehouse", role="observer")[1])
    export = warehouse.post("exports", {"report": "hold"}).json()["id"]
    jobs.run(export, exports.make)
    assert warehouse.get(f"exports/{export}").json()["asked_by"] == "Warehouse (system)"
    assert b"BJ1" in b"".join(warehouse.get(f"exports/{export}/file").streaming_content)
