"""Work that only one of a web server's processes should do at a time, and that the others can go without.

It is no lock. Two that ask at the same instant may both get it, and a process that freezes or dies soon loses it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from mmap import mmap
from time import monotonic


class Turn:
    def __init__(self, most_seconds: float) -> None:
        self._most_seconds = most_seconds
        self._until = memoryview(mmap(-1, 8)).cast("d")  # shared with every process that is forked afterwards

    @contextmanager
    def if_free(self) -> Iterator[bool]:
        """Whether the caller has it."""
        now = monotonic()
        if now < self._until[0]:
            yield False
            return
        until = self._until[0] = now + self._most_seconds
        try:
            yield True
        finally:
            if self._until[0] == until:
                self._until[0] = 0
