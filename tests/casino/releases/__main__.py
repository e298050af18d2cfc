"""Stores a small casino as this version leaves it, on each engine: `python -m tests.casino.releases`.

Run it once for each release, and never change or remove what it stored. It keeps no private key and no password.
"""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from contextlib import ExitStack, closing
from pathlib import Path

from tests.casino.releases.test_stored import FOLDER, ratings, reports
from tests.services import Postgres, new_database, postgres_program
from tests.site import ROOT, Site


def dump(site):
    if url := site.env.get("DATABASE_URL"):
        command = [postgres_program("pg_dump"), "--inserts", "--no-owner", url]
        lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
        return "\n".join(line for line in lines if not line.startswith("\\"))  # those are for psql alone
    with closing(sqlite3.connect(site.folder / "data" / "pitbook.sqlite3")) as db:
        return "\n".join(db.iterdump())


def store(site, path):
    env = {**site.env, "DJANGO_SETTINGS_MODULE": "casino.settings", "PITBOOK_HOSTS": "testserver"}
    site.run("migrate")
    subprocess.run([sys.executable, "-m", "tests.casino.releases.full_day"], env=env, check=True)
    with zipfile.ZipFile(path, "x", zipfile.ZIP_DEFLATED) as stored:
        stored.writestr("reports.json", json.dumps(reports(site), indent=1))
        stored.writestr("public.pem", site.run("key").stdout)
        stored.writestr("database.sql", dump(site))
        stored.writestr("ratings.json", json.dumps(ratings(site)[0]))
        for file in [*site.folder.glob("data/seals/*.jsonl"), *site.folder.glob("data/exports/*")]:
            stored.write(file, file.relative_to(site.folder))


version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
os.environ.pop("REDIS_URL", None)
with ExitStack() as stack:
    for engine, env in {
        "sqlite": {},
        "postgresql": {"DATABASE_URL": new_database(stack.enter_context(Postgres()).url)},
    }.items():
        store(
            Site(Path(stack.enter_context(tempfile.TemporaryDirectory())), stack, **env),
            FOLDER / f"{version}-{engine}.zip",
        )
