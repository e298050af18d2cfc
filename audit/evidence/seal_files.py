"""The seals' folder. Each seal of all the streams begins a file, so sealing reads only the newest file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec

from audit.evidence import signed
from audit.evidence.files import durably, seals_folder, sync
from audit.evidence.signed import Heads, Kind, Seal
from audit.evidence.verdict import Broken

LOCK_SECONDS = 600


@dataclass(frozen=True)
class Sealed:
    """How things stood after a seal. `opening` is the last seal of all the streams, up to this one."""

    seal: Seal
    opening: Seal
    heads: Heads


@contextmanager
def turn() -> Iterator[None]:
    """One sealer at a time. SQLite's file lock holds among threads and processes everywhere, and ends with a crash."""
    seals_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(sqlite3.connect(seals_folder() / "lock", timeout=LOCK_SECONDS, isolation_level=None)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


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
    for number, line in enumerate(_lines(path), int(path.stem)):
        try:
            seal = _unchecked(line).signed
        except (ValueError, msgspec.DecodeError) as error:
            raise Broken(f"Seal {number} in {path} cannot be read: {error}.") from None
        if seal.number != number or not _follows(seal, state):
            raise Broken(f"Seal {number} in {path} does not follow the one before it.")
        if state:
            state = Sealed(seal, opening=state.opening, heads=state.heads | seal.heads)
        else:
            state = Sealed(seal, opening=seal, heads=seal.heads)
        yield state


def _follows(seal: Seal, before: Sealed | None) -> bool:
    if before:
        return seal.previous == before.seal.hash
    return seal.kind != Kind.CHANGES  # a file begins with all the streams


def latest() -> Sealed | None:
    paths = files()
    if not paths:
        return None
    path = paths[-1]
    written = list(_lines(path))
    newest = signed.read(written[-1] if written else b"", Seal, f"The last seal in {path}")
    for state in states(path):
        if state.seal == newest:
            return state
    raise Broken(f"{path} changed while it was read.")


def append(seal: Seal, line: bytes) -> None:
    if seal.kind != Kind.CHANGES:
        with durably(seals_folder() / f"{seal.number:012}.jsonl") as file:
            file.write(line)
        return
    with files()[-1].open("r+b") as file:
        file.seek(file.read().rfind(b"\n") + 1)
        file.truncate()
        file.write(line)
        file.flush()
        sync(file.fileno())


def _lines(path: Path) -> Iterator[bytes]:
    """A line without its end is being written, or was when the power failed. Nobody has been told of it."""
    with path.open("rb") as file:
        for line in file:
            if not line.endswith(b"\n"):
                return
            yield line


class _Unchecked(msgspec.Struct):
    signed: Seal


_unchecked = msgspec.json.Decoder(_Unchecked).decode
