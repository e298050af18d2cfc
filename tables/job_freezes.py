"""A worker's processes watch one another. One that is frozen is a trouble, and is then killed, so that it is replaced.

Nothing else would miss it: its job is run again by another, while it keeps its place in the pool and its locks.
"""

import logging
import os
import signal
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from mmap import mmap
from struct import Struct
from tempfile import TemporaryFile
from threading import Thread
from time import sleep
from typing import IO

from django.db import Error, connection

from tables import troubles
from tables.job_processes import LOOK_SECONDS, MOST_IDLE_LOOKS
from tables.job_slots import lock

log = logging.getLogger(__name__)

TROUBLE = "worker"
TEXT = (
    "A process of `pitbook worker` is frozen, and will be killed and replaced. If that keeps happening, see to the"
    " machine's memory and disks."
)
TOLD_AFTER_LOOKS = 6
"""Looks are counted, not timed, so that a worker which was paused as a whole blames none of its processes."""
PULSE = Struct("2q")
"""A process, and a number that it keeps changing."""


@dataclass
class Place:
    """One process's. The lock shows that it lives, and the shared memory that it runs. Neither needs disk space."""

    file: IO[bytes] = field(default_factory=TemporaryFile)
    pulse: mmap = field(default_factory=lambda: mmap(-1, PULSE.size))
    heard: bytes = b""
    silent_looks: int = 0

    def beat(self, number: int) -> None:
        PULSE.pack_into(self.pulse, 0, os.getpid(), number)

    def look(self) -> None:
        said = self.pulse[:]
        is_silent = said == self.heard and self._is_anothers()
        self.heard = said
        self.silent_looks = self.silent_looks + 1 if is_silent else 0
        process, _ = PULSE.unpack(said)
        if process and self.silent_looks >= MOST_IDLE_LOOKS:
            with suppress(ProcessLookupError):
                os.kill(process, signal.SIGKILL)

    def _is_anothers(self) -> bool:
        try:
            os.lockf(self.file.fileno(), os.F_TEST, 0)
        except (BlockingIOError, PermissionError):
            return True
        return False


class Pool:
    """Made before the worker forks."""

    def __init__(self, processes: int) -> None:
        self.places = [Place() for _ in range(processes)]
        self._may_stand = True  # from before a restart

    def join(self, **_: object) -> None:
        """For `worker_process_init`. Telling has a thread of its own, since it may wait for the frozen one's locks."""
        own = next(place for place in self.places if lock(place.file))
        Thread(target=self._keep_looking, args=[own], daemon=True).start()
        Thread(target=self._keep_telling, daemon=True).start()

    def tell(self) -> None:
        """While all is well it asks the database nothing, and so leaves another worker's trouble alone."""
        if any(place.silent_looks >= TOLD_AFTER_LOOKS for place in self.places):
            self._may_stand = True
            troubles.report(TROUBLE, TEXT)
        elif self._may_stand:
            troubles.heal(TROUBLE)
            self._may_stand = any(trouble.key == TROUBLE for trouble in troubles.standing())

    def _keep_looking(self, own: Place) -> None:
        for number in count():
            own.beat(number)
            for place in self.places:
                place.look()
            sleep(LOOK_SECONDS)

    def _keep_telling(self) -> None:
        while True:
            sleep(LOOK_SECONDS)
            try:
                self.tell()
            except Error as error:
                log.warning("The worker's troubles cannot be read: %s", error)
            finally:
                connection.close()
