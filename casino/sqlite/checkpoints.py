"""Copies the write-ahead log into the database while nobody can write, in place of SQLite's own checkpoints.

Those run just after a commit, when the write lock is free. Before 3.51.3, one that starts as another connection resets
the log can lose what is committed next: https://sqlite.org/wal.html#walresetbug. Only a writer resets the log.
"""

import sqlite3
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from time import monotonic

LOG_BYTES = 4 << 20  # about SQLite's own 1,000 pages
RETRY_SECONDS = 0.1  # a long read keeps the log from being reset, and each try opens two connections
PRAGMAS = (
    "PRAGMA wal_autocheckpoint=0",
    f"PRAGMA journal_size_limit={LOG_BYTES}",  # a reset cuts the file back, so its size says when the log is long
    "PRAGMA fullfsync=ON",  # on macOS, fsync alone leaves a commit in the drive's cache
)


class Log:
    def __init__(self, database: Path) -> None:
        self.database = database
        self.file = database.with_name(f"{database.name}-wal")
        self.next_try = 0.0

    def checkpoint_if_long(self) -> None:
        """It waits for nobody. What fails is left for the next call, and the transaction says so if it cannot write."""
        with suppress(OSError, sqlite3.Error):
            if self.file.stat().st_size <= LOG_BYTES:
                self.next_try = 0.0
            elif monotonic() >= self.next_try:
                self._checkpoint()
                self.next_try = monotonic() + RETRY_SECONDS

    def _checkpoint(self) -> None:
        # A FULL checkpoint takes the write lock itself, but goes on without it if it is busy.
        with self._connect() as guard, self._connect() as copier:
            copier.execute("PRAGMA synchronous=FULL")
            copier.execute("PRAGMA fullfsync=ON")
            guard.execute("BEGIN IMMEDIATE")
            copier.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def _connect(self) -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(self.database, timeout=0, isolation_level=None))


@cache
def log_of(database: str | Path) -> Log:
    return Log(Path(database).resolve())  # SQLite follows a link too
