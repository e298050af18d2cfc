"""The CPU and memory of a process and all that it has started. Any of them may end while it is being looked at."""

from contextlib import suppress

import psutil


def family(pid):
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    return []


def total(pid, measure):
    found = 0
    for process in family(pid):
        with suppress(psutil.NoSuchProcess):
            found += measure(process)
    return found


def cpu_seconds(pid):
    """A child that has ended is counted in its parent's `children_user` and `children_system`."""
    return total(pid, lambda process: sum(process.cpu_times()[:4]))


def allocated_megabytes(pid):
    """Resident memory, less what is mapped from files. A page that they share since a fork is counted in each."""
    return total(pid, lambda process: (memory := process.memory_info()).rss - getattr(memory, "shared", 0)) / 2**20


def occupied_megabytes(pid):
    """What they take of the machine, with each page counted once. Outside Linux, shared pages are left out."""
    return total(pid, lambda process: getattr(memory := process.memory_full_info(), "pss", memory.uss)) / 2**20
