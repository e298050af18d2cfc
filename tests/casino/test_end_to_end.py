"""The demo, from a wheel and outside the checkout: a round over HTTP, its jobs, its reports and its proof."""

import json
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from copy import copy
from itertools import cycle

import psycopg

from tests.services import wait_for
from tests.site import ROOT

BETS = [{"seat": 1, "main": "25", "side": {"21+3": "5"}}, {"seat": 4, "main": "10"}]
PLAY = "5H TD 6H 6C 9S double 9C stand KS 8D"
NET = {"1": "45.00", "4": "10.00"}
ROLLED_UP = "SELECT seq = length FROM audit_cursor JOIN tables_table ON stream = id WHERE code = 'BJ1'"


def install(folder):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder)
        packed = set(wheel.namelist())
    sources = (path for package in ("payouts", "tables", "audit", "casino") for path in (ROOT / package).rglob("*"))
    assert {path.relative_to(ROOT).as_posix() for path in sources if path.is_file() and path.suffix != ".pyc"} <= packed
    return str(folder)


def select(site, query):
    url = site.env.get("DATABASE_URL")
    with closing(psycopg.connect(url) if url else sqlite3.connect(site.folder / "data" / "pitbook.sqlite3")) as db:
        return db.execute(query).fetchall()


def rows(site, report):
    return [
        row
        for row in json.loads(site.run("report", report, "--format", "json").stdout)["rows"]
        if row["table"] == "BJ1"
    ]


def test_a_round_from_two_web_instances_to_the_reports(site):
    site.env["PYTHONPATH"] = install(site.folder / "installed")
    site.start("demo")
    other, token = copy(site), site.run("token", "dealer").stdout.strip()
    other.start("serve")
    assert [site.request(path)[0] for path in ("/demo", "/tablet", "/static/pitbook/theme.css")] == [200] * 3
    assert other.request("/demo")[0] == 404

    assert other.request("/api/v1/tables/BJ1/rounds", token, {"bets": BETS})[0] == 201
    for (step, entry), instance in zip(enumerate(PLAY.split()), cycle([site, other])):
        status, round = instance.request("/api/v1/tables/BJ1/rounds/1/entries", token, {"step": step, "entry": entry})
        assert status == 201
    assert round["net"] == NET
    assert site.request("/api/v1/tables/BJ1", token) == other.request("/api/v1/tables/BJ1", token)

    wait_for(lambda: select(site, ROLLED_UP) == [(True,)])  # by beat and a worker: no report has been asked for
    assert [(shoe["cards"], shoe["cards_dealt"]) for shoe in rows(site, "penetration")] == [(312, 9)]
    (listed,) = rows(site, "rounds")
    assert (listed["play"], listed["net"], listed["played_win"]) == (PLAY, NET, "-55.00")
    assert json.loads(site.run("replay", "-", stdin=json.dumps(listed)).stdout)["net"] == NET
    site.run("verify")
    assert select(site, "SELECT text FROM tables_alert WHERE kind = 'evidence'") == []
    assert select(site, "SELECT name, error FROM tables_job WHERE error <> ''") == []
    assert "Traceback" not in site.log.read_text()
