"""The occupancy report, from hours whose every minute is known."""

import io
from datetime import UTC, date, datetime

import openpyxl
import pytest
from pypdf import PdfReader

from audit import rollups
from audit.reports import REPORTS
from tables.actions import betting, periods, remedies, rounds, seats
from tables.models import Staff
from tests.audit.report_json import has, only, read, rows, written
from tests.floor import LOSE, WIN, Floor, signed

TWO_SEATS = [{"seat": 1, "main": "100"}, {"seat": 2, "main": "100"}]
BOTH_WIN = "TS TD 9D TH TC stand stand 9C"


def sit(floor, *numbers, code="BJ1"):
    for number in numbers:
        seats.sit(code, number, by=floor.pit, description=f"Guest {number} at {code}")


def heat(**filters):
    report = REPORTS["occupancy"]
    return {
        drawn.title: {name: [spot and (spot.text, spot.step) for spot in spots] for name, spots in drawn.rows()}
        for drawn in report.sheet(report.query(filters)).heat
    }


def advice(**filters):
    report = REPORTS["occupancy"]
    _, *advised = report.sheet(report.query(filters)).headlines
    return {one.label.split()[0]: (one.figure, one.beside) for one in advised}


@pytest.fixture
def evening(floor, time):
    """Tuesday from 20:00: an hour with one seat of seven taken, then half an hour with six at a higher minimum."""
    sit(floor, 1)
    time.passes(minutes=30)
    floor.deal(WIN)
    time.passes(minutes=30)
    periods.set_limits("BJ1", by=floor.pit, min_bet=25_00)
    sit(floor, 2, 3, 4, 5, 6)
    floor.deal(BOTH_WIN, TWO_SEATS)
    time.passes(minutes=30)
    floor.close()
    time.passes(hours=1)
    return floor


def test_by_hour_and_by_minimum(evening):
    figures = "open_hours", "seats_taken_percent", "rounds", "handle"
    assert rows("occupancy", "weekday", "hour", "tables_open", *figures) == [
        ("Tuesday", "20:00", "1.00", "1.00", "14.29", 1, "10.00"),
        ("Tuesday", "21:00", "0.50", "0.50", "85.71", 1, "200.00"),
    ]
    assert rows("occupancy", "minimum", *figures, by="minimum") == [
        ("5.00", "1.00", "14.29", 1, "10.00"),
        ("25.00", "0.50", "85.71", 1, "200.00"),
    ]
    has(read("occupancy")["total"], open_hours="1.50", seats_taken_percent="38.10", entered_percent="100.00")


@pytest.mark.parametrize("by", ["hour", "minimum"])
def test_its_rows_add_up_to_the_hold_reports_figures(floor, time, by):
    for minimum in range(1, 7):  # each hour's theoretical win is a fraction of a cent over 0.04
        periods.set_limits("BJ1", by=floor.pit, min_bet=minimum * 50)
        floor.deal(LOSE, [{"seat": 1, "main": "7"}])
        time.passes(hours=1)
    hold = read("hold")["total"]
    report = read("occupancy", by=by)
    has(report["total"], rounds=hold["rounds"], handle=hold["handle"], theoretical_win=hold["theoretical_win"])
    assert sum(int(row["theoretical_win"].replace(".", "")) for row in report["rows"]) == 26
    assert hold["theoretical_win"] == "0.26"


def test_the_heat_maps_show_where_it_is_full(evening):
    by_hour = heat()
    assert by_hour["Seats taken"] == {"Tue": [("14%", 0), ("85%", 3)]}
    assert by_hour["Tables open"] == {"Tue": [("1", 3), ("0.5", 2)]}
    assert heat(by="minimum")["Seats taken"] == {"Min. 5": [("14%", 0), None], "Min. 25": [None, ("85%", 3)]}


def test_the_page_and_the_pdf_draw_them(evening, client, tmp_path):
    client.force_login(Staff.objects.get(username="pit"))
    page = client.get("/reports/occupancy").text
    assert '<td class="step3">85%</td>' in page
    assert "From 75%: open a table or raise a minimum" in page
    (tmp_path / "occupancy.pdf").write_bytes(written("occupancy", "pdf"))
    text = PdfReader(tmp_path / "occupancy.pdf").pages[0].extract_text()
    assert "From 75%: open a table or raise a minimum" in text
    assert "85%" in text


def test_the_workbook_shades_them_and_keeps_their_numbers(evening):
    book = openpyxl.load_workbook(io.BytesIO(written("occupancy", "xlsx")))
    assert book.sheetnames == ["Report", "Heat maps", "About"]
    name, quiet, full = book["Heat maps"][4][:3]
    assert (name.value, quiet.value, full.value) == ("Tue", 14.29, 85.71)
    assert (quiet.fill.fgColor.rgb, full.fill.fgColor.rgb) == ("FFEEF2F6", "FFB5431C")


def test_small_earnings_have_a_legend_of_distinct_steps(evening):
    report = REPORTS["occupancy"]
    *_, earned = report.sheet(report.query({})).heat
    assert [spot.text for spot in earned.scale.legend()] == ["Under 1", "From 1", "From 2", "From 3"]
    assert all(int(spot.text) == spot.step for spot in earned.rows()[0][1])


