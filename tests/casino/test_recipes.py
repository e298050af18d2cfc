"""The recipes of docs/api.md, run as they are printed, against a live server."""

import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from payouts import Refusal
from tables.actions import people, remedies, seats
from tables.actions.service_tokens import issue_service_token
from tables.journal.encoding import decode
from tables.models import Player, Record
from tests.floor import LOSE, WIN
from tests.site import ROOT

PROGRAM = re.compile(r"^```python\n(# (\w+\.py)\n.*?)^```$", re.MULTILINE | re.DOTALL)


def programs():
    return PROGRAM.findall((ROOT / "docs/api.md").read_text("utf-8"))


class System:
    """Another system, with the page's programs in a folder and a service token."""

    def __init__(self, name, folder, url, token):
        self.name = name
        self.folder = folder
        self.env = os.environ | {"API": f"{url}/api/v1", "TOKEN": token, "no_proxy": "*"}

    def run(self, *arguments, status=0):
        command = [sys.executable, f"{self.name}.py", *arguments]
        done = subprocess.run(command, cwd=self.folder, env=self.env, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    def query(self, statement):
        with closing(sqlite3.connect(self.folder / f"{self.name}.db")) as db:
            return db.execute(statement).fetchall()


@pytest.fixture
def system(live_floor, live_server, tmp_path):
    for source, name in programs():
        (tmp_path / name).write_text(source, "utf-8")

    def system(name, role):
        _, token = issue_service_token(by=live_floor.admin, system=name, role=role)
        return System(name, tmp_path, live_server.url, token)

    return system


def test_a_corrected_rating_replaces_the_earlier_one(live_floor, system):
    loyalty = system("loyalty", "observer")
    ratings = "SELECT card, revision, average_bet, result FROM ratings ORDER BY sitting"
    ann = people.save_player(by=live_floor.pit, name="Ann Example", card="0042")
    seats.sit("BJ1", 1, by=live_floor.pit, player=ann.pk)
    seats.sit("BJ1", 2, by=live_floor.pit, description="Red cap")
    live_floor.deal(WIN)
    live_floor.deal(WIN)
    live_floor.deal(LOSE, [{"seat": 2, "main": "25"}])
    seats.leave("BJ1", 1, by=live_floor.pit)
    loyalty.run()
    assert loyalty.query(ratings) == [("0042", 1, "10.00", "20.00")]

    remedies.void_round("BJ1", 1, by=live_floor.approved, reason="A misdeal")
    seats.leave("BJ1", 2, by=live_floor.pit)
    loyalty.run()
    assert loyalty.query(ratings) == [("0042", 2, "10.00", "10.00"), ("", 1, "25.00", "-25.00")]


def test_a_warehouse_that_stops_in_mid_page_ends_with_each_record_once(live_floor, system):
    warehouse = system("warehouse", "observer")
    warehouse.run()
    first_run = warehouse.query("SELECT id FROM records")
    assert len(first_run) == Record.objects.count()

    live_floor.deal(WIN)
    live_floor.deal(LOSE)
    warehouse.query("""CREATE TRIGGER fault BEFORE INSERT ON records WHEN new.kind = 'round_settled'
        BEGIN SELECT RAISE(FAIL, 'The disk is full'); END""")
    assert "The disk is full" in warehouse.run(status=1)
    assert warehouse.query("SELECT id FROM records") == first_run

    warehouse.query("DROP TRIGGER fault")
    warehouse.run()
    stored = warehouse.query("SELECT id, kind, staff, facts FROM records")
    journal = {record.id: decode(bytes(record.body)) for record in Record.objects.all()}
    assert {id: (kind, staff, json.loads(facts)) for id, kind, staff, facts in stored} == {
        id: (body.kind, body.by, body.facts) for id, body in journal.items()
    }


def test_each_nights_exclusion_list_adds_what_is_new(live_floor, system, tmp_path):
    regulator = system("exclusions", "pit_boss")
    ann = people.save_player(by=live_floor.pit, name="Ann Example", card="0042")

    def load(*rows, status=0):
        (tmp_path / "list.csv").write_text("\n".join(["Name,Date of birth,Card", *rows]), "utf-8")
        return regulator.run("list.csv", status=status)

    def barred():
        return {player.name: str(player.born) for player in Player.objects.exclude(bar="")}

    zoe = "Zoë Sample,03/04/1980,"
    assert "Added: 1. Members barred: 0. Known: 0." in load(zoe)
    assert barred() == {"Zoë Sample": "1980-04-03"}

    member = "Ann Example,05/06/1970,0042"
    assert "line 4" in load(zoe, member, "Bo Sample,31/02/1990,", status=1)
    assert barred().keys() == {"Zoë Sample"}

    assert "Added: 0. Members barred: 1. Known: 1." in load(zoe, member)
    assert barred().keys() == {"Zoë Sample", "Ann Example"}
    with pytest.raises(Refusal, match="self-excluded"):
        seats.sit("BJ1", 1, by=live_floor.pit, player=ann.pk)
