"""A long file is stored in parts, so that the tables go on."""

import sys
from argparse import ArgumentParser
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import date, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from casino.commands import CommandError, import_
from casino.imports import exclusions, history, storing
from casino.imports.importing import KINDS, import_file, summary
from tables import waits
from tables.actions import people
from tables.actor import SYSTEM
from tables.models import Player, Record, Staff
from tests.casino.test_outages import HOUSE, held
from tests.floor import at_once

PLAYERS = "name,card\nDemo A,1\nDemo B,2\nDemo C,3\n"
DAYS = "".join(f"{date(2025, 1, 1) + timedelta(n)},R1,Roulette,100,20\n" for n in range(3))
FILES = {
    "players": PLAYERS,
    "exclusions": PLAYERS,
    "history": f"gaming_day,table,game,drop,win\n{DAYS}",
}


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(storing, "MOST_TOGETHER", 2)
    monkeypatch.setattr(exclusions, "MOST_TOGETHER", 2)
    monkeypatch.setattr(exclusions, "WORK_TO_A_PART", 2)
    monkeypatch.setattr(history, "DAYS_TO_A_PART", 2)


def take(kind, content):
    return import_file(KINDS[kind], content.encode(), by=SYSTEM)


def test_a_table_buys_in_between_the_parts(live_floor, monkeypatch):
    tablet = live_floor.api("dealer")
    answers = []

    def buy_in(_):
        assert transaction.get_autocommit()
        answers.extend(at_once(lambda: tablet.post("tables/BJ1/buy-ins", {"amount": "5"}).status_code))

    monkeypatch.setattr(storing, "WORK_SECONDS", 0)
    monkeypatch.setattr(storing, "sleep", buy_in)
    for kind, content in FILES.items():
        answers.clear()
        batch = take(kind, content)
        assert (batch.rows_to_store, batch.faults) == (3, [])
        assert answers == [201] * 3
    assert Record.objects.filter(kind="file_imported").count() == 3
    assert live_floor.differences() == []


def test_a_bad_last_row_still_stores_nothing(floor):
    assert summary(take("players", f"{PLAYERS}{'x' * 101},4")).startswith("Nothing was imported")
    assert not Player.objects.exists()


def test_user_names_that_are_one_once_stored_are_found_before_any_is(floor):
    file = "name,badge,role,username\nDemo A,1,cashier,a\nDemo B,2,cashier,ab\nDemo C,3,cashier,\uff41b"
    assert summary(take("staff", file)).startswith("Nothing was imported")


@contextmanager
def locked_after_one_part(monkeypatch):
    with ExitStack() as stack, monkeypatch.context() as patch:
        patch.setattr(waits, "longest", lambda: 0.05)
        patch.setattr(waits, "ELSEWHERE", 0.05)
        patch.setattr(storing, "WORK_SECONDS", 0)
        patch.setattr(storing, "sleep", lambda _: stack.enter_context(held(HOUSE)))
        yield


def test_an_outage_midway_is_told_and_the_same_key_finishes_it_once(live_floor, client, monkeypatch, tmp_path):
    file = tmp_path / "namesakes.csv"
    file.write_text("name\n" + "Demo A\n" * 6)
    api = live_floor.api("admin")
    client.force_login(Staff.objects.get(username="admin"))
    import_.add_arguments(parser := ArgumentParser())
    told = "Only part of the file was imported."

    with locked_after_one_part(monkeypatch):
        answer = api.upload("imports/players", file.read_text(), key="k")
    assert (answer.status_code, answer.json()["detail"][: len(told)]) == (503, told)
    with locked_after_one_part(monkeypatch):
        form = {"kind": "players", "import": "", "file": SimpleUploadedFile(file.name, file.read_bytes())}
        assert told in client.post("/imports", form).text
    with locked_after_one_part(monkeypatch), pytest.raises(CommandError, match=f"{told}.* Import the file again"):
        import_.run(parser.parse_args(["players", str(file)]))

    answers = [api.upload("imports/players", file.read_text(), key="k").json() for _ in range(2)]
    assert [(answer["added"], answer["known"]) for answer in answers] == [(3, 3), (3, 3)]
    assert Player.objects.count() == 6


def test_the_command_says_before_its_first_part_what_to_do_if_it_is_killed(floor, monkeypatch, tmp_path, capsys):
    file = tmp_path / "players.csv"
    file.write_text(PLAYERS)
    import_.add_arguments(parser := ArgumentParser())
    monkeypatch.setattr(storing, "WORK_SECONDS", 0)
    monkeypatch.setattr(storing, "sleep", sys.exit)
    with pytest.raises(SystemExit):
        import_.run(parser.parse_args(["players", str(file)]))
    assert Player.objects.count() == 1
    assert "If this ends without its counts, import the file again." in capsys.readouterr().err


def test_a_change_meanwhile_stops_it_and_the_mended_file_adds_the_rest(floor):
    def check_then_change(batch):
        KINDS["players"].take(batch)
        people.save_player(by=floor.pit, name="Demo Z", card="2")

    batch = import_file(replace(KINDS["players"], take=check_then_change), PLAYERS.encode(), by=SYSTEM)
    assert summary(batch).startswith("Only part of the file was imported")
    assert [fault.place.line for fault in batch.faults] == [3]
    again = take("players", PLAYERS.replace("B,2", "B,4"))
    assert (again.added, again.known) == (2, 1)


def test_the_parts_of_a_list_bar_the_same_people_as_the_whole(floor, monkeypatch):
    people.save_player(by=floor.pit, name="Demo Member", card="7")
    rows = ["Demo A,,", "Demo B,1980-01-31,", "Demo A,,", "Demo Member,,7", "Demo B,1980-01-31,9", "Demo A,,"]
    found = []
    for most in 2, 50:
        monkeypatch.setattr(exclusions, "MOST_TOGETHER", most)
        with transaction.atomic():
            parts = len(take("exclusions", "\n".join(["name,born,card", *rows])).writes)
            found.append((parts > 1, sorted(Player.objects.values_list("name", "card", "bar"))))
            transaction.set_rollback(True)
    assert found == [(True, found[1][1]), (False, found[0][1])]


def test_a_long_file_sent_twice_at_once_is_imported_once(live_floor):
    apis = [live_floor.api("admin") for _ in range(2)]
    file = "name\nDemo A\nDemo B\nDemo C\n"
    answers = at_once(*(lambda api=api: api.upload("imports/players", file, key="k").json() for api in apis))
    assert [answer["added"] for answer in answers] == [3, 3]
    assert apis[0].upload("imports/players", file.replace("Demo", "Other"), key="k").status_code == 422
    assert Player.objects.count() == 3
