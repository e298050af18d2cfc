"""Imports through the API."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from openpyxl import Workbook

from casino.imports.sheets import LARGEST_FILE
from tables.actions import bars
from tables.journal import encoding
from tables.models import Period, Player, Record, Staff
from tests.casino.imports.test_importing import FILES, HISTORY
from tests.floor import PIN, Api, at_once

LIST = "Name,Date of birth,Card\nZoë Müller,1980-03-31,12\nDemo B,1975-01-20,\n"


@pytest.fixture
def load(floor):
    api = floor.api("pit")
    return lambda file, **options: api.upload("imports/exclusions", file, **options)


def barred():
    return sorted(Player.objects.exclude(bar="").values_list("name", flat=True))


@pytest.mark.parametrize("kind", FILES)
def test_a_dry_run_stores_nothing_and_leaves_its_key_for_the_import(floor, kind):
    api = floor.api("admin")
    before = Record.objects.count()
    tried = api.upload(f"imports/{kind}", FILES[kind], key="k", dry_run="true").json()
    assert (tried["added"], tried["dry_run"], Record.objects.count()) == (2, True, before)
    done = api.upload(f"imports/{kind}", FILES[kind], key="k")
    assert (done.status_code, done.json()["added"], done.json()["dry_run"]) == (201, 2, False)
    assert Record.objects.get(kind="file_imported").by == floor.admin.id
    assert floor.differences() == []


def test_a_repeated_key_gives_the_first_counts_and_does_nothing(floor, load):
    floor.api("pit").post("players", {"name": "Zoë Müller", "card": "0012"})
    floor.api("pit").post("players", {"name": "Demo B", "card": "5"})
    first = load(LIST, key="k").json()
    counts = {"rows": 2, "added": 1, "barred": 1, "updated": 0, "superseded": 0, "known": 0, "possible_matches": 1}
    assert first == {"kind": "exclusions", "dry_run": False, "remarks": [], **counts}
    bars.lift_bar(Player.objects.get(card="0012").pk, by=floor.pit, reason="A test")
    assert load(LIST, key="k").json() == first | {"remarks": None}
    assert barred() == ["Demo B"]
    assert load(LIST + "Demo C,,\n", key="k").json()["code"] == "key_reused"
    assert load(LIST, key="k", dates="day-first").json()["code"] == "key_reused"


def test_a_system_loads_the_list_in_its_own_name(floor):
    issued = floor.api("admin").post("service-tokens", {"system": "Nightly list", "role": "pit_boss"}).json()
    assert Api(issued["secret"]).upload("imports/exclusions", LIST).json()["added"] == 2
    assert Staff.objects.get(pk=Record.objects.get(kind="file_imported").by).system == "Nightly list"


@pytest.mark.parametrize("dry_run", ["true", "false"])
def test_an_administrator_in_a_systems_staff_file_is_a_bad_row(floor, dry_run):
    payroll = Api(floor.api("admin").post("service-tokens", {"system": "Payroll", "role": "admin"}).json()["secret"])
    file = "name,badge,role\nTest admin,admin,administrator\nDemo A,7,cashier\nDemo B,8,administrator\n"
    (row,) = payroll.upload("imports/staff", file, dry_run=dry_run).json()["rows"]
    assert row["line"] == 4
    assert "A system cannot add an administrator" in row["detail"]
    assert not Staff.objects.filter(badge="7").exists()


def test_one_key_sent_twice_at_once_imports_once(live_floor):
    apis = [live_floor.api("pit") for _ in range(2)]
    answers = at_once(*(lambda api=api: api.upload("imports/exclusions", LIST, key="k").json() for api in apis))
    assert [answer["added"] for answer in answers] == [2, 2]
    assert (len(barred()), Record.objects.filter(kind="file_imported").count()) == (2, 1)


def test_a_night_with_nothing_new_is_on_the_record_and_uses_its_key(load):
    load(LIST)
    assert load(LIST, key="k").json()["known"] == 2
    facts = encoding.decode(Record.objects.filter(stream=0).latest("seq").body).facts
    assert facts == {"of": "exclusions", "rows": 2, "added": 0, "known": 2}
    assert load(LIST + "Demo C,,\n", key="k").status_code == 422


def test_bad_rows_are_named_by_line_and_use_up_no_key(load):
    problem = load("name,born\nDemo A,03/04/1980\nDemo B,\nDemo C,soon\n", key="k").json()
    assert (problem["status"], problem["code"], barred()) == (400, "bad_rows", [])
    assert [row["line"] for row in problem["rows"]] == [2, 4]
    assert problem["detail"].startswith("Nothing was imported: 2 rows to put right. The first is line 2: born: ")
    assert problem["rows"][0]["detail"].endswith("Give dates=day-first or dates=month-first.")
    assert load("name,born\nDemo A,03/04/1980\n", key="k", dates="day-first").status_code == 201
    assert str(Player.objects.get().born) == "1980-04-03"


def test_the_encoding_and_the_columns_can_be_named(load):
    raw = "Klient;Numer;Uwagi\nŁukasz Żółć;610;Y\n".encode("cp1250")
    problem = load(raw, column="Klient=name").json()
    assert problem["code"] == "unclear_columns"
    assert "column=Numer=FIELD" in problem["detail"]
    answer = load(raw, encoding="Windows-1250", column=["Klient=name", "Numer=Card", "Uwagi=ignore"]).json()
    assert "Columns not read: Uwagi." in answer["remarks"]
    assert list(Player.objects.values_list("name", "card")) == [("Łukasz Żółć", "610")]


@pytest.mark.parametrize("codec", ["utf-7", "unicode_escape", "raw_unicode_escape"])
def test_half_of_a_character_is_refused(load, codec):
    problem = load("name\nDemo \ud83d\n".encode(codec), encoding=codec).json()
    assert (problem["status"], barred()) == (400, [])
    assert "The file is not all" in problem["detail"]


def test_a_workbook_names_the_sheet_of_a_bad_row(load):
    book = Workbook()
    for name, born in ("North", "1980-03-31"), ("South", "soon"):
        sheet = book.create_sheet(name)
        sheet.append(["name", "born"])
        sheet.append([f"Demo {name}", born])
    book.save(file := io.BytesIO())
    assert [(row["sheet"], row["line"]) for row in load(file.getvalue()).json()["rows"]] == [("South", 2)]


def test_history_is_superseded_with_a_reason(floor):
    api = floor.api("admin")
    api.upload("imports/history", HISTORY)
    mended = HISTORY.replace("8000", "9000")
    assert "supersede=REASON" in api.upload("imports/history", mended).json()["detail"]
    assert api.upload("imports/history", mended, supersede="A typing error").json()["superseded"] == 1
    assert Period.objects.get(imported=True).drop == 9000_00


def test_counts_need_a_second_cashier(floor):
    file = f"table,day,cash\nBJ1,{floor.close().day},5"
    api = floor.api("cashier")
    for signature, code in [
        ({}, "invalid"),
        ({"badge": "cashier", "pin": PIN}, "own_approval"),
        ({"badge": "pit", "pin": PIN}, "wrong_signer"),
        ({"badge": "cashier2", "pin": "1111"}, "wrong_pin"),
    ]:
        assert api.upload("imports/counts", file, **signature).json()["code"] == code
    assert floor.period().counted is None
    assert api.upload("imports/counts", file, badge="cashier2", pin=PIN).json()["added"] == 1
    assert floor.period().counted == 5_00


def test_a_file_may_be_larger_than_other_bodies(load):
    people = "".join(f"Demo {number:04} of a long list,{number}\n" for number in range(1, 2501))
    assert len(people) > 64 * 1024
    assert load(f"name,card\n{people}", dry_run="true").json()["added"] == 2500
    problem = load(b"x" * (LARGEST_FILE + 1)).json()
    assert (problem["status"], problem["detail"]) == (413, "The file is larger than 20 MB. Split it.")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"dry-run": "true"}, "dry-run: No such field."),
        ({"dry_run": ""}, "dry_run: Must be a valid boolean."),
        ({"dry_run": ["true", "false"]}, "dry_run: It is given twice."),
        ({"encoding": "klingon"}, "encoding: There is no encoding called 'klingon'."),
        ({"encoding": "Punycode"}, "encoding: No file is saved as punycode."),
        ({"column": "card"}, "Write HEADING=FIELD"),
        ({"column": "Card=wallet"}, "A column cannot be 'wallet'"),
        ({"supersede": "Why"}, "supersede: No such field."),
        ({"key": ""}, "Send an Idempotency-Key"),
    ],
)
def test_an_option_that_cannot_be_read_imports_nothing(load, options, words):
    problem = load(LIST, **options).json()
    assert (problem["status"], barred()) == (400, [])
    assert words in problem["detail"]


def test_a_file_sent_in_another_way_is_told_how(floor):
    api = floor.api("pit")
    as_text = api.client.post("/api/v1/imports/exclusions", {"file": LIST})
    no_body = api.client.generic("POST", "/api/v1/imports/exclusions")
    for response in api.post("imports/exclusions", LIST), as_text, no_body:
        assert "-F file=@list.csv" in response.json()["detail"]
    assert "not in the address" in api.upload("imports/exclusions?dry_run=true", LIST).json()["detail"]
    assert api.upload("imports/exclusions", "").json()["detail"] == "The file is empty."
    assert barred() == []


def test_a_page_can_send_one_with_its_session(floor):
    client = Client(enforce_csrf_checks=True)
    client.force_login(Staff.objects.get(username="pit"))
    client.get("/imports")
    for token, status in ("", 403), (client.cookies["csrftoken"].value, 201):
        form = {"file": SimpleUploadedFile("list.csv", LIST.encode())}
        headers = {"Idempotency-Key": "k", "X-CSRFToken": token}
        assert client.post("/api/v1/imports/exclusions", form, headers=headers).status_code == status
