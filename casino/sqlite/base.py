"""Queues this process's transactions on a lock: SQLite's own busy handler sleeps, and stalls a tap for seconds."""

import sqlite3
from threading import Lock
from time import monotonic, sleep
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from casino.sqlite import checkpoints
from tables import waits

LOOK_EVERY = 0.002
"""Seconds, at a lock that another process holds."""
_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_BUSY_RECOVERY)


class _Turn:
    """Whose it is to write."""

    def __init__(self) -> None:
        self.lock = Lock()
        self.transactions = 0

    def take(self) -> None:
        """A short wait is for a lock that is stuck. In a queue that moves, a request may use all its seconds."""
        while not self.lock.acquire(blocking=False):
            before = self.transactions
            with waits.waiting() as seconds:
                if self.lock.acquire(timeout=seconds):
                    return
                if self.transactions == before or seconds >= waits.longest():
                    raise OperationalError("database is locked")


_turn = _Turn()


class Cursor(base.SQLiteCursorWrapper):
    def execute(self, query: str, params: Any = None) -> Any:
        try:
            return super().execute(query, params)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode not in _BUSY:
                raise
        with waits.waiting() as seconds:
            until = monotonic() + seconds
            while True:
                sleep(LOOK_EVERY)
                try:
                    return super().execute(query, params)
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode not in _BUSY or monotonic() >= until:
                        raise

    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        if param_names is None and "%%" not in query:  # Django's regular expression takes as long as the statement
            return query.replace("%s", "?")
        return str(super().convert_query(query, param_names=param_names))  # type: ignore[misc]


class DatabaseWrapper(base.DatabaseWrapper):
    has_turn = False

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params | {"timeout": waits.longest()})
        for pragma in checkpoints.PRAGMAS:
            connection.execute(pragma)
        connection.execute("PRAGMA busy_timeout = 0")  # from here on the cursor does the waiting
        return connection

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=Cursor)

    def _start_transaction_under_autocommit(self) -> None:
        _turn.take()
        self.has_turn = True
        try:
            checkpoints.log_of(self.settings_dict["NAME"]).checkpoint_if_long()
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._end_turn()
            raise
        _turn.transactions += 1

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        # `atomic` turns it on again after each commit or rollback, before it runs the on_commit hooks.
        if autocommit:
            self._end_turn()
        super().set_autocommit(autocommit, *args, **kwargs)

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._end_turn()

    def _end_turn(self) -> None:
        if self.has_turn:
            self.has_turn = False
            _turn.lock.release()
