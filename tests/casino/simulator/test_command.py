"""`pitbook simulate`."""

import json
import re
from zipfile import ZipFile

import pytest

from audit.evidence import manifest
from casino import cli
from casino.commands import CommandError
from casino.simulator import house
from payouts import money
from tables.models import Casino, Period, Record, Round
from tests.casino.simulator.plans import BLACKJACK


def test_it_prints_what_it_planted(db, time, capsys, monkeypatch):
    monkeypatch.setattr(house, "usual_tables", lambda count: [BLACKJACK])
    cli.run("simulate", ["--tables", "1", "--days", "1", "--seed", "5", "--faults"])

    out, err = capsys.readouterr()
    outcome = json.loads(out)
    assert (outcome["from"], outcome["to"], outcome["rounds"]) == ("2026-03-09", "2026-03-09", Round.objects.count())
    assert outcome["variance"] == {"BJ1": money.text(Period.objects.get().variance)}
    assert sum(money.read(fault["variance"]) for fault in outcome["planted"]) == Period.objects.get().variance
    assert "counter" in [fault["kind"] for fault in outcome["planted"]]
    assert "Played" in err
    assert Casino.objects.get().simulated


def test_a_bundle_of_a_simulated_day_keeps_to_that_day(db, time, monkeypatch, tmp_path):
    night = house.TablePlan("RL1", "Roulette", (22, 24))
    monkeypatch.setattr(house, "usual_tables", lambda count: [night])
    cli.run("simulate", ["--days", "3"])
    cli.run("export", [str(path := tmp_path / "day.zip"), "--from", "2026-03-08", "--to", "2026-03-08"])
    cli.run("verify", [str(path)])

    with ZipFile(path) as bundle:
        times = re.findall(r'"at":"([^"]+)"', bundle.read(manifest.member(1)).decode())
        assert b'"kind":"day_closed"' in bundle.read(manifest.member(0))
    assert len(times) >= Record.objects.filter(stream=1, day="2026-03-08").count() > 0
    assert "2026-03-08T05" <= min(times) <= max(times) < "2026-03-09T09:01"  # the auditor closes it at 09:00


def test_it_refuses_a_real_casino(floor):
    records = Record.objects.count()
    with pytest.raises(CommandError, match="a real casino's"):
        cli.run("simulate", [])
    assert Record.objects.count() == records


@pytest.mark.parametrize(
    "option", ["--tables=0", "--tables=201", "--days=-1", "--days=1.5", "--days=²", "--seed=x", "--cover=nan"]
)
def test_a_bad_option_gets_one_line(option, capsys):
    with pytest.raises(SystemExit, match="2"):
        cli.run("simulate", [option])
    (line,) = capsys.readouterr().err.splitlines()
    assert option.partition("=")[0] in line


def test_the_usual_tables_have_both_games_and_distinct_codes():
    assert [plan.code for plan in house.usual_tables(5)] == ["BJ1", "PT1", "BJ2", "BJ3", "PT2"]
    assert len({plan.code for plan in house.usual_tables(200)}) == 200
