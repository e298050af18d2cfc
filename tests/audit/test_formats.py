"""The four formats, each read back by another library."""

import csv
import io
import json
import re
from datetime import UTC, date, datetime

import openpyxl
import pytest
from pypdf import PdfReader
from reportlab.pdfgen.canvas import Canvas

from audit.formats import FORMATS, xlsx
from audit.formats.heading import Heading
from audit.formats.pdf import typeface
from audit.reports.sheet import INCOMPLETE, Chart, Column, Kind, Series, Sheet, percent
from payouts import Invalid
from tables.models import Casino

AT = datetime(2026, 7, 1, 22, 30, tzinfo=UTC)
HEADING = Heading(Casino(name="Καζίνο <i>", time_zone="Europe/Athens"), "gaming day 2026-07-01", "Ana", AT, "no. 7")
COLUMNS = [
    Column("name", "Name"),
    Column("day", "Day", Kind.DATE),
    Column("at", "Time", Kind.TIME),
    Column("win", "Win", Kind.MONEY),
    Column("played", "Played", Kind.MONEY),
    Column("list", "List", Kind.DATA, words=" ".join),
    Column("estimated", "Estimated", Kind.FLAG),
]
FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "{=1+1}", "<b>", "<r>&</r>", "https://a.example", "007"]
NAMES = ["Győző Ștefan", "Łukasz Ðórður", "Ελένη", "Дмитрий Їжак", "ნინო", "Արամ"]


def row(name="Ann"):
    figures = {"win": -1234_50, "played": INCOMPLETE, "estimated": True}
    return {"name": name, "day": date(2026, 7, 1), "at": AT, "list": [name], **figures}


def written(format, names=("Ann",), **more):
    out = io.BytesIO()
    sheet = Sheet("Wins", COLUMNS, map(row, names), len(names), {"win": -1234_50 * len(names)}, ["A note."], **more)
    FORMATS[format].write(sheet, HEADING, out)
    return out.getvalue()


def book(names=("Ann",)):
    return openpyxl.load_workbook(io.BytesIO(written("xlsx", names)))


def pages(names=("Ann",), **more):
    return [page.extract_text() for page in PdfReader(io.BytesIO(written("pdf", names, **more))).pages]


def test_percentages_round_half_away_from_zero():
    assert [percent(*pair) for pair in [(1, 32), (-1, 32), (1, -32), (1, 3), (0, 5), (5, 0)]] == [
        *(313, -313, -313, 3333, 0, None)
    ]


def test_json_has_decimal_text_and_local_times():
    read = json.loads(written("json"))
    assert read["total"] == {"win": "-1234.50"}
    assert list(read["rows"][0].values()) == [
        *("Ann", "2026-07-01", "2026-07-02T01:30:00.000+03:00", "-1234.50", None, ["Ann"], True)
    ]


@pytest.mark.parametrize(
    ("format", "delimiter", "loss"), [("csv", ",", "-1234.50"), ("csv-semicolon", ";", "-1234,50")]
)
def test_csv_keeps_formulas_as_text_and_negative_numbers_as_numbers(format, delimiter, loss):
    names = [*FORMULAS[:4], " =1", "\t1", 'a,"b"\nc', "a;=1.5", *NAMES]
    rows = list(csv.DictReader(io.StringIO(written(format, names).decode(), newline=""), delimiter=delimiter))
    expected = [*(f"'{name}" for name in names[:6]), *names[6:]]
    assert [row["name"] for row in rows] == [row["list"] for row in rows] == expected
    assert {(row["win"], row["played"], row["estimated"]) for row in rows} == {(loss, "", "true")}


def test_xlsx_has_real_numbers_and_dates_a_frozen_header_and_a_total():
    read = book()
    header, first, total = read["Report"].values
    assert (header[0], read["Report"].freeze_panes, read["Report"]["D2"].number_format) == ("Name", "B2", "#,##0.00")
    assert [str(cell) for cell in first[1:3]] == ["2026-07-01 00:00:00", "2026-07-02 01:30:00"]
    assert read["Report"]["B2"].is_date
    assert (first[3:], total[0], total[3]) == ((-1234.5, "incomplete", "Ann", True), "Total", -1234.5)
    assert {("Seal", "no. 7"), ("Note", "A note.")} < set(read["About"].values)


def test_xlsx_keeps_text_as_text():
    cells = book(FORMULAS + NAMES)["Report"]["A"][1:-1]
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in cells] == [
        (n, "s", None) for n in FORMULAS + NAMES
    ]


