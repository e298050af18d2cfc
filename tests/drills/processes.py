"""Killing and freezing. The drill signals only the processes that it started, and their children."""

import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]


def children(process):
    return psutil.Process(process.pid).children(recursive=True)


def kill_with_children(process):
    """`kill -9` them all. PostgreSQL's children leave its process group, so they are found by their parent."""
    if process.poll() is not None:
        return
    _halt(process)
    handles = []
    for each in (*children(process), process):
        with suppress(ProcessLookupError):
            handles.append(os.pidfd_open(each.pid))
            signal.pidfd_send_signal(handles[-1], signal.SIGKILL)
    for handle in handles:
        select.select([handle], [], [])
        os.close(handle)
    process.wait()


@contextmanager
def frozen(*processes):
    """psutil's, which will not signal a newcomer that has the id of one that has ended."""
    _signal(processes, signal.SIGSTOP)
    try:
        yield
    finally:
        _signal(processes, signal.SIGCONT)


@contextmanager
def frozen_with_children(process):
    _halt(process)
    with frozen(psutil.Process(process.pid), *children(process)):
        yield


def _halt(process):
    """So that it neither starts nor reaps any children."""
    process.send_signal(signal.SIGSTOP)
    os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)


def _signal(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


class Program:
    """One of Pitbook's own processes, on the drill's clock."""

    def __init__(self, name, folder, env, *command):
        self.name, self.log, self.env = name, folder / f"{name}.log", env
        self.command = [sys.executable, "-m", "tests.drills.launch", *command]

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(self.command, env=self.env, cwd=ROOT, stdout=log, stderr=log)

    def stop(self):
        kill_with_children(self.process)

    def start_again_if_refused(self):
        """It will not start without its database, and systemd would try again. Any other exit is a fault."""
        if self.process.poll() is not None:
            last = self.log.read_text().strip().rpartition("\n")[2]
            assert "The database failed" in last, f"The {self.name} ended by itself: {last}"
            self.start()

    def child_on(self, ports):
        """The child that has a connection from one of these ports, and that port."""
        for child in children(self.process):
            with suppress(psutil.NoSuchProcess):
                for connection in child.net_connections("tcp"):
                    if connection.laddr.port in ports:
                        return child, connection.laddr.port
        return None
