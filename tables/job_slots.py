"""Keeps long jobs to some of a worker's processes, so that the others are always free for the seals.

A slot is a lock on a file that the processes inherit, so it is given back however its holder ends.
"""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from struct import Struct
from tempfile import TemporaryFile
from typing import IO

HOLDER = Struct("3q")
"""What a slot's file holds: a process, its job, and which attempt at that job it makes."""

_slots: list[IO[bytes]] = []


def make(count: int) -> None:
    """Before the worker forks."""
    _slots[:] = [TemporaryFile() for _ in range(count)]  # noqa: SIM115 (they last as long as the worker)


@contextmanager
def taking(job: int, attempt: int) -> Iterator[bool]:
    """Whether a slot was free. A worker that made none has no limit."""
    slot = next(filter(lock, _slots), None)
    if not slot:
        yield not _slots
        return
    try:
        with suppress(OSError):  # a full disk must not stop the job
            os.pwrite(slot.fileno(), HOLDER.pack(os.getpid(), job, attempt), 0)
        yield True
    finally:
        os.ftruncate(slot.fileno(), 0)
        os.lockf(slot.fileno(), os.F_ULOCK, 0)


def evict(job: int, attempt: int) -> bool:
    """Kill the process that still holds a slot for an attempt that was given up. Says whether there was one.

    `job_freezes` would wait longer, and spares a process that runs but whose pulse does not reach the database.
    """
    for slot in _slots:
        if lock(slot):
            os.lockf(slot.fileno(), os.F_ULOCK, 0)
        elif said := os.pread(slot.fileno(), HOLDER.size, 0):
            process, *run = HOLDER.unpack(said)
            if run == [job, attempt]:
                with suppress(ProcessLookupError):
                    os.kill(process, signal.SIGKILL)
                return True
    return False


def lock(slot: IO[bytes]) -> bool:
    try:
        os.lockf(slot.fileno(), os.F_TLOCK, 0)
    except (BlockingIOError, PermissionError):
        return False
    return True
