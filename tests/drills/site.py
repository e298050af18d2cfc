"""The site under drill: PostgreSQL with durable commits, Redis, gunicorn, a worker and beat, on loopback."""

import os
import subprocess
import sys

import psycopg
import redis

from tests.drills import disks
from tests.drills.clock import Clock
from tests.drills.processes import ROOT, Program, kill_with_children
from tests.services import Postgres, Redis, free_port

WEB_PROCESSES, WEB_THREADS = 2, 4


class ClockedPostgres(Postgres):
    def __init__(self, folder, clock, log):
        on_the_clock = clock.for_a_c_program("postgres")
        super().__init__("max_wal_size=64MB", durable=True, within=folder)
        self.options |= {"env": os.environ | on_the_clock, "stderr": log}

    def stop(self):
        kill_with_children(self.process)


class Site:
    def __init__(self, folder, stack, *, own_disks, ignore_keys=False):
        self.folder, self.stack, self.port = folder, stack, free_port()
        folder.chmod(0o711)  # under root, PostgreSQL runs as another user
        self.clock = Clock(folder / "clocks")
        self.database_disk = folder / "database"
        self.seals_disk = folder / "data/seals"
        self.exports_disk = folder / "data/exports"
        for disk, megabytes in (self.database_disk, 512), (self.seals_disk, 16), (self.exports_disk, 256):
            disk.mkdir(parents=True)
            if own_disks:
                stack.enter_context(disks.mounted(disk, megabytes))
        log = stack.enter_context((folder / "postgres.log").open("ab"))
        self.postgres = stack.enter_context(ClockedPostgres(self.database_disk, self.clock, log))
        self.redis = stack.enter_context(Redis())
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(("PITBOOK_", "DJANGO_"))}
        self.env |= {
            "DATABASE_URL": self.postgres.url,
            "REDIS_URL": self.redis.url,
            "PITBOOK_DATA": str(folder / "data"),
            "PITBOOK_SECRET_KEY": "only for drills",
            "PITBOOK_BIND": f"127.0.0.1:{self.port}",
            "PITBOOK_WEB_PROCESSES": str(WEB_PROCESSES),
            "PITBOOK_WEB_THREADS": str(WEB_THREADS),
            "PITBOOK_JOB_PROCESSES": "2",
            "DJANGO_SETTINGS_MODULE": "casino.settings",
            "TMPDIR": str(folder),  # for what a killed process leaves behind
            "DRILL_CLOCK": self.clock.share_with("commands"),
            "DRILL_IGNORE_KEYS": "yes" * ignore_keys,
        }

    def start(self):
        self.web = self._start("web", "gunicorn", "--config", "deploy/gunicorn.conf.py")
        self.worker, self.beat = (self._start(name, "casino", name) for name in ("worker", "beat"))

    def supervise(self):
        for program in self.web, self.worker, self.beat:
            program.start_again_if_refused()

    def connect(self, **options):
        """A session with none of Pitbook's limits."""
        return psycopg.connect(self.postgres.url, **options)

    def redis_clients(self):
        with redis.Redis.from_url(self.redis.url) as client:
            return client.client_list()

    def pitbook(self, *arguments):
        command = [sys.executable, "-m", "tests.drills.launch", "casino", *arguments]
        return subprocess.run(command, env=self.env, cwd=ROOT, capture_output=True, text=True)

    def _start(self, name, *command):
        program = Program(name, self.folder, self.env | {"DRILL_CLOCK": self.clock.share_with(name)}, *command)
        program.start()
        self.stack.callback(program.stop)
        return program
