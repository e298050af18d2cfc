"""The demo lets a visitor in under any role, and nothing else does."""

import pytest
from django.test import Client

from casino.dashboard.demo import known_pins
from tables.actions import access
from tables.actor import SYSTEM
from tables.errors import Denied
from tables.journal import encoding
from tables.models import HOUSE, Casino, Record
from tests.casino.dashboard.driver import Desk
from tests.floor import WIN, Floor
from tests.tables.tablet.driver import Tablet


@pytest.fixture
def demo(db, settings):
    settings.PITBOOK_DEMO, settings.ALLOWED_HOSTS = True, ["localhost", "casino.test"]
    yield Floor.with_open_table(simulated=True)
    known_pins.clear()


def visitor(**more):
    return Client(**{"HTTP_HOST": "localhost:8000", **more})


def test_a_visitor_is_signed_in_on_the_record(demo):
    client = visitor()
    assert client.get("/").url == "/demo"
    assert client.get("/demo", {"user": "pit"}).status_code == 200
    assert client.get("/floor").status_code == 302
    assert client.post("/demo", {"user": "pit"}, follow=True).redirect_chain[-1][0] == "/floor"
    last = encoding.decode(Record.objects.filter(stream=HOUSE).latest("seq").body)
    assert (last.kind, last.by, last.facts["using"]) == ("signed_in", demo.pit.id, "demo")


@pytest.mark.parametrize(
    "request_",
    [
        {"REMOTE_ADDR": "192.0.2.7"},
        {"HTTP_HOST": "casino.test"},
        {"HTTP_X_FORWARDED_FOR": "192.0.2.7"},
        {"HTTP_FORWARDED": "for=192.0.2.7"},
        {"HTTP_VIA": "1.1 proxy"},
    ],
)
def test_only_loopback_is_let_in(demo, request_):
    assert visitor(**request_).post("/demo", {"user": "pit"}).status_code == 404
    assert visitor(**request_).get("/").url == "/sign-in"


def test_only_the_demo_lets_anyone_in(demo, settings):
    settings.PITBOOK_DEMO = False
    assert visitor().post("/demo", {"user": "pit"}).status_code == 404


def test_a_real_casino_lets_nobody_in(demo):
    Casino.objects.update(simulated=False)
    assert visitor().post("/demo", {"user": "pit"}).status_code == 404
    with pytest.raises(Denied, match="real casino"):
        access.let_in(demo.pit.id, by=SYSTEM)


def test_another_sites_form_lets_nobody_in(demo):
    assert visitor(enforce_csrf_checks=True).post("/demo", {"user": "pit"}).status_code == 403


def test_the_pins_that_it_shows_work(demo):
    shown = visitor().post("/demo", {"pins": "new"}, follow=True).text
    assert known_pins["pit2"] in shown
    assert access.prove_pin(by=SYSTEM, badge="pit2", pin=known_pins["pit2"]).id == demo.pit2.id


def test_one_browser_deals_in_one_tab_and_runs_the_pit_in_another(transactional_db, demo, screens):
    pit = Desk(screens, None, "/", service_workers="block")
    with pit.page.context.expect_page() as opened:
        pit.press("In a new tab")
    tablet = Tablet(opened.value).ready()
    pit.press("Enter as pit")
    tablet.deal({1: 10}, WIN)
    pit.sees("19,990", "#table-BJ1")
