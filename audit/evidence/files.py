"""Where keys and seals are kept, and how a file is put in place whole or not at all."""

import errno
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


def sync(descriptor: int) -> None:
    """Wait until a file would survive a loss of power. On macOS, `fsync` leaves it in the drive's cache."""
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.ENOTTY, errno.EINVAL):  # a network share has no such call
                raise


@contextmanager
def durably(path: Path) -> Iterator[BinaryIO]:
    """Write a file that only its owner may read. It gets its name once it is all on the disk."""
    descriptor, draft = mkstemp(dir=path.parent, prefix=".", suffix=".part")
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            sync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    if sys.platform != "win32":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            sync(folder)
        finally:
            os.close(folder)
