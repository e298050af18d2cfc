"""Hold as a page, a PDF and a workbook give it, beside what programs get."""

import csv
import io
from datetime import date

import openpyxl
import pytest
from pypdf import PdfReader

from audit.reports import REPORTS
from tables.actions import buy_ins, interims, markers, people, shoes
from tables.actions.imports import PastDay, import_days
from tables.actor import SYSTEM
from tests.audit.report_json import as_csv, has, only, read, rows, written
from tests.floor import BLACKJACK, LOSE

RELEASED = (
    "table opener fills credits closer drop win hold_percent played_win tray_variance box_variance variance coupons"
    " rounds handle theoretical_win standard_deviation put_right win_adjustment adjustments"
    " open estimated incomplete adjusted"
)


def past(code, *days):
    """Each is a day, its drop and its win, in whole money."""
    figures = {"opener": 20_000_00, "fills": 0, "credits": 0}
    listed = [
        PastDay(day=date.fromisoformat(day), closer=100 * (20_000 + win - drop), drop=100 * drop, **figures)
        for day, drop, win in days
    ]
    import_days(code, by=SYSTEM, days=listed)


@pytest.fixture
def played(floor):
    """Two imported days, and today's, 2026-03-10, whose tray is 5.00 short."""
    past("BJ1", ("2025-03-05", 2000, 200), ("2026-03-05", 3000, 795))
    buy_ins.buy_in("BJ1", by=floor.dealer, amount=1000_00)
    floor.deal(LOSE)
    floor.close("19005")
    floor.count("980")
    return floor


def workbook(**filters):
    header, *lines = openpyxl.load_workbook(io.BytesIO(written("hold", "xlsx", **filters)))["Report"].values
    return [dict(zip(header, line, strict=True)) for line in lines]


def printed(name="hold", **filters):
    pages = PdfReader(io.BytesIO(written(name, "pdf", **filters))).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def headlines(**filters):
    report = REPORTS["hold"]
    sheet = report.sheet(report.query(filters, for_people=True))
    return [(one.label, one.figure, one.beside) for one in sheet.headlines]


def test_people_get_the_known_part_with_its_share_and_programs_get_null(played):
    for line in workbook(first="2026-03-01"):
        has(line, **{"Played win": 10, "Tray variance": -5, "Variance": -25, "Hands entered, % of drop": 24.62})
        has(line, Handle=10, Incomplete=False)
    has(only("hold", first="2026-03-01"), played_win=None, variance=None, handle=None, incomplete=True)
    assert "incomplete" not in printed().lower()


def test_openers_are_summed_over_days_only_for_programs_and_a_row_still_adds_up(played):
    has(only("hold"), opener="60000.00", closer="55000.00")
    for line in workbook():
        has(line, Opener=None, Closer=None)
        assert line["Drop"] + line["Credits"] - line["Fills"] + line["Closers less openers"] == line["Win"] == 980
    assert "60,000" not in printed()
    assert [line["Opener"] for line in workbook(by="day")] == [20_000, 20_000, 20_000, None]
    assert [line["Opener"] for line in workbook(first="2026-03-10")] == [20_000, 20_000]


def test_it_leads_with_drop_win_and_hold_against_the_year_before(played):
    expected = [
        ("Drop", "3,980.00", "Year before 2,000.00 (+99.00 %), only from 2025-03-05"),
        ("Win", "780.00", "Year before 200.00 (+290.00 %), only from 2025-03-05"),
        ("Hold", "19.60 %", "Year before 10.00 % (+9.60 points)"),
    ]
    for by in "table", "day", "month":
        assert headlines(**{"from": "2026-03-01", "by": by}) == expected
    text = printed(first="2026-03-01")
    assert "BJ1 3,980.00 780.00 19.60 2,000.00 200.00 10.00 9.60" in text
    assert "The year before has figures only from 2025-03-05." in text
    assert "Coupons" not in text
    assert "closers less openers" not in text.lower()
    assert "Openers and closers are not summed" in printed(first="2026-03-01", by="day")


def test_today_says_that_it_stands_beside_a_whole_day_and_how_much_is_estimated(floor):
    past("BJ1", ("2025-03-10", 2000, 200), ("2026-03-09", 3000, 300))
    buy_ins.buy_in("BJ1", by=floor.dealer, amount=1000_00)
    drop, *_ = headlines(**{"from": "2026-03-10"})
    assert drop == ("Drop, estimated", "1,000.00", "Year before 2,000.00 (−50.00 %), in the whole day")
    assert "That is 1,000.00 of the drop, and the rest is counted." in printed(first="2026-03-09")


