"""The seals' folder. Each seal of all the streams begins a file, so sealing reads only the newest file's end."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import msgspec

from audit.evidence import signed
from audit.evidence.files import durably, seals_folder, sync
from audit.evidence.signed import Heads, Kind, Seal
from audit.evidence.verdict import Broken

LOCK_SECONDS = 600
BLOCK = 1 << 16


@dataclass(frozen=True)
class Sealed:
    """How things stood after a seal. `opening` is the last seal of all the streams, up to this one."""

    seal: Seal
    opening: Seal
    heads: Heads


@dataclass(frozen=True)
class _Reading:
    """How far a file has been read: `line` ends at `end`, and left things as `state`."""

    state: Sealed
    line: bytes
    end: int


_readings: dict[Path, _Reading] = {}
"""The newest file's. It is kept in memory alone, since one on disk could be forged by someone without the key."""


@contextmanager
def turn() -> Iterator[None]:
    """One sealer at a time. SQLite's file lock holds among threads and processes everywhere, and ends with a crash."""
    seals_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    with ExitStack() as held:
        try:
            lock = held.enter_context(_lock())
            lock.execute("PRAGMA journal_mode=OFF")  # so that it needs no room on the disk
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            raise OSError(None, f"its lock cannot be taken ({error})", str(seals_folder())) from None
        yield


@contextmanager
def pause() -> Iterator[None]:
    """Keep sealers waiting, for a reader. Where not even this lock can be had, none of them can have theirs."""
    with ExitStack() as held:
        with suppress(sqlite3.Error):
            lock = held.enter_context(_lock())
            lock.execute("BEGIN")
            lock.execute("SELECT count(*) FROM sqlite_master")
        yield


def _lock() -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(seals_folder() / "lock", timeout=LOCK_SECONDS, isolation_level=None))


def files() -> list[Path]:
    return sorted(seals_folder().glob("[0-9]" * 12 + ".jsonl"))


def lines(first: int = 1) -> Iterator[bytes]:
    """Every seal's line, from the file that begins with seal `first`."""
    for path in files():
        if int(path.stem) >= first:
            yield from _lines(path)


def openings() -> Iterator[tuple[Seal, bytes]]:
    """The first seal of each file, with its line. All seals about keys and restores are among them."""
    for path in files():
        line = next(_lines(path), b"")
        yield signed.read(line, Seal, f"The first seal in {path}"), line


def states(path: Path) -> Iterator[Sealed]:
    """How things stood after each seal of a file. Only the chain is checked: one signature vouches for all before."""
    state = None
    for line in _lines(path):
        state = _after(line, state, path)
        yield state


def _after(line: bytes, before: Sealed | None, path: Path) -> Sealed:
    number = before.seal.number + 1 if before else int(path.stem)
    try:
        seal = _unchecked(line).signed
    except (ValueError, msgspec.DecodeError) as error:
        raise Broken(f"Seal {number} in {path} cannot be read: {error}.") from None
    if seal.number != number or not _follows(seal, before):
        raise Broken(f"Seal {number} in {path} does not follow the one before it.")
    if before:
        return Sealed(seal, opening=before.opening, heads=before.heads | seal.heads)
    return Sealed(seal, opening=seal, heads=seal.heads)


def _follows(seal: Seal, before: Sealed | None) -> bool:
    if before:
        return seal.previous == before.seal.hash
    return seal.kind != Kind.CHANGES  # a file begins with all the streams


def latest() -> Sealed | None:
    """A process reads each line once: it goes on from where it stopped, if the line there is still the same."""
    paths = files()
    if not paths:
        return None
    path = paths[-1]
    reading = _readings.get(path)
    if reading and next(_lines(path, reading.end - len(reading.line)), b"") != reading.line:
        reading = None
    for line in _lines(path, reading.end if reading else 0):
        if reading:
            reading = _Reading(_after(line, reading.state, path), line, reading.end + len(line))
        else:
            reading = _Reading(_after(line, None, path), line, len(line))
    if not reading:
        raise Broken(f"The last seal in {path} cannot be read: the file has no whole line.")
    signed.read(reading.line, Seal, f"The last seal in {path}")
    _readings.clear()
    _readings[path] = reading
    return reading.state


def append(seal: Seal, line: bytes) -> None:
    if seal.kind != Kind.CHANGES:
        with durably(seals_folder() / f"{seal.number:012}.jsonl") as file:
            file.write(line)
        return
    with files()[-1].open("r+b") as file:
        file.seek(_end_of_last_line(file))
        file.truncate()
        file.write(line)
        file.flush()
        sync(file.fileno())


def _end_of_last_line(file: BinaryIO) -> int:
    for start in reversed(range(0, file.seek(0, os.SEEK_END), BLOCK)):
        file.seek(start)
        if (found := file.read(BLOCK).rfind(b"\n")) >= 0:
            return start + found + 1
    return 0


def _lines(path: Path, start: int = 0) -> Iterator[bytes]:
    """A line without its end is being written, or was when the disk filled or the power failed. Nobody relies on it."""
    with path.open("rb") as file:
        file.seek(start)
        for line in file:
            if not line.endswith(b"\n"):
                return
            yield line


class _Unchecked(msgspec.Struct):
    signed: Seal


_unchecked = msgspec.json.Decoder(_Unchecked).decode
