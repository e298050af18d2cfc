"""Memory that a web server's processes share, in which one leaves what it has worked out for the others.

gunicorn loads the site before it forks, so they all map the same pages. There is no lock, which a frozen process could
keep: a note that was being written over fails its digest, and is taken for none.
"""

import pickle
from mmap import mmap
from struct import Struct
from typing import Generic, TypeVar
from zlib import crc32

T = TypeVar("T")

HEADING = Struct("qI")
"""A note's digest and length. Python's own hash will do: it is keyed, and a forked process keeps the key."""


class Pinboard(Generic[T]):
    """Each place has `room` bytes, which take memory only once they are written. A note must never be changed."""

    def __init__(self, *, places: int, room: int) -> None:
        self._places = places
        self._room = room
        self._memory = mmap(-1, places * room)
        self._known: dict[int, tuple[str, int, T]] = {}  # by place: the note that this process last saw there

    def pin(self, name: str, note: T) -> None:
        """It replaces any other of that name, and perhaps one of another."""
        body = pickle.dumps(note)
        digest = hash((name, body))
        whole = HEADING.pack(digest, len(body)) + body
        if len(whole) <= self._room:
            start = self._start(name)
            self._memory[start : start + len(whole)] = whole
            self._known[start] = name, digest, note

    def find(self, name: str) -> T | None:
        start = self._start(name)
        digest, length = HEADING.unpack_from(self._memory, start)
        known = self._known.get(start)
        if known and known[:2] == (name, digest):
            return known[2]
        after_heading = start + HEADING.size
        body = self._memory[after_heading : after_heading + min(length, self._room)]
        if hash((name, body)) != digest:
            return None
        note: T = pickle.loads(body)
        self._known[start] = name, digest, note
        return note

    def clear(self) -> None:
        for start in range(0, len(self._memory), self._room):
            HEADING.pack_into(self._memory, start, 0, 0)

    def _start(self, name: str) -> int:
        return crc32(name.encode()) % self._places * self._room
