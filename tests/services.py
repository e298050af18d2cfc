"""Private PostgreSQL and Redis servers on loopback, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from uuid import uuid4

import psycopg
import redis


class NotInstalled(Exception):
    pass


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, seconds=60, errors=()):
    """Poll until `condition` gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            if found := condition():
                return found
        except errors:
            if time.monotonic() > deadline:
                raise
        assert time.monotonic() < deadline, f"Still waiting after {seconds} s."
        time.sleep(0.05)


def postgres_program(name):
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not found:
        raise NotInstalled("Install PostgreSQL to run this (Debian: apt-get install postgresql).")
    return Path(found).resolve().with_name(name)


class Server:
    def __init__(self, within=None):
        self.port, self.folder, self.process = free_port(), Path(tempfile.mkdtemp(prefix="pitbook-", dir=within)), None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)


class Postgres(Server):
    def __init__(self, *settings, durable=False, within=None):
        self.program = postgres_program("postgres")
        super().__init__(within)
        self.settings = [*settings, *([] if durable else ["fsync=off"]), "unix_socket_directories="]
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self.options = {"cwd": self.folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # PostgreSQL will not run as root
            shutil.chown(self.folder, "nobody")
            self.options["user"] = "nobody"
        initdb = [postgres_program("initdb"), "-NU", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "data"]
        subprocess.run(initdb, check=True, **self.options)

    def start(self):
        settings = [f"--{setting}" for setting in self.settings]
        command = [self.program, "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), *settings]
        self.process = subprocess.Popen(command, **self.options)
        wait_for(lambda: psycopg.connect(self.url), errors=psycopg.OperationalError).close()

    def stop(self):
        self.process.send_signal(3)  # SIGQUIT: at once, without waiting for clients
        self.process.wait()


def new_database(server_url):
    name = f"pitbook_{uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server_url.rpartition('/')[0]}/{name}"


class PgBouncer(Server):
    """In transaction mode. It takes its sessions in turn, so that whatever relies on keeping one fails."""

    def __init__(self, postgres_port):
        self.program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
        if not self.program:
            raise NotInstalled("Install PgBouncer to run this (Debian: apt-get install pgbouncer).")
        super().__init__()
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres_port} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\nserver_round_robin = 1\n"
        )

    def start(self):
        user = ["--user", "nobody"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen([self.program, "--quiet", *user, "pgbouncer.ini"], cwd=self.folder)
        wait_for(lambda: socket.create_connection(("127.0.0.1", self.port)), errors=OSError).close()

    def stop(self):
        self.process.kill()
        self.process.wait()


class Redis(Server):
    def __init__(self, *options):
        self.options = options
        self.program = shutil.which("redis-server") or shutil.which("valkey-server")
        if not self.program:
            raise NotInstalled("Install Redis to run this (Debian: apt-get install redis-server).")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", "", *self.options]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_for(redis.Redis.from_url(self.url).ping, errors=redis.ConnectionError)

    def stop(self):
        self.process.kill()
        self.process.wait()
