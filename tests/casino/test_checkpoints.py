"""SQLite's log is copied into the database only while nobody can write."""

import sqlite3
from contextlib import closing
from time import sleep

import pytest
from django.db import connection, transaction

from casino.sqlite import checkpoints

MEGABYTE = "INSERT INTO filler VALUES (zeroblob(1 << 20))"


@pytest.fixture
def writer(tmp_path):
    with closing(sqlite3.connect(tmp_path / "db", isolation_level=None)) as writer:
        for statement in ("PRAGMA journal_mode=WAL", *checkpoints.PRAGMAS, "CREATE TABLE filler (bytes)"):
            writer.execute(statement)
        yield writer


def test_no_checkpoint_runs_beside_a_writer(writer, tmp_path):
    log = checkpoints.Log(tmp_path / "db")
    for _ in range(5):
        writer.execute(MEGABYTE)
    writer.execute("BEGIN IMMEDIATE")
    log.checkpoint_if_long()
    assert log.database.stat().st_size < 1 << 20
    writer.execute("COMMIT")
    log.checkpoint_if_long()
    assert log.database.stat().st_size > 5 << 20


def test_a_log_that_a_long_read_held_is_copied_though_it_grows_no_more(writer, tmp_path):
    """As when it has filled the disk, and no write can succeed until it is reset."""
    log = checkpoints.Log(tmp_path / "db")
    with closing(sqlite3.connect(log.database, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM filler").fetchall()
        for _ in range(6):
            writer.execute(MEGABYTE)
        log.checkpoint_if_long()
        assert log.database.stat().st_size < 1 << 20
    sleep(checkpoints.RETRY_SECONDS)
    log.checkpoint_if_long()
    writer.execute("INSERT INTO filler VALUES (1)")
    assert log.file.stat().st_size <= checkpoints.LOG_BYTES


def test_pitbooks_own_transactions_keep_the_log_short(transactional_db):
    log, sizes = checkpoints.log_of(connection.settings_dict["NAME"]), []
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
        cursor.execute("CREATE TABLE filler (bytes)")
        for _ in range(16):
            with transaction.atomic():
                cursor.execute(MEGABYTE)
            sizes.append(log.file.stat().st_size)
        cursor.execute("DROP TABLE filler")
    assert max(sizes[4:]) < 7 << 20
