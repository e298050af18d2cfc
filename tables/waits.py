"""How long a thread waits for a lock, so that one that is held cannot use up the web threads."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from time import monotonic

from django.conf import settings
from django.db import InterfaceError, InternalError, OperationalError, connection

IN_A_REQUEST = 2.8
"""Seconds, for all its locks together, so that it is answered within 3."""
ELSEWHERE = 30.0
"""For each lock of a job or a command."""
A_MOMENT = 0.5
"""For a request that finds half of its process's threads waiting already."""
A_GLANCE = 0.01
"""The same in a jam, which is when a longer wait has just run out."""
LONGEST_STATEMENT = 60.0
"""For a request, on PostgreSQL. By then its proxy has given up."""

_ENDED_AS_ABANDONED = "25P03"
_ENDED_BY_A_POOLER = None  # it adds an error of its own, and psycopg objects to having two
_READ_ONLY = "25006"


class Unavailable(OperationalError):
    """An outage of which there is more to say to whoever asked."""


class _Thread(threading.local):
    left: float | None = None  # None outside a request
    statement = LONGEST_STATEMENT


class _Room:
    """Where this process's requests wait."""

    def __init__(self) -> None:
        self.door = threading.Lock()
        self.waiting = 0
        self.jammed_until = 0.0

    def enter(self) -> float:
        with self.door:
            self.waiting += 1
            if self.waiting <= max(1, settings.PITBOOK_WEB_THREADS // 2):
                return IN_A_REQUEST
            return A_GLANCE if monotonic() < self.jammed_until else A_MOMENT

    def leave(self) -> None:
        with self.door:
            self.waiting -= 1


_thread = _Thread()
_room = _Room()


@contextmanager
def request(*, locks: float = IN_A_REQUEST, statement: float = LONGEST_STATEMENT) -> Iterator[None]:
    """A request, or a part of one with seconds of its own: for all its locks, and for any one answer."""
    before = _thread.left, _thread.statement
    _thread.left, _thread.statement = locks, statement
    try:
        yield
    finally:
        _thread.left, _thread.statement = before


def afresh() -> AbstractContextManager[None]:
    """For one of a long request's many transactions, which may each wait as long as a whole request."""
    return request() if in_a_request() else nullcontext()


@contextmanager
def if_it_can() -> Iterator[None]:
    """For a note that a read makes in passing. The read is still answered while the database cannot be written."""
    with suppress(OperationalError), request(locks=A_GLANCE):
        yield


def longest_statement() -> float:
    return _thread.statement


def in_a_request() -> bool:
    return _thread.left is not None


def longest() -> float:
    """The seconds that this thread may still wait. Never 0, which PostgreSQL takes for no limit."""
    return ELSEWHERE if _thread.left is None else max(_thread.left, A_GLANCE)


@contextmanager
def waiting() -> Iterator[float]:
    """For a lock that was found taken. The block waits for at most the seconds that it is given, and then raises."""
    if _thread.left is None:
        yield ELSEWHERE
        return
    began = monotonic()
    seconds = min(_room.enter(), longest())
    try:
        yield seconds
    except Exception:
        if seconds >= A_MOMENT:
            _room.jammed_until = monotonic() + IN_A_REQUEST + A_MOMENT
        raise
    finally:
        _room.leave()
        _thread.left -= monotonic() - began


def take_its_time() -> None:
    """The transaction in hand is long by nature: it waits for its locks, and is never taken for abandoned."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0")


def is_outage(error: BaseException | None) -> bool:
    """Whether the database was busy, full or out of reach, so that the same request may succeed later."""
    if isinstance(error, InternalError):
        return getattr(error.__cause__, "sqlstate", None) in (_ENDED_AS_ABANDONED, _ENDED_BY_A_POOLER, _READ_ONLY)
    return isinstance(error, OperationalError | InterfaceError)


def in_words(outage: BaseException) -> str:
    """The database's own words are for the log."""
    return str(outage) if isinstance(outage, Unavailable) else "The database is busy or out of reach."
