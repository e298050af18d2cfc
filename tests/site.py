"""Pitbook as its users run it: real `pitbook` processes, on a database of their own."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener
from uuid import uuid4

import pytest

from tests.migrated import copy_migrated
from tests.services import NotInstalled, Redis, free_port, new_database, wait_for

ROOT = Path(__file__).parent.parent


class Site:
    def __init__(self, folder, stack, **env):
        self.folder, self.stack = folder, stack
        inherited = {k: v for k, v in os.environ.items() if k != "DATABASE_URL" and not k.startswith("DJANGO_")}
        self.env = {**inherited, "PYTHONPATH": str(ROOT), "PITBOOK_DATA": str(folder / "data"), **env}
        self.command, self.log = [sys.executable, "-m", "casino"], folder / "server.log"

    def run(self, *arguments, status=0, stdin=""):
        command = [*self.command, *map(str, arguments)]
        done = subprocess.run(command, env=self.env, cwd=self.folder, input=stdin, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    def init(self):
        """Set up a casino. On SQLite its tables are copied, since migrating takes seconds."""
        if "DATABASE_URL" not in self.env:
            copy_migrated(Path(self.env["PITBOOK_DATA"]))
        self.run("init")

    def start(self, *arguments):
        """Start `serve` or `demo`, and wait until it answers."""
        port = free_port()
        self.url, log = f"http://127.0.0.1:{port}", self.stack.enter_context(self.log.open("ab"))
        command = [*self.command, *arguments, "--port", str(port)]
        server = subprocess.Popen(command, env=self.env, cwd=self.folder, stdout=log, stderr=log)
        self.stack.callback(server.wait)
        self.stack.callback(server.terminate)

        def answers():
            assert server.poll() is None, self.log.read_text()
            return self.request("/healthz")[0] == 200

        wait_for(answers, 420, errors=OSError)  # the demo's first start, with the whole suite on the same two cores
        return server

    def request(self, path, token=None, body=None):
        """The status, and the answer as JSON if it is JSON."""
        headers = {"Idempotency-Key": str(uuid4())} | ({"Authorization": f"Bearer {token}"} if token else {})
        data = None if body is None else json.dumps(body).encode()
        try:
            response = build_opener(ProxyHandler({})).open(Request(self.url + path, data, headers), timeout=60)
        except HTTPError as error:
            response = error
        with response:
            raw = response.read()
        return response.status, json.loads(raw) if "json" in response.headers["Content-Type"] else raw


@pytest.fixture
def site(tmp_path):
    """Embedded, or under --postgres on PostgreSQL and Redis."""
    with ExitStack() as stack:
        env = {}
        if server := os.environ.get("DATABASE_URL"):
            try:
                env = {"DATABASE_URL": new_database(server), "REDIS_URL": stack.enter_context(Redis()).url}
            except NotInstalled as missing:
                pytest.skip(str(missing))
        yield Site(tmp_path, stack, **env)