def test_it_leads_with_the_longest_full_and_quiet_spells(floor, time):
    time.passes(hours=1)
    assert advice()["Open"] == ("At no hour", "The fullest is Tue, 20:00–21:00, at 0.00 %")
    sit(floor, 1, 2, 3, 4, 5, 6)
    time.passes(hours=1)
    seats.leave("BJ1", 6, by=floor.pit)
    time.passes(hours=1)
    periods.set_limits("BJ1", by=floor.pit, min_bet=25_00)
    sit(floor, 6, 7)
    time.passes(hours=2)
    assert advice() == {
        "Open": ("Tue, 23:00–01:00", "100.00 % of seats taken. The map has 1 more like it"),
        "Close": ("Tue, 20:00–21:00", "0.00 % of seats taken"),
    }
    assert advice(by="minimum")["Open"][0] == "Min. 25, 23:00–01:00"


def test_a_table_is_open_for_the_whole_hour_of_its_roll_over(floor, time):
    time.passes(hours=9, minutes=30)
    floor.roll_over()
    time.passes(hours=2)
    keys = "hour", "tables_open", "open_hours"
    assert rows("occupancy", *keys, to="2026-03-10")[-1] == ("05:00", "1.00", "0.50")
    assert rows("occupancy", *keys, first="2026-03-11")[0] == ("05:00", "1.00", "0.50")
    assert ("05:00", "1.00", "1.00") in rows("occupancy", *keys)


def test_a_seat_with_a_bet_is_taken_until_a_long_pause(floor, time):
    sit(floor, 1)
    floor.deal(BOTH_WIN, TWO_SEATS)
    time.passes(minutes=10)
    has(only("occupancy"), seats_taken_percent="21.43")  # one seat for 10 minutes and one for 5, of 70


def test_an_idle_table_counts_up_to_now_and_the_present_hour_as_far_as_it_has_gone(floor, time):
    time.passes(minutes=75)
    assert rows("occupancy", "hour", "tables_open", "open_hours") == [
        ("20:00", "1.00", "1.00"),
        ("21:00", "1.00", "0.25"),
    ]
    assert read("occupancy", first="2026-03-11")["rows"] == []


def test_a_round_stays_with_the_minimum_and_hour_it_began_in(floor, time, monkeypatch):
    time.passes(minutes=59)
    betting.start_round("BJ1", by=floor.dealer, bets=[{"seat": 1, "main": "10"}])
    periods.set_limits("BJ1", by=floor.pit, min_bet=10_00)
    time.passes(minutes=2)
    rounds.enter("BJ1", 1, by=floor.dealer, step=0, entries=WIN.split())
    floor.deal(LOSE)
    assert rows("occupancy", "minimum", "rounds", by="minimum") == [("5.00", 1), ("10.00", 1)]
    assert rows("occupancy", "hour", "rounds") == [("20:00", 1), ("21:00", 1)]
    remedies.void_round("BJ1", 1, by=floor.approved, reason="A misdeal")
    assert rows("occupancy", "minimum", "rounds", "handle", by="minimum") == [
        ("5.00", 0, "0.00"),
        ("10.00", 1, "10.00"),
    ]
    before = read("occupancy")
    monkeypatch.setattr(rollups, "BATCH", 2)
    rollups.rebuild()
    assert read("occupancy") == before


def test_a_closed_day_stays_as_it_closed(evening, time):
    evening.count()
    time.passes(hours=12)
    periods.close_day(by=evening.auditor, day=date(2026, 3, 10))
    before = read("occupancy")
    remedies.void_round("BJ1", 2, by=signed(evening.pit, evening.pit2), reason="A misdeal", difference="unpaid")
    assert read("occupancy") == before


def test_hours_without_hands_do_not_thin_what_an_hour_earns(floor, time):
    floor.add_table("R1", game="Roulette", seat_count=5)
    floor.open("R1", floor.dealer2)
    sit(floor, 1, 2, 3, code="R1")
    floor.deal(LOSE, [{"seat": 1, "main": "500"}])
    time.passes(hours=1)
    both = only("occupancy")
    has(both, tables_open="2.00", entered_percent="50.00", theoretical_win_an_hour=both["theoretical_win"])
    has(only("occupancy", table="R1"), seats_taken_percent="60.00", theoretical_win_an_hour=None)
    assert "Hands were entered in 50.00 % of the open hours" in read("occupancy")["notes"][-1]


@pytest.mark.parametrize(
    ("zone", "opened", "expected"),
    [
        (
            "Asia/Kathmandu",
            datetime(2026, 3, 10, 23, 45, tzinfo=UTC),
            [("Tuesday", "05:00", "0.50"), ("Wednesday", "06:00", "1.00"), ("Wednesday", "07:00", "0.50")],
        ),
        ("Europe/London", datetime(2026, 10, 25, 0, 0, tzinfo=UTC), [("Saturday", "01:00", "2.00")]),
    ],
)
def test_hours_are_those_of_the_casinos_clocks(db, time, zone, opened, expected):
    time.now = opened
    Floor.with_open_table(time_zone=zone)
    time.passes(hours=2)
    assert rows("occupancy", "weekday", "hour", "open_hours") == expected
