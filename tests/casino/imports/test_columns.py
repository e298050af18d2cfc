"""Columns that are not read, encodings, and numbers as a workbook shows them."""

import io
import sys
from argparse import ArgumentParser

import pytest
import xlsxwriter

from casino.commands import CommandError, import_
from casino.imports.importing import KINDS
from casino.imports.preview import Unclear
from payouts import Invalid
from tables.models import Player
from tests.casino.imports.test_reading import reading, values

PLAYERS = KINDS["players"]
FILES = {
    "players": ("name,card", "Demo A,1", "Demo B,2"),
    "exclusions": ("name,dob", "Demo A,1970-01-31", "Demo B,1971-01-31"),
    "staff": ("name,badge,role", "Demo A,1,dealer", "Demo B,2,dealer"),
    "tables": ("table,game", "R1,Roulette", "R2,Roulette"),
    "counts": ("date,table,cash", "2026-03-10,R1,1200", "2026-03-10,R2,900"),
    "history": ("date,table,drop,win", "2025-03-10,R1,1200,5", "2025-03-10,R2,900,5"),
}


def with_column(kind, *cells):
    return "\n".join(f"{cell},{line}" for line, cell in zip(FILES[kind], cells, strict=True))


@pytest.mark.parametrize(
    ("kind", "cells", "what"),
    [
        ("players", ("Acct Status", "Gold", "Out"), "a bar"),
        ("players", ("Gesperrt", "", "ja"), "a bar"),
        ("players", ("OASIS", "N", "Y"), "a bar"),
        ("players", ("Notes", "likes tea", "Self-excluded since May"), "a bar"),
        ("players", ("", "", "BANNED"), "a bar"),
        ("players", ("PatronID", "a", "b"), "a person's identity"),
        ("players", ("Kunde", "K-1042", "K-2210"), "a person's identity"),
        ("players", ("Apellido", "Ruiz", "Vega"), "a bar or a person's identity"),
        ("players", ("Prénom", "Jean", "Jean"), "a bar or a person's identity"),
        ("players", ("Zakaz gry", "nie", "tak"), "a bar"),
        ("players", ("Статус", "активен", "запрет"), "a bar"),
        ("players", ("Notes", "", "autoexcluido"), "a bar"),
        ("players", ("Comments", "", "Do not allow on the floor"), "a bar"),
        ("players", ("Notes", "", "SE until 2027"), "a bar"),
        ("players", ("Account State", "Open", "Closed"), "a bar"),
        ("players", ("Opt Out", "N", "Y"), "a bar"),
        ("players", ("Exclusion Date", "", "2025-01-31"), "a bar"),
        ("exclusions", ("VIP Card", "4217", "9920"), "a person's identity"),
        ("players", ("Nacido", "31/01/1970", ""), "a person's identity"),
        ("players", ("Credit limit", "500", ""), "money"),
        ("exclusions", ("Maiden name", "", "Roe"), "a person's identity"),
        ("staff", ("Termination date", "", "2025-01-31"), "a bar"),
        ("tables", ("Upper", "$500", "$200"), "money"),
        ("counts", ("IOUs", "0", "500"), "money"),
        ("counts", ("Notes", "500", "20"), "money"),
        ("counts", ("", "500.00", ""), "money"),
        ("history", ("Markers repaid", "", "500"), "money"),
    ],
)
def test_an_unread_column_that_may_matter_is_asked_about(kind, cells, what):
    content = with_column(kind, *cells)
    with pytest.raises(Unclear, match=f"may hold {what}"):
        reading(content, KINDS[kind])
    ignored = values(content, kind=KINDS[kind], columns={cells[0] or "column 1": "ignore"})
    assert ignored == values("\n".join(FILES[kind]), kind=KINDS[kind])


@pytest.mark.parametrize(
    ("kind", "cells"),
    [
        ("players", ("Phone Number", "555 0100", "555 0101")),
        ("players", ("Notes", "Likes tea", "Regular")),
        ("players", ("Newsletter", "Y", "N")),
        ("players", ("Restriction", "", "")),
        ("players", ("", "0", "1")),
        ("players", ("Favourite game", "Craps", "Roulette")),
        ("exclusions", ("Exclusion Date", "2024-05-31", "2025-01-31")),
        ("exclusions", ("City", "Reno", "Elko")),
        ("staff", ("Hire date", "2020-01-31", "2021-01-31")),
        ("counts", ("Counted by", "Demo A", "Demo B")),
        ("history", ("Hold %", "17.54", "12.00")),
        ("history", ("Win %", "17.54", "12.00")),
    ],
)
def test_a_harmless_column_is_passed_over(kind, cells):
    assert values(with_column(kind, *cells), kind=KINDS[kind]) == values("\n".join(FILES[kind]), kind=KINDS[kind])


