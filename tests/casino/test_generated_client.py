"""A client that openapi-python-client makes from the schema, against a live server."""

import json
import os
import re
import subprocess
import sys
from importlib import import_module
from io import BytesIO
from uuid import uuid4

import pytest
from drf_spectacular.generators import SchemaGenerator

from audit import exports
from audit.formats import FORMATS
from tables import jobs
from tables.models import Job
from tests.casino.test_paging import add_players
from tests.casino.test_recipes import programs
from tests.floor import WIN

PACKAGE = "pitbook_client"


@pytest.fixture(scope="module")
def schema():
    return SchemaGenerator().get_schema(public=True)


@pytest.fixture(scope="module")
def package(schema, tmp_path_factory):
    folder = tmp_path_factory.mktemp("client")
    (folder / "schema.json").write_text(json.dumps(schema))
    (folder / "config.json").write_text('{"post_hooks": []}')  # they only format
    options = ["--path", "schema.json", "--config", "config.json", "--meta", "none", "--fail-on-warning"]
    command = [sys.executable, "-m", "openapi_python_client", "generate", *options]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield folder / PACKAGE


@pytest.fixture
def models(package):
    return import_module(f"{PACKAGE}.models")


@pytest.fixture
def call(package, live_floor, live_server):
    def call(user, operation, *path, **arguments):
        client = import_module(PACKAGE).AuthenticatedClient(
            live_server.url, live_floor.token(user), raise_on_unexpected_status=True, httpx_args={"trust_env": False}
        )
        with client:
            return import_module(f"{PACKAGE}.api.{operation}").sync(*path, client=client, **arguments)

    return call


def new_key():
    return {"idempotency_key": str(uuid4())}


def test_every_route_and_shape_is_there_under_a_name_that_reads(schema, package, models):
    operations = [operation for methods in schema["paths"].values() for operation in methods.values()]
    modules = {path.stem for path in package.glob("api/*/[a-z]*.py")}
    assert modules == {operation["operationId"] for operation in operations}
    assert len(modules) == len(operations)
    assert set(schema["components"]["schemas"]) <= set(models.__all__)
    assert [name for name in models.__all__ if re.search(r"Type\d|Item|AdditionalProperty|Response\d", name)] == []


def test_it_deals_a_round_and_follows_the_feed(call, models):
    before = call("auditor", "feeds.follow_records", table="BJ1")

    tip = models.NewRider(models.NewRiderKind.TIP, "5")
    bets = models.StartRound([models.NewBet(seat=1, main="25", riders=[tip])])
    round = call("dealer", "play.start_round", "BJ1", body=bets, **new_key())
    assert (round.bets[0].main, round.bets[0].riders[0].amount, round.next_.expect) == ("25.00", "5.00", "card")

    def enter(step, play):
        body = models.Enter(step=step, entries=play.split())
        return call("dealer", "play.enter", "BJ1", round.number, body=body, **new_key())

    round = enter(round.step, "TS 9D 2H")
    assert (round.next_.seat, round.next_.legal) == (1, ["double", "hit", "stand"])
    assert {hand.seat: hand.cards for hand in round.hands} == {1: ["TS", "2H"], None: ["9D"]}

    stale = enter(0, "hit")
    assert (stale.code, stale.round_.step) == ("stale_step", round.step)

    round = enter(round.step, "hit 8C stand 9C")
    assert [(line.rider, line.amount) for line in round.lines] == [(False, "25.00"), (True, "5.00")]
    assert (round.net["1"], round.rules.game, round.rules.blackjack_pays) == ("25.00", "blackjack", "3:2")

    table = call("dealer", "play.table_view", "BJ1")
    assert table.round_ == round
    assert table.cuts["25.00"] == [["25.00", 1]]

    page = call("auditor", "feeds.follow_records", table="BJ1", after=before.next_)
    assert (page.records[0].kind, page.records[-1].kind) == ("round_started", "round_settled")
    assert page.records[-1].facts["lines"] == [line.to_dict() for line in round.lines]
    assert call("auditor", "feeds.follow_records", table="BJ1", after=page.next_).records == []


def test_the_manuals_program_pages_through_a_list(package, live_floor, live_server):
    names = [f"Demo {number}" for number in range(101)]
    add_players(names)
    (source,) = [source for source, name in programs() if name == "members.py"]
    env = os.environ | {"API": f"{live_server.url}/api/v1", "TOKEN": live_floor.token("pit"), "no_proxy": "*"}
    done = subprocess.run([sys.executable, "-c", source], cwd=package.parent, env=env, capture_output=True, text=True)
    assert [line.split(" ", 2)[2] for line in done.stdout.splitlines()] == names, done.stderr


def test_it_downloads_each_format_byte_for_byte(live_floor, call, models):
    live_floor.deal(WIN)
    for format in FORMATS:
        asked = call("auditor", "exports.ask_for_export", body=models.AskForExport("trail", format), **new_key())
        jobs.run(asked.id, exports.make)
        file = call("auditor", "exports.download_export", asked.id)
        assert file.payload.read() == exports.file_of(Job.objects.get(id=asked.id)).read_bytes()


def test_it_sends_a_file_to_be_imported(call, models):
    file = import_module(f"{PACKAGE}.types").File(BytesIO(b"Who\nAnn Example\n"), "list.csv")
    form = models.ImportExclusions(file, dry_run=True, column=["Who=name"])
    done = call("pit", "imports.import_exclusions", body=form, **new_key())
    assert (done.dry_run, done.added) == (True, 1)
