"""A paired card reader that posts through the API."""

import os
import sys
from subprocess import PIPE, Popen

from tables.actions import access, reader
from tables.actor import Actor
from tables.selectors.reader import reader_at
from tests.floor import Api
from tests.site import ROOT


def pairing_code(floor, code="BJ1", kind="reader"):
    return access.add_device(by=floor.admin, table=floor.table(code), name=f"{code} {kind}", kind=kind)[1]


def command(url, folder, *arguments, stdin=PIPE, **env):
    """A real `pitbook reader`, which keeps its secret in a folder."""
    line = [sys.executable, "-m", "casino", "reader", "--server", url, "--secret-file", folder / "secret", *arguments]
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PITBOOK_")}
    return Popen(line, cwd=ROOT, env=inherited | env, stdin=stdin, stdout=PIPE, stderr=PIPE)


class ReadingShoe:
    """`answers` keeps all that the server has said to it."""

    def __init__(self, floor, code="BJ1"):
        self.floor, self.code, self.answers = floor, code, []
        self.device, self.secret = access.pair_device(by=floor.admin, pairing_code=pairing_code(floor, code))
        self.api, self.actor = Api(self.secret), Actor(None, "reader", self.device.pk, self.device.table_id)
        self.next = self.api.post("reader/starts").json()["next"]

    def post(self, number, card, key=None):
        response = self.api.post("reader/cards", {"number": number, "card": card}, key)
        self.answers.append(response.content.decode())
        return response

    def draw(self, cards):
        for card in cards.split():
            response = self.post(self.next, card)
            assert response.status_code == 201, response.content
            self.next = response.json()["next"]

    def mend(self, remedy):
        reader.mend_reader(self.code, by=self.floor.dealer_at(self.code), remedy=remedy)

    @property
    def view(self):
        return reader_at(self.code, by=self.floor.pit)

    @property
    def stop(self):
        return (stop := self.view.stop) and stop.code

    @property
    def round(self):
        return self.floor.table(self.code).round

    @property
    def play(self):
        return self.round.play


def other_table(floor, rules, code="T2", **settings):
    """An open table with a dealer of its own."""
    floor.add_table(code, rules, **settings)
    floor.open(code, floor.hire(f"dealer-{code}", games=[rules["game"]]))
    return code
