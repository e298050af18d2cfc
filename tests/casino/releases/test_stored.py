"""What each release stored opens whole in this one: it migrates, verifies and gives the same reports."""

import json
import os
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

FOLDER = Path(__file__).parent
ENGINE = "postgresql" if "DATABASE_URL" in os.environ else "sqlite"
REPORTS = ["hold", "penetration", "rounds", "trail", "exceptions", "slips", "access", "dealers", "players", "side-bets"]
REPORTS += ["expected", "occupancy", "card-changes", "cash", "markers"]
IN_ONE_PROCESS = """
import datetime, sys
from casino import cli
from tables import clock
with clock.replaced(lambda: datetime.datetime(2026, 4, 1, tzinfo=datetime.UTC)):  # or markers would go on ageing
    for name in sys.argv[1:]:
        cli.run_with_django("report", [name, "--format", "json"])
        print("\\0")
"""
FOLLOWING = """
import json, django
django.setup()
from audit.feed.ratings import follow_ratings
from tables.actor import SYSTEM
from tables.models import Sitting
fed = [[rating.sitting, rating.revision] for rating in follow_ratings(by=SYSTEM).ratings]
print(json.dumps([sorted(fed), sorted(Sitting.objects.exclude(ended_at=None).values_list("id", flat=True))]))
"""


def reports(site):
    done = subprocess.run(
        [sys.executable, "-c", IN_ONE_PROCESS, *REPORTS], env=site.env, check=True, stdout=subprocess.PIPE
    )
    return dict(zip(REPORTS, map(json.loads, done.stdout.split(b"\0")), strict=False))


def ratings(site):
    """Each rating in the feed with its revision, and the sittings that have ended."""
    env = {**site.env, "DJANGO_SETTINGS_MODULE": "casino.settings"}
    return json.loads(subprocess.check_output([sys.executable, "-c", FOLLOWING], env=env))


@pytest.mark.parametrize("version", ["0.1.0", "0.2.0"])
def test_a_release_is_stored(version):
    parts = {path.name.removeprefix(f"{version}-") for path in FOLDER.glob(f"{version}-*")}
    assert parts == {"sqlite.zip", "postgresql.zip", "surface.json"}


@pytest.mark.parametrize("stored", sorted(FOLDER.glob(f"*-{ENGINE}.zip")), ids=lambda path: path.stem)
def test_it_migrates_verifies_and_reports_the_same(site, stored):
    with zipfile.ZipFile(stored) as archive:
        archive.extractall(site.folder)
    script = (site.folder / "database.sql").read_text("utf-8")
    if ENGINE == "sqlite":
        with closing(sqlite3.connect(site.folder / "data" / "pitbook.sqlite3")) as db:
            db.executescript(script)
    else:
        with psycopg.connect(site.env["DATABASE_URL"]) as db:
            db.execute(script)

    site.run("migrate")
    site.run("verify", "--key", "public.pem")
    now = reports(site)
    for name, then in json.loads((site.folder / "reports.json").read_text("utf-8")).items():
        assert then["rows"], name
        for old, new in zip([*then["rows"], then["total"]], [*now[name]["rows"], now[name]["total"]], strict=True):
            assert {key: new[key] for key in old} == old, name  # a later version may add columns

    fed, closed = ratings(site)
    assert closed
    if stored.name.startswith("0.1.0-"):  # it had no feed
        assert fed == [[sitting, 1] for sitting in closed]
    else:
        assert fed == json.loads((site.folder / "ratings.json").read_text())
