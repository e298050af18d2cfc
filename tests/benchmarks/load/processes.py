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


def megabytes(pid):
    """Resident memory. A page that several of them share is counted in each."""
    return total(pid, lambda process: process.memory_info().rss) / 2**20
