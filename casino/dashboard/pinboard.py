"""Memory that a web server's processes share, in which one leaves what it has drawn for the others.

gunicorn loads the site before it forks, so they all map the same pages. There is no lock, which a frozen process could
keep: a note that was being written over fails its digest, and is taken for none.
"""

from functools import lru_cache
from hashlib import sha256
from mmap import mmap
from struct import Struct
from typing import Generic, TypeVar
from zlib import crc32

from msgspec import msgpack

T = TypeVar("T")

PLACES = 32
ROOM = 2**21
"""Bytes to a place, which holds some 1,500 tiles. They take memory only once they are written."""
HEADING = Struct("32sI")
"""A note's digest and length."""


class Pinboard(Generic[T]):
    def __init__(self, shape: type[T]) -> None:
        self._memory = mmap(-1, PLACES * ROOM)
        self._encode = msgpack.Encoder().encode
        self._decode = msgpack.Decoder(shape).decode
        self._note = lru_cache(8)(self._read)

    def pin(self, name: str, note: T) -> None:
        """It replaces any other of that name, and perhaps one of another."""
        body = self._encode(note)
        whole = HEADING.pack(_digest(name, body), len(body)) + body
        if len(whole) <= ROOM:
            start = _start(name)
            self._memory[start : start + len(whole)] = whole

    def find(self, name: str) -> T | None:
        try:
            return self._note(name, *HEADING.unpack_from(self._memory, _start(name)))
        except LookupError:
            return None

    def clear(self) -> None:
        for start in range(0, len(self._memory), ROOM):
            HEADING.pack_into(self._memory, start, b"", 0)

    def _read(self, name: str, digest: bytes, length: int) -> T:
        """It raises for none, so that none is not remembered."""
        start = _start(name) + HEADING.size
        body = self._memory[start : start + min(length, ROOM)]
        if _digest(name, body) != digest:
            raise LookupError
        return self._decode(body)


def _start(name: str) -> int:
    return crc32(name.encode()) % PLACES * ROOM


def _digest(name: str, body: bytes) -> bytes:
    return sha256(sha256(name.encode()).digest() + body).digest()
