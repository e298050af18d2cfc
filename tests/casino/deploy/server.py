"""A production server as plain processes: the units' own commands and environment, behind the nginx site."""

import json
import os
import secrets
import shlex
import signal
import ssl
import subprocess
from contextlib import suppress
from http.client import HTTPSConnection
from uuid import uuid4

from tests.casino.deploy.files import Installed, assignments, unit
from tests.services import postgres_program
from tests.site import ROOT


class Server:
    """`stack` stops whatever is started. `postgres` is a server of its own, since roles belong to a whole server."""

    def __init__(self, folder, stack, postgres, redis, checkout=ROOT, **more):
        self.files, self.stack = Installed(folder, checkout), stack
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DJANGO_", "PITBOOK_"))}
        passwords = {"APP_PASSWORD": secrets.token_hex(16), "OWNER_PASSWORD": secrets.token_hex(16)}
        psql = [postgres_program("psql"), "-Xq", postgres.url, "-f", checkout / "deploy/roles.sql"]
        subprocess.run(psql, env=inherited | {f"PITBOOK_{k}": v for k, v in passwords.items()}, check=True)

        def filled(name):
            text = self.files.text(checkout / "deploy/systemd" / name)
            for blank, value in (passwords | {":5432": f":{postgres.port}", ":6379": f":{redis.port}"}).items():
                text = text.replace(blank, value)
            return assignments(text)

        chosen = {name: secrets.token_hex(32) for name in ("PITBOOK_SECRET_KEY", "PITBOOK_METRICS_TOKEN")}
        self.env = inherited | filled("pitbook.env") | chosen | {"PITBOOK_HOSTS": "pitbook.test"} | more
        self.owner = filled("owner.env")
        self.secrets = [*passwords.values(), *chosen.values()]

    def pitbook(self, *arguments, **env):
        command = [self.files.folder / "opt/pitbook/.venv/bin/pitbook", *arguments]
        done = subprocess.run(command, env=self.env | env, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def start(self, name, log=None, **env):
        """Start `web`, `worker`, `beat` or `nginx`, as the leader of a process group."""
        command, folder = (self.files.nginx() if name == "nginx" else None), self.files.folder
        if not command:
            service = assignments(self.files.text(unit(name)))
            command, folder = shlex.split(service["ExecStart"]), service["WorkingDirectory"]
            env = assignments(service.get("Environment", "")) | env
        with self.log(log or name).open("ab") as file:
            options = {"stdout": file, "stderr": file, "start_new_session": True}
            process = subprocess.Popen(command, cwd=folder, env=self.env | {"TMPDIR": str(folder)} | env, **options)
        self.stack.callback(kill, process)
        return process

    def log(self, name):
        return self.files.folder / f"{name}.log"

    def request(self, path, token=None, body=None, **headers):
        """The response, with `json` or else `text` read. A body that is text is sent as a form."""
        context = ssl.create_default_context(cafile=self.files.certificate)
        connection = HTTPSConnection("127.0.0.1", self.files.https, context=context, timeout=60)
        kind = "x-www-form-urlencoded" if isinstance(body, str) else "json"
        headers |= {"Host": "pitbook.test", "Idempotency-Key": str(uuid4()), "Content-Type": f"application/{kind}"}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        try:
            data = json.dumps(body) if isinstance(body, dict) else body
            connection.request("GET" if body is None else "POST", path, data, headers)
            response = connection.getresponse()
            response.text = response.read().decode()
        finally:
            connection.close()
        response.json = json.loads(response.text) if "json" in response.headers.get("Content-Type", "") else None
        return response


def kill(process):
    if process.returncode is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
