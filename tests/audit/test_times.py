"""A date or a minute is asked for whole, and the hour that the clocks repeat is covered and told apart."""

import io
from datetime import UTC, datetime

import openpyxl
import pytest
from django.test import Client
from pypdf import PdfReader

from audit.reports import REPORTS
from tables.actions import house
from tables.models import Staff
from tests.audit.report_json import rows, written
from tests.floor import WIN

STARTS = [(4, 59), (5, 15), (5, 45), (6, 15), (6, 45), (7, 0)]
"""In UTC. In New York on 1 November 2026, rounds 2 and 3 are in the first 01:00 hour, and 4 and 5 in the second."""


@pytest.fixture
def night(floor, time):
    house.change_settings(by=floor.admin, time_zone="America/New_York")
    for hour, minute in STARTS:
        time.now = datetime(2026, 11, 1, hour, minute, 20, 500_000, tzinfo=UTC)
        floor.deal(WIN)
    client = Client()
    client.force_login(Staff.objects.get(username="auditor"))
    return client


def test_a_span_includes_all_of_its_ends(night):
    spans = {
        ("2026-11-01", "2026-11-01"): [1, 2, 3, 4, 5, 6],
        ("2026-10-31", "2026-10-31"): [],
        ("2026-11-01T00:59", "2026-11-01T00:59"): [1],
        ("2026-11-01T00:59:20", "2026-11-01 00:59:20"): [1],
        ("2026-11-01T00:59", "2026-11-01T00:59:20.4"): [],
        ("2026-11-01T01:00", "2026-11-01T01:59"): [2, 3, 4, 5],
        ("2026-11-01T01:00-04:00", "2026-11-01T01:45-04:00"): [2, 3],
        ("2026-11-01T01:00-05:00", "2026-11-01T01:15"): [4],
    }
    for (since, until), numbers in spans.items():
        found = rows("trail", "round", kind="round_started", since=since, until=until)
        assert [number for (number,) in found] == numbers, (since, until)


def test_an_export_in_the_background_reads_the_span_as_it_was_asked(floor):
    asked = REPORTS["trail"].query({"since": "2026-03-10", "until": "2026-03-10T20:00"})
    assert REPORTS["trail"].query(asked.given).values == asked.values


def test_begun_by_includes_its_minute_and_both_passes(night):
    for until, latest in {"00:59": 1, "01:15": 4, "02:00": 6}.items():
        page = night.get("/tables/BJ1/rounds", {"until": f"2026-11-01T{until}"})
        assert page.context["page"].rows[0].number == latest


def test_the_repeated_hour_is_told_apart_on_pages_and_in_files(night):
    pdf = PdfReader(io.BytesIO(written("rounds", "pdf"))).pages[0].extract_text()
    for text in pdf, night.get("/tables/BJ1/rounds").text, night.get("/reports/rounds?from=2026-03-10").text:
        assert "01:15:20 EDT" in text
        assert "01:15:20 EST" in text
        assert "00:59:20" in text
        assert "00:59:20 E" not in text
    page = openpyxl.load_workbook(io.BytesIO(written("rounds", "xlsx")))["Report"]
    cells = [row[4] for row in page.iter_rows(min_row=2, max_row=7)]
    assert [f"{cell.value:%H:%M}{cell.number_format.partition('ss')[2]}" for cell in cells] == [
        *("00:59", '01:15 "EDT"', '01:45 "EDT"', '01:15 "EST"', '01:45 "EST"', "02:00")
    ]