def test_a_total_of_more_than_a_year_has_no_year_before(played):
    report = read("hold", by="month")
    has(report["rows"][1], month="2026-03", drop="3980.00", drop_year_before="2000.00", hold_swing="9.60")
    has(report["total"], drop="5980.00", drop_year_before=None, hold_percent_year_before=None, hold_swing=None)
    has(read("hold", by="month", first="2025-03-11")["total"], drop="3980.00", drop_year_before="2000.00")
    has(read("hold", by="month", first="2025-03-10")["total"], drop_year_before=None)
    assert headlines()[3] == (
        "Last 12 months: drop",
        "3,980.00",
        "Year before 2,000.00 (+99.00 %), only from 2025-03-05",
    )


def test_a_released_column_keeps_its_place_in_csv_and_the_workbook(played):
    assert list(as_csv("hold", first="2026-03-01")[0]) == [*RELEASED.split(), "repaid", "running"]
    labels = [column.label for column in REPORTS["hold"].sheet(REPORTS["hold"].query({})).filed_columns]
    assert list(workbook(first="2026-03-01")[0])[: len(labels)] == labels


def test_notes_write_figures_as_the_tables_do(played):
    assert "a variance of −25.00" in " ".join(read("hold")["notes"])
    assert "more than 10,000.00" in " ".join(read("cash")["notes"])


def test_semicolon_csv_has_the_same_cells_with_decimal_commas(played):
    (row,) = csv.DictReader(io.StringIO(written("hold", "csv-semicolon", first="2026-03-10").decode()), delimiter=";")
    has(row, win="-15,00", hold_percent="-1,53", rounds="1")
    assert [{key: cell.replace(",", ".") for key, cell in row.items()}] == as_csv("hold", first="2026-03-10")


def test_tables_come_in_natural_order(floor):
    for code in "BJ10", "BJ2":
        floor.add_table(code, BLACKJACK)
        past(code, ("2026-03-05", 100, 10))
    in_order = [("BJ1",), ("BJ2",), ("BJ10",)]
    assert rows("hold", "table") == rows("expected", "table") == in_order
    assert rows("hold", "table", by="day") == [("BJ2",), ("BJ10",), ("BJ1",)]
    assert [(table["code"],) for table in floor.api("pit").get("tables").json()] == in_order


def test_shoes_come_in_their_tables_natural_order(floor):
    for code in "BJ10", "BJ2":
        floor.add_table(code, BLACKJACK)
        floor.open(code, floor.dealer2)
        shoes.change_shoe(code, by=floor.dealer2, reason="New cards")
        floor.close(code=code)
    assert list(dict.fromkeys(rows("penetration", "table"))) == [("BJ1",), ("BJ2",), ("BJ10",)]


def test_a_marker_repaid_in_chips_has_a_column_so_that_its_row_adds_up(floor):
    player = people.save_player(by=floor.pit, name="Al Test", card="1").pk
    marker = buy_ins.issue_marker("BJ1", by=floor.approved, amount=2000_00, player=player)
    markers.repay_marker("BJ1", marker.id, by=floor.approved, amount=2000_00, paid_in="chips")
    has(only("hold"), opener="20000.00", closer="20000.00", drop="2000.00", repaid="2000.00", win="0.00")
    assert "Markers repaid in chips Closer" in printed()


def test_a_running_win_says_so_and_leaves_out_the_drop_since_its_count(floor):
    floor.add_table("AR1", game="Roulette")
    floor.open("AR1", floor.dealer2)
    buy_ins.buy_in("AR1", by=floor.dealer2, amount=1000_00)
    interims.count_tray("AR1", by=floor.pit, tray=19_200_00)
    buy_ins.buy_in("AR1", by=floor.dealer2, amount=1500_00)
    has(only("hold", table="AR1"), drop="2500.00", win="200.00", hold_percent="20.00", running=True)
    has(only("hold", table="BJ1"), running=False)
    text = printed(table="AR1")
    for words in (
        "Win, running 200.00",
        "Hold, of 1,000.00 drop 20.00 %",
        "2,500.00 200.00 20.00 1,500.00",
        "running win",
        "latest interim count",
    ):
        assert words in text
