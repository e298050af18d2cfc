"""The processes of a site under drill. It signals only those that it started, and their children."""

import os
import select
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import redis

from tests.services import Postgres, Redis, free_port

ROOT = Path(__file__).parents[2]


def children(pid):
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def kill_with_children(process):
    """`kill -9` them all. PostgreSQL's children leave its process group, so they are found by their parent."""
    if process.poll() is not None:
        return
    process.send_signal(signal.SIGSTOP)  # so that it neither starts nor reaps any meanwhile
    os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
    handles = [os.pidfd_open(pid) for pid in (*children(process.pid), process.pid)]
    for handle in handles:
        with suppress(ProcessLookupError):
            signal.pidfd_send_signal(handle, signal.SIGKILL)
    for handle in handles:
        select.select([handle], [], [])
        os.close(handle)
    process.wait()


class Program:
    """One of Pitbook's own processes, on the drill's clock."""

    def __init__(self, log, env, *command):
        self.log, self.env = log, env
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
            assert "The database failed" in last, f"The {self.log.stem} ended by itself: {last}"
            self.start()

    def signal_children(self, number):
        for pid in children(self.process.pid):
            os.kill(pid, number)


class Site:
    """PostgreSQL with durable commits, Redis, gunicorn, a worker and beat, on loopback."""

    def __init__(self, folder, stack, *, ignore_keys=False):
        self.folder, self.stack, self.port, self.behind = folder, stack, free_port(), 0
        self.postgres, self.redis = stack.enter_context(Postgres(durable=True)), stack.enter_context(Redis())
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(("PITBOOK_", "DJANGO_"))}
        self.env |= {
            "DATABASE_URL": self.postgres.url,
            "REDIS_URL": self.redis.url,
            "PITBOOK_DATA": str(folder / "data"),
            "PITBOOK_SECRET_KEY": "only for drills",
            "PITBOOK_BIND": f"127.0.0.1:{self.port}",
            "PITBOOK_WEB_PROCESSES": "2",
            "PITBOOK_JOB_PROCESSES": "2",
            "DJANGO_SETTINGS_MODULE": "casino.settings",
            "TMPDIR": str(folder),  # for what a killed process leaves behind
            "DRILL_CLOCK": str(folder / "clock"),
            "DRILL_IGNORE_KEYS": "yes" * ignore_keys,
        }
        self.step_clock_back(0)

    def start(self):
        self.web = self._start("web", "gunicorn", "--config", "deploy/gunicorn.conf.py")
        self.worker, self.beat = (self._start(name, "casino", name) for name in ("worker", "beat"))

    def supervise(self):
        for program in self.web, self.worker, self.beat:
            program.start_again_if_refused()

    def step_clock_back(self, seconds):
        self.behind += seconds
        (draft := self.folder / "clock.new").write_text(str(self.behind))
        draft.replace(self.env["DRILL_CLOCK"])

    def redis_clients(self):
        with redis.Redis.from_url(self.redis.url) as client:
            return client.client_list()

    def pitbook(self, *arguments):
        command = [sys.executable, "-m", "casino", *arguments]
        return subprocess.run(command, env=self.env, cwd=ROOT, capture_output=True, text=True)

    def _start(self, name, *command):
        program = Program(self.folder / f"{name}.log", self.env, *command)
        program.start()
        self.stack.callback(program.stop)
        return program
