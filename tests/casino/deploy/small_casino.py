"""A backup of a small casino, made on SQLite by another process, whichever engine the tests are on."""

import json
import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib.auth.hashers import Argon2PasswordHasher

from audit import rollups
from audit.reports import REPORTS
from casino import cli, database
from tables import clock
from tables.models import Record
from tests.floor import LOSE, WIN, Api, Floor
from tests.migrated import copy_migrated
from tests.site import ROOT


@cache
def made_on_sqlite():
    """The backup's path, the casino's `contents`, and the token of the dealer at BJ1. Three rounds have been dealt."""
    data = tempfile.mkdtemp(dir=os.environ["PITBOOK_DATA"])
    copy_migrated(Path(data))
    env = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    env |= {"PITBOOK_DATA": data, "DJANGO_SETTINGS_MODULE": "casino.settings", "PITBOOK_HOSTS": "testserver"}
    program = f"import django; django.setup(); from {__name__} import make; make()"
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    backup, answer = done.stdout.splitlines()
    return Path(backup), *json.loads(answer)


def make():
    Argon2PasswordHasher.memory_cost = 64  # quick, and production can still check it
    database.prepare()
    floor = Floor.with_open_table(name="Kaszinó Ωμέγα")
    for play in WIN, LOSE, WIN:
        floor.deal(play)
    floor.fill("500")
    floor.roll_over()
    floor.count(number=1)
    auditor, dealer = floor.token("auditor"), floor.token("dealer")
    rollups.catch_up(lambda *_: None)
    cli.run("backup", [os.environ["PITBOOK_DATA"]])
    print(json.dumps([contents(auditor), dealer]))


def contents(auditor):
    """Every hash, and every report as the auditor with this token reads it."""
    last_act = Record.objects.latest("at").at
    with clock.replaced(lambda: last_act):  # an open table's hours go on until now
        answers = {name: Api(auditor).get(f"reports/{name}") for name in REPORTS}
    reports = {name: [each.json()[part] for part in ("rows", "total")] for name, each in answers.items()}
    hashes = [bytes(hash).hex() for hash in Record.objects.order_by("stream", "seq").values_list("hash", flat=True)]
    return {"auditor": auditor, "hashes": hashes, "reports": reports}


def repacked(backup, folder, changes, prefix=""):
    """A copy with those members replaced, or left out where they are None."""
    with ZipFile(backup) as old, ZipFile(folder / "changed.zip", "w", ZIP_DEFLATED) as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | changes).items():
            if content is not None:
                new.writestr(prefix + name, content)
    return folder / "changed.zip"
