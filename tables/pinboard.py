"""Memory that a web server's processes share, in which one leaves what it has worked out for the others.

gunicorn loads the site before it forks, so they all map the same pages. There is no lock, which a frozen process could
keep: a note that was being written over fails its digest, and is taken for none.
"""

import pickle
from functools import lru_cache
from mmap import mmap
from struct import Struct
from typing import Generic, TypeVar, cast
from zlib import crc32

T = TypeVar("T")

HEADING = Struct("qI")
"""A note's digest and length. Python's own hash will do: it is keyed, and a forked process keeps the key."""


class Pinboard(Generic[T]):
    """Each place has `room` bytes, which take memory only once they are written. A note must never be changed."""

    def __init__(self, *, places: int, room: int, remembered: int = 0) -> None:
        """A process reads each of the last `remembered` notes only once."""
        self._places = places
        self._room = room
        self._memory = mmap(-1, places * room)
        self._note = lru_cache(remembered)(self._read)

    def pin(self, name: str, note: T) -> None:
        """It replaces any other of that name, and perhaps one of another."""
        body = pickle.dumps(note)
        whole = HEADING.pack(hash((name, body)), len(body)) + body
        if len(whole) <= self._room:
            start = self._start(name)
            self._memory[start : start + len(whole)] = whole

    def find(self, name: str) -> T | None:
        try:
            return self._note(name, *HEADING.unpack_from(self._memory, self._start(name)))
        except LookupError:
            return None

    def clear(self) -> None:
        for start in range(0, len(self._memory), self._room):
            HEADING.pack_into(self._memory, start, 0, 0)

    def _read(self, name: str, digest: int, length: int) -> T:
        """It raises for none, so that none is not remembered."""
        start = self._start(name) + HEADING.size
        body = self._memory[start : start + min(length, self._room)]
        if hash((name, body)) != digest:
            raise LookupError
        return cast(T, pickle.loads(body))

    def _start(self, name: str) -> int:
        return crc32(name.encode()) % self._places * self._room
