"""An empty SQLite database, migrated once for a whole run, for the tests that are about what comes after."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).parent.parent
NAME = "pitbook.sqlite3"


def copy_migrated(data):
    """Into a data folder, which is made if need be."""
    template = Path(os.environ["TESTS_SHARED"]) / "migrated.sqlite3"
    if not template.exists():
        _migrate(template)
    data.mkdir(mode=0o700, exist_ok=True)
    shutil.copy(template, data / NAME)


def _migrate(template):
    """Two workers may do it at once, so the file appears whole."""
    with tempfile.TemporaryDirectory(dir=template.parent) as data:
        env = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"} | {"PITBOOK_DATA": data}
        subprocess.run([sys.executable, "-m", "casino", "migrate"], cwd=ROOT, env=env, check=True)
        with closing(sqlite3.connect(Path(data, NAME))) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        Path(data, NAME).replace(template)
