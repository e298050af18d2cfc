"""Small disks that can really be filled: each is a tmpfs, in a mount namespace that ends with the drill."""

import ctypes
import errno
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

NEW_MOUNTS, NEW_USER = 0x20000, 0x10000000  # for unshare(2)
RECURSIVE, PRIVATE = 0x4000, 0x40000  # for mount(2)
DETACH = 2  # for umount2(2)
AT_ONCE = 2**22
"""Bytes of ballast. What does not fit is given back whole, and a large piece always loses the race for the room."""


class CannotMount(Exception):
    pass


def keep_mounts_private():
    """Call it before any thread is started. Anyone but root needs a user namespace too, and stays who they are."""
    user, group = os.geteuid(), os.getegid()
    _call("unshare", NEW_MOUNTS | NEW_USER if user else NEW_MOUNTS)
    if user:
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
        Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
    _call("mount", None, b"/", None, ctypes.c_ulong(RECURSIVE | PRIVATE), None)


@contextmanager
def mounted(folder, megabytes):
    _call("mount", b"drill", bytes(folder), b"tmpfs", ctypes.c_ulong(0), f"size={megabytes}m,mode=755".encode())
    try:
        yield
    finally:
        _call("umount2", bytes(folder), DETACH)


@contextmanager
def full(folder):
    """Gives a function that takes up whatever room has come free since."""
    assert folder.is_mount(), f"{folder} is not a disk of the drill's own."
    path = folder / "ballast"

    def fill():
        while free := shutil.disk_usage(folder).free:
            try:
                os.posix_fallocate(ballast.fileno(), path.stat().st_size, min(free, AT_ONCE))
            except OSError as error:
                if error.errno != errno.ENOSPC:  # or another writer took some of the room first
                    raise

    with path.open("wb") as ballast:
        try:
            fill()
            yield fill
        finally:
            path.unlink()


def _call(name, *arguments):
    if getattr(ctypes.CDLL(None, use_errno=True), name)(*arguments):
        why = os.strerror(ctypes.get_errno())
        raise CannotMount(f"{name}: {why}. Full disks need root, or user namespaces. --short needs neither.")