@pytest.mark.parametrize(("count", "sheets"), [(0, 1), (300, 1), (301, 2), (700, 3)])
def test_xlsx_goes_on_to_further_sheets(monkeypatch, count, sheets):
    monkeypatch.setattr(xlsx, "ROWS_TO_A_SHEET", 300)
    *parts, _ = book(names := [f"N{n}" for n in range(count)])
    assert len(parts) == sheets
    assert [row[0] for part in parts for row in list(part.values)[1:]] == [*names, "Total"]


def test_xlsx_refuses_to_cut_a_cell_short():
    with pytest.raises(Invalid, match="Row 2 has more text"):
        book(["Ann", "x" * 40_000])


def test_each_page_of_a_pdf_stands_alone_and_no_row_is_lost():
    read = pages(names := [f"N{n}" for n in range(100)])
    assert len(read) > 2
    for number, text in enumerate(read, 1):
        for words in "Καζίνο <i>", "gaming day 2026-07-01", "2026-07-02 01:30:00 by Ana", "Seal: no. 7":
            assert words in text
        assert f"Page {number} of {len(read)}" in text
    assert re.findall(r"N\d+", " ".join(read))[::2] == names
    assert "−123,450.00" in read[-1]


def test_a_pdf_prints_text_as_it_is_in_any_european_alphabet():
    text = " ".join(pages([*FORMULAS, *NAMES, "ก"]))
    for words in *FORMULAS, *NAMES, "[U+0E01]", "incomplete", "estimated":
        assert words in text


@pytest.mark.parametrize(
    ("name", "from_the_left"),
    [
        ("דוד לוי", "יול דוד"),
        ("Seat 3: דוד (דודי) לוי (503)", "Seat 3: יול (ידוד) דוד (503)"),
        ("علي", "\ufef2\ufee0\ufecb"),
        ("علاء", "\ufe80\ufefc\ufecb"),  # lam and alef are one sign
        ("דוד 12", "12 דוד"),
        ("גב BJ2 דה", "הד BJ2 בג"),
        ("At אב 12 גד for 1,500.00", "At דג 12 בא for 1,500.00"),
        ("אברהם בן יצחק sat by שרה.", "קחצי ןב םהרבא sat by הרש."),
        ("\u2067אב\u2069", "בא"),
    ],
)
def test_a_pdf_draws_hebrew_and_arabic_from_right_to_left(monkeypatch, name, from_the_left):
    drawn = []
    monkeypatch.setattr(Canvas, "drawString", lambda canvas, x, y, text: drawn.append(text))
    written("pdf", [name])
    assert from_the_left in drawn


def test_a_long_hebrew_name_is_wrapped_and_cut_at_its_end():
    assert typeface.wrap("אב גד הו זח", 3) == ["דג בא", "חז וה"]
    assert typeface.cut_short("אב גד הו זח", 3.3) == "…דג בא"


def test_a_pdf_embeds_fonts_for_chinese_japanese_and_korean():
    names = ["王小明", "陳大文", "髙橋さくら", "김민준"]
    chart = Chart("bar", "Wins", Kind.INTEGER, names, [Series("Wins", [1, 2, 3, 4])])
    (page,) = PdfReader(io.BytesIO(written("pdf", names, chart=chart))).pages
    assert [page.extract_text().count(name) for name in names] == [3] * 4
    fonts = [font.get_object() for font in page["/Resources"]["/Font"].values()]
    embedded = " ".join(font["/BaseFont"] for font in fonts if "/FontFile2" in font.get("/FontDescriptor", {}))
    assert set(re.findall(r"NotoSans(..)", embedded)) == {"SC", "JP", "KR"}


def test_a_row_taller_than_a_page_is_carried_over():
    read = pages([" ".join(f"w{n}" for n in range(2000)) + " " + "z" * 500])
    assert len(re.findall(r"w\d+", " ".join(read))) == 2 * 2000
    assert " ".join(read).count("z") == 2 * 500


@pytest.mark.parametrize("kind", ["bar", "line"])
@pytest.mark.parametrize("values", [[5_00, None, -3_00], [None, None, 1], [None, None, None]])
def test_a_chart_may_have_gaps(kind, values):
    chart = Chart(
        kind, "Hold by day", Kind.PERCENT, ["a", "<b>", "Ж"], [Series("Now", values), Series("Then", values[::-1])]
    )
    assert ("Hold by day" in pages(chart=chart)[0]) == any(values)
