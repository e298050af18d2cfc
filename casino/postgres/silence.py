"""Frees the web threads from a database that has stopped answering, which no time-out of its own can do.

A slow statement and a frozen server look alike. So once a request has waited a second, another connection asks
whether a tap could be taken. While that goes unanswered, requests give up.
"""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from threading import Lock, Thread
from time import monotonic, sleep
from typing import Any

import psycopg
from psycopg.errors import ConnectionTimeout, LockNotAvailable

from tables import waits

SUSPECT_AFTER = 1.0
SILENT_AFTER = 2
"""Seconds for which the question has gone unanswered."""
SILENT = "The database does not answer."
TAKE_A_TAPS_LOCKS = """LOCK tables_record, tables_round, tables_table IN ROW EXCLUSIVE MODE;
    LOCK tables_token, tables_staff, tables_device, tables_casino, tables_period, tables_shoe, tables_ruleset,
        tables_seat, tables_sitting, tables_player IN ACCESS SHARE MODE"""
"""Only a lock on a whole table stands in their way."""


@dataclass
class Question:
    """One at a time, for all of a process's threads."""

    asking: Lock = field(default_factory=Lock)
    unanswered_since: float | None = None
    is_pooled: bool = False

    @property
    def meets_silence(self) -> bool:
        since = self.unanswered_since
        return since is not None and monotonic() - since >= SILENT_AFTER

    def ask(self, params: dict[str, Any], since: float) -> None:
        if self.asking.acquire(blocking=False):
            self.unanswered_since = since
            Thread(target=self._until_answered, args=[params], daemon=True).start()

    def _until_answered(self, params: dict[str, Any]) -> None:
        try:
            while not self._is_answered(params):
                sleep(0.1)
        finally:
            self.unanswered_since = None
            sleep(SUSPECT_AFTER / 2)
            self.asking.release()

    def _is_answered(self, params: dict[str, Any]) -> bool:
        """The server's refusal keeps nobody waiting. But a pooler that refuses newcomers holds on to its queue."""
        try:
            with closing(psycopg.connect(**params)) as connection:
                connection.execute(f"BEGIN; SET LOCAL lock_timeout = '{SILENT_AFTER}s'; {TAKE_A_TAPS_LOCKS}; ROLLBACK")
        except (ConnectionTimeout, LockNotAvailable):
            return False
        except psycopg.Error as error:
            return not (self.is_pooled and isinstance(error, psycopg.OperationalError))
        return True


@cache
def _question(host: object, port: object, database: object) -> Question:
    return Question()


class Watched(psycopg.Connection[Any]):
    params: dict[str, Any]
    question: Question

    def wait(self, gen: Any, *args: Any, **kwargs: Any) -> Any:
        return super().wait(self._watching(gen) if waits.in_a_request() else gen, *args, **kwargs)

    def _watching(self, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """psycopg resumes it ten times a second, whether or not the socket is ready."""
        began = monotonic()
        try:
            awaited = next(steps)
            while True:
                ready = yield awaited
                if not ready:
                    self._give_up_if_silent(monotonic() - began)
                awaited = steps.send(ready)
        except StopIteration as done:
            return done.value

    def _give_up_if_silent(self, waited: float) -> None:
        if waited >= SUSPECT_AFTER:
            self.question.ask(self.params, since=monotonic())
        if self.question.meets_silence or waited >= waits.longest_statement():
            self.pgconn.finish()
            raise psycopg.OperationalError(SILENT)


def connect(params: dict[str, Any]) -> Watched:
    params = params | {"autocommit": True}
    question = _question(params.get("host"), params.get("port"), params.get("dbname"))
    if waits.in_a_request():
        if question.meets_silence:
            raise psycopg.OperationalError(SILENT)
        params["connect_timeout"] = SILENT_AFTER
    began = monotonic()
    try:
        connection = Watched.connect(**params)
    except ConnectionTimeout:
        if waits.in_a_request():
            question.ask(params, since=began)
        raise
    connection.params = params
    connection.question = question
    return connection