@pytest.mark.parametrize("last", ["Total records: 2", "Total Members,2", "(2 rows affected)", "Count: 2"])
def test_a_count_of_the_rows_is_nobody(last):
    found = reading("\n".join([*FILES["players"], last]), PLAYERS)
    assert (len(found.rows), [place.line for place in found.skipped]) == (2, [4])


@pytest.mark.parametrize("title", ["Amounts in thousands", "Table games ($000s)"])
def test_thousands_are_not_read_as_whole_amounts(title):
    with pytest.raises(Invalid, match="in thousands"):
        reading("\n".join([title, *FILES["history"]]))


def test_other_names_may_have_several_columns():
    content = "Name,AKA,Alias 2,Maiden name\nDemo A,Al Roe,N/A,Jo Doe\nDemo B,Bo Roe"
    found = values(content, kind=PLAYERS, columns=dict.fromkeys(("AKA", "Alias 2", "Maiden name"), "other_names"))
    assert [row["other_names"] for row in found] == [["Al Roe", "Jo Doe"], ["Bo Roe"]]


def test_a_column_is_read_as_the_person_says():
    content = "Kunde;Karte;Karte\nDemo A;7;8"
    with pytest.raises(Unclear, match="No headings") as question:
        reading(content, PLAYERS)
    shown = [(column.label, column.samples) for column in question.value.preview]
    assert shown == [("Kunde", ["Demo A"]), ("Karte", ["7"]), ("column 3", ["8"])]
    chosen = {"kunde": "name", "Karte": "ignore", "column 3": "card"}
    assert values(content, kind=PLAYERS, columns=chosen) == [{"name": "Demo A", "card": "8"}]
    wrong = {
        "Two columns are read": {"Karte": "card"},
        "No column is headed": {"Krate": "bar"},
        "cannot be": {"a": "b"},
    }
    for cause, more in wrong.items():
        with pytest.raises(Invalid, match=cause):
            reading(content, PLAYERS, columns=chosen | more)


@pytest.mark.parametrize(
    ("number_format", "shown"),
    [("00000000", "00004217"), ("000\\-000", "004-217"), ('"D&"00000', "D&04217"), ("00", "4217"), ("0.00", "4217")],
)
def test_a_card_is_what_the_sheet_shows(number_format, shown):
    book = xlsxwriter.Workbook(raw := io.BytesIO())
    sheet = book.add_worksheet()
    sheet.write_row(0, 0, ["name", "card"])
    sheet.write_column(1, 0, ["Demo A", "Demo B", "Demo C"])
    padded = book.add_format({"num_format": number_format})
    sheet.write(1, 1, 4217, padded)
    sheet.write_formula(2, 1, "=B2", padded, 4217)
    sheet.write(3, 1, 88)
    book.close()
    assert [row["card"] for row in values(raw.getvalue(), kind=PLAYERS)] == [shown, shown, "88"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("name", ["Muñoz", "Zoë O’Neil", "Søren Ærø"])
def test_a_short_file_keeps_its_accents(name, encoding):
    assert values(f"name,card\r\n{name},1\r\n".encode(encoding), kind=PLAYERS)[0]["name"] == name


@pytest.fixture
def command(floor, monkeypatch, capsys):
    def run(raw, *arguments):
        parser = ArgumentParser()
        import_.add_arguments(parser)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(raw)))
        import_.run(parser.parse_args(["players", "-", *arguments]))
        return capsys.readouterr().err

    return run


def test_a_file_that_is_not_unicode_shows_names_as_they_were_read(command):
    content = "name,card\nDemo A,1\nŁukasz Żółć,610\n"
    note = command(content.encode("cp1250"), "--dry-run")
    assert "not Unicode. It was read as cp1252, giving £ukasz ¯ó³æ." in note
    assert "--encoding" in note
    assert "giving Łukasz Żółć" in command(content.encode("cp1250"), "--encoding", "windows-1250")
    assert Player.objects.get(card="610").name == "Łukasz Żółć"
    assert command(content.encode()) == ""


@pytest.mark.parametrize("codec", ["utf-7", "unicode_escape", "raw_unicode_escape", "punycode"])
def test_the_command_reads_any_text_encoding_that_is_named(command, codec):
    command("name,card\nŁukasz Żółć,610\n".encode(codec), "--encoding", codec)
    assert Player.objects.get(card="610").name == "Łukasz Żółć"


def test_the_command_says_how_to_name_a_column(command):
    raw = b"name,Do not admit\nDemo A,Y\n"
    with pytest.raises(CommandError, match="--column 'Do not admit=FIELD'"):
        command(raw)
    assert not Player.objects.exists()
    command(raw, "--column", "do not admit=Self-Excluded")
    assert Player.objects.get().bar == "self_excluded"
