"""Where keys and seals are kept, and how a file is put in place whole or not at all."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp
from typing import BinaryIO

from django.conf import settings


def keys_folder() -> Path:
    return Path(settings.PITBOOK_KEYS or settings.PITBOOK_DATA / "keys").expanduser()


def seals_folder() -> Path:
    return Path(settings.PITBOOK_SEALS or settings.PITBOOK_DATA / "seals").expanduser()


@contextmanager
def durably(path: Path) -> Iterator[BinaryIO]:
    """Write a file that only its owner may read. It gets its name once it is all on the disk."""
    descriptor, draft = mkstemp(dir=path.parent, prefix=".", suffix=".part")
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    if sys.platform != "win32":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
