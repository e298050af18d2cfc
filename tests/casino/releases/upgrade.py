"""Upgrades a casino in mid-play, as docs/upgrades.md says to: `python -m tests.casino.releases.upgrade COMMIT`.

That commit's code sets it up through its commands and routes, embedded and then in production. It is left with a round
open, an approval waiting and an export made. This checkout's code must take up each of them.
"""

import io
import subprocess
import sys
import tarfile
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.casino.deploy.files import PROCESSES
from tests.casino.deploy.server import Server
from tests.services import Postgres, Redis, wait_for
from tests.site import ROOT, Site

PIN = "2468"
BY_PIT = {"approval": {"badge": "pit", "pin": PIN}}
BEFORE, AFTER = "TS 9D TH", "stand 9C"


class Embedded:
    def __init__(self, folder, stack, checkout):
        self.site = Site(folder, stack, PYTHONPATH=str(checkout))

    def pitbook(self, *arguments):
        return self.site.run(*arguments).stdout

    as_owner = pitbook

    def install(self, checkout):
        self.site.env["PYTHONPATH"] = str(checkout)

    def start(self):
        self.running = [self.site.start("serve")]

    def request(self, *sent):
        return self.site.request(*sent)


class Production:
    def __init__(self, folder, stack, checkout):
        self.server = Server(folder, stack, stack.enter_context(Postgres()), stack.enter_context(Redis()), checkout)
        self.pitbook, self.install = self.server.pitbook, self.server.files.install
        self.server.start("nginx")

    def as_owner(self, *arguments):
        return self.pitbook(*arguments, **self.server.owner)

    def start(self):
        self.running = [self.server.start(name) for name in PROCESSES]
        wait_for(lambda: self.server.request("/readyz").status == 200, 180, errors=OSError)

    def request(self, *sent):
        response = self.server.request(*sent)
        return response.status, response.text if response.json is None else response.json


class Rehearsal:
    def __init__(self, casino, folder):
        self.casino, self.folder, self.tokens = casino, folder, {}

    def ask(self, who, path, body=None):
        status, answer = self.casino.request(f"/api/v1/{path}", self.tokens.get(who), body)
        assert status < 300, (path, status, answer)
        return answer

    def set_up(self):
        self.casino.as_owner("init")
        self.casino.start()
        self.tokens["admin"] = self.casino.pitbook("token", "admin").strip()
        pit = self.ask("admin", "pits", {"name": "Salon"})["id"]
        rules = self.ask("admin", "rule-sets", {"name": "House rules", "rules": {"game": "blackjack"}})["id"]
        table = self.ask("admin", "tables", {"code": "BJ1", "pit": pit, "rule_set": rules})["facts"]["table"]
        for name, role in {"pit": "pit_boss", "auditor": "auditor", "dealer": "dealer"}.items():
            person = {"username": name, "name": f"Made-up {name}", "role": role, "badge": name, "pin": PIN}
            staff = self.ask("admin", "staff", person)["facts"]["staff"]
            self.tokens[name] = self.casino.pitbook("token", name).strip()
        self.ask("admin", f"staff/{staff}/licence", {"expires": "2099-01-01", "games": ["Blackjack"]})
        code = self.ask("admin", "devices", {"table": table, "name": "Tablet"})["secret"]
        self.tokens["tablet"] = self.ask(None, "pairings", {"pairing_code": code})["secret"]
        self.tokens["dealer"] = self.ask("tablet", "sign-ins", {"badge": "dealer", "pin": PIN})["secret"]

    def leave_in_mid_play(self):
        self.ask("dealer", "tables/BJ1/open", {"chips": {"25": 400}, **BY_PIT})
        buy_in = self.ask("dealer", "tables/BJ1/buy-ins", {"amount": "100", "seat": 1})["id"]
        self.ask("dealer", "tables/BJ1/rounds", {"bets": [{"seat": 1, "main": "25"}]})
        self.round = self.enter(0, BEFORE)
        correction = {"amount": "200", "reason": "Mis-keyed", "approval": {"ask": True}}
        self.approval = self.ask("dealer", f"tables/BJ1/buy-ins/{buy_in}/correct", correction)["approval"]
        self.export, self.exported = self.make_export()
        (self.folder / "casino.pem").write_text(self.casino.pitbook("key"))

    def upgrade(self):
        self.casino.pitbook("backup", self.folder)
        for process in self.casino.running:
            process.terminate()
            process.wait()
        self.casino.install(ROOT)
        self.casino.as_owner("migrate")
        self.casino.start()
        self.verify()

    def play_on(self):
        assert self.ask("dealer", "tables/BJ1")["round"]["play"] == BEFORE
        self.ask("pit", f"approvals/{self.approval}/grant", {})
        assert self.enter(self.round["step"], AFTER)["net"] == {"1": "25.00"}
        assert self.ask("pit", "tables/BJ1/periods")[0]["buy_ins"] == "200.00"
        assert self.ask("auditor", f"exports/{self.export}/file") == self.exported
        self.make_export()
        troubles = self.ask("auditor", "troubles")
        assert troubles == [], troubles
        self.verify()

    def enter(self, step, play):
        return self.ask("dealer", "tables/BJ1/rounds/1/entries", {"step": step, "entries": play.split()})

    def make_export(self):
        id = self.ask("auditor", "exports", {"report": "trail", "format": "csv"})["id"]
        wait_for(lambda: self.ask("auditor", f"exports/{id}")["status"] == "done", 180)
        return id, self.ask("auditor", f"exports/{id}/file")

    def verify(self):
        print(self.casino.pitbook("verify", "--key", self.folder / "casino.pem"))


def main(commit):
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    for kind in Embedded, Production:
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            with tarfile.open(fileobj=io.BytesIO(archive)) as files:
                files.extractall(folder / "old")
            rehearsal = Rehearsal(kind(folder, stack, folder / "old"), folder)
            rehearsal.set_up()
            rehearsal.leave_in_mid_play()
            rehearsal.upgrade()
            rehearsal.play_on()
        print(f"{kind.__name__}: upgraded from {commit}, and played on.")


main(*sys.argv[1:])
