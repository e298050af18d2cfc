"""A whole gaming day through the screens alone, from the opener to the hold report."""

import csv
from contextvars import ContextVar
from datetime import UTC, datetime, timedelta

import pytest
from celery import current_app
from celery.contrib.testing.worker import start_worker
from playwright.sync_api import expect

from tables import clock
from tables.models import Job
from tests.casino.dashboard.driver import Desk
from tests.floor import BLACKJACK, TRAY, Floor, chips
from tests.services import wait_for
from tests.tables.tablet.driver import Tablet


@pytest.fixture
def skip(monkeypatch):
    """A clock that runs from 20:00 in every thread, and a way to put it forward."""
    ahead = [datetime(2026, 3, 10, 20, tzinfo=UTC) - datetime.now(UTC)]
    running = ContextVar("clock", default=lambda: datetime.now(UTC) + sum(ahead, timedelta()))
    monkeypatch.setattr(clock, "_source", running)
    return lambda **delta: ahead.append(timedelta(**delta))


def work(name):
    """Start a worker, until it has done that job. So the pages can be seen waiting for it first."""
    with start_worker(current_app, perform_ping_check=False, shutdown_timeout=60):
        wait_for(Job.objects.filter(name=name, status="done").exists)


def test_a_whole_day(transactional_db, skip, screens):
    current_app.control.purge()  # what earlier tests queued
    floor = Floor()
    floor.add_table("BJ1", BLACKJACK)
    floor.add_table("P1", {"game": "pontoon"})
    pit, cashier = Desk(screens, "pit", "/tables/P1"), Desk(screens, "cashier", "/")

    pit.act("Open the table", chips=TRAY, signer="dealer2")
    pontoon = Tablet.paired(screens, floor, "P1", "dealer2")
    pontoon.buy_in(1, 100)
    pontoon.deal({1: 10}, "2S 3H clear twist 4D twist 2C twist 5S TD 9C")  # a five-card trick: the house loses 20
    pontoon.close(chips("19880"))
    pontoon.page.close()

    tablet = Tablet.paired(screens, floor).take()
    tablet.open()
    tablet.buy_in(1, 200)
    pit.go("/tables/BJ1").act("Buy-in", {"Amount": "300", "describe a guest": "Red scarf"})
    tablet.bet(1, 10)
    tablet.bet(2, 20)
    tablet.bet(2, 5, on="21+3")
    # Seat 1: -5 insurance, +20 doubled after the split, -10. Seat 2: +45 for a flush, -40 doubled.
    tablet.deal(play="8S 5H AH 8D 6H insure:1 close clear split 3C double 9S TD stand double 2C 8C")
    tablet.deal(play="TS TC 7D undo 9H 7H 6D stand stand TH")  # the house wins all 35
    tablet.deal(play="2D 3D")
    tablet.void(badge=None)
    pit.sees("Void round 3: Misdeal")
    pit.press("Grant")
    pit.sees("Void", "#round-3")

    pit.act("Fill", chips={100_00: 10})
    cashier.press("Issue")
    pit.act("Sign")
    tablet.sign_slip(badge=None)
    pit.sees("20,525", "#figures")
    pit.act("Close the table", chips=chips("20520"), signer="dealer")  # 5 short
    for page in tablet.page, pit.page:
        page.close()

    skip(days=1)
    cashier.act("Count", {"Cash": "500"}, signer="cashier2", within="#box-BJ1-1")
    cashier.act("Count", {"Cash": "100"}, signer="ask", within="#box-P1-1")
    second = Desk(screens, "cashier2", "/")
    second.press("Grant")
    second.sees("No box waits")
    for page in cashier.page, second.page:
        page.close()

    auditor = Desk(screens, "auditor", "/")
    auditor.act("Close the day")
    auditor.sees("Test auditor", "#day-2026-03-10")
    auditor.follow("1 to see")
    auditor.act("Write a finding", {"Finding": "Seen on the tape."})
    auditor.sees("Seen on the tape.")
    auditor.follow("Evidence")
    auditor.press("Verify now")
    auditor.sees("Waiting for a worker")
    work("audit.verify")
    auditor.sees("The books agree with the journal.")

    auditor.follow("Reports")
    auditor.follow("Yesterday's master game sheet")
    auditor.press("CSV")
    expect(auditor.page.get_by_role("progressbar")).to_be_visible()
    work("audit.export")
    with auditor.page.expect_download() as download:
        auditor.page.locator("#exports").get_by_role("link").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    figures = ("opener", "fills", "closer", "drop", "win", "hold_percent", "played_win", "variance")
    assert {row["table"]: [row[name] for name in figures] for row in rows if row["table"]} == {
        "BJ1": ["20000.00", "1000.00", "20520.00", "500.00", "20.00", "4.00", "25.00", "-5.00"],
        "P1": ["20000.00", "0.00", "19880.00", "100.00", "-20.00", "-20.00", "-20.00", "0.00"],
    }
    assert floor.differences() == []
