"""A day's trail reaches for its records however late they come, and its page exports what it shows."""

import csv
import io
from datetime import UTC, date, datetime

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from audit import exports
from audit.own_days import of_days
from tables.actions import buy_ins, periods, remedies, superseding
from tables.models import Job, Staff
from tests.audit.report_json import rows
from tests.casino.one_figure.reading import page
from tests.floor import WIN


def test_a_count_and_a_remedy_are_found_weeks_later_in_a_day_that_is_not_closed(floor, time):
    for _ in range(3):
        floor.deal(WIN)
        time.passes(days=1)
        floor.roll_over()
    floor.count(number=2)
    time.passes(days=20)
    floor.roll_over()
    floor.count(number=1)
    remedies.void_round("BJ1", 1, by=floor.approved, reason="Misdeal")
    periods.close_day(by=floor.auditor, day=date(2026, 3, 11))

    def late(**days):
        found = rows("trail", "kind", "for_day", "day", **days)
        return [(kind, own[5:]) for kind, own, made in found if own != made]

    first = [("drop_counted", "03-10"), ("round_voided", "03-10")]
    assert late(first="2026-03-10", to="2026-03-10") == late(to="2026-03-10") == first
    assert late(first="2026-03-11", to="2026-03-12") == [("drop_counted", "03-11"), ("day_closed", "03-11")]
    assert late(first="2026-03-12") == [("round_voided", "03-10")]
    assert len(late()) == len(late(first="2026-03-10")) == 4


def test_the_trail_page_exports_the_lines_that_it_shows(floor):
    floor.deal(WIN)
    floor.fill("500")
    api = floor.api("auditor")
    client = Client()
    client.force_login(Staff.objects.get(username="auditor"))
    for chosen in {"stream": 0}, {"stream": 1}, {"stream": 1, "play": "on"}, {"by": floor.pit.id}:
        shown = page(client, "/trail", **chosen)
        filters = {field.attributes["name"]: field.attributes["value"] for field in shown["export"].all("input")}
        job = Job.objects.get(id=api.post("exports", {**filters, "format": "csv"}).json()["id"])
        exports.make(job)
        filed = csv.DictReader(io.StringIO(exports.file_of(job).read_text("utf-8-sig")))
        records = [f"{row['table'] or 'House'} {row['seq']}" for row in filed if row["kind"] != "export_asked"]
        assert sorted(records) == sorted(str(list(line.all("td"))[1]) for line in next(shown.all("tbody")).all("tr"))
        assert records


def test_a_box_that_is_counted_before_its_day_begins_is_in_that_days_trail(floor, time):
    time.now = datetime(2026, 3, 11, 5, 10, tzinfo=UTC)
    floor.roll_over()
    floor.close(19_000_00)
    floor.count(number=2)
    time.passes(days=1)

    def found(**days):
        return [kind for (kind,) in rows("trail", "kind", **days) if kind in ("drop_counted", "exception_noted")]

    both = ["exception_noted", "drop_counted"]
    assert found(first="2026-03-11", to="2026-03-11") == found(first="2026-03-11") == both
    assert found(first="2026-03-10", to="2026-03-10") == []


def test_an_old_days_trail_costs_no_query_for_each_later_correction(floor, time):
    time.passes(days=1)
    floor.roll_over()
    buy_in = buy_ins.buy_in("BJ1", by=floor.pit, amount=100_00)

    def queries_after_a_correction(amount):
        superseding.correct_buy_in("BJ1", buy_in.id, by=floor.approved, amount=amount, reason="Mis-keyed")
        with CaptureQueriesContext(connection) as queries:
            of_days(date(2026, 3, 10), date(2026, 3, 10))
        return len(queries)

    assert queries_after_a_correction(110_00) == queries_after_a_correction(120_00)
