import json
import os
import subprocess
import sys
import zipfile

import pytest

from casino import cli
from tests.site import ROOT


def one_line(done):
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    return done.stderr


@pytest.mark.parametrize("name", cli.COMMANDS)
def test_every_command_has_help(name, capsys):
    with pytest.raises(SystemExit) as exit:
        cli.run(name, ["--help"])
    assert exit.value.code == 0
    assert capsys.readouterr().out.startswith(f"usage: pitbook {name}")


def test_from_an_empty_folder_to_a_served_casino(site):
    assert "pitbook init" in one_line(site.run("token", "boss", status=1))
    assert not (site.folder / "data").exists()
    assert "tz database" in one_line(site.run("init", "--time-zone", "Nowhere", status=1))

    options = ["--name", "Made-up Casino", "--currency", "eur", "--chips", "5, 1", "--shifts", "7:00,19:00"]
    assert "password: " in site.run("init", *options, "--admin", "boss").stdout
    assert (site.folder / "data" / "secret-key").stat().st_mode & 0o077 == 0
    assert "already" in one_line(site.run("init", status=1))

    token = site.run("token", "boss").stdout.strip()
    site.start("serve")
    _, me = site.request("/api/v1/me", token)
    assert (me["casino"], me["currency"], me["chips"]) == ("Made-up Casino", "EUR", ["1.00", "5.00"])
    assert "Choose another" in one_line(site.run("serve", "--port", site.url.rpartition(":")[2], status=1))
    site.run("token", "boss", "--revoke")
    assert site.request("/api/v1/me", token)[0] == 401


def test_the_wheel_holds_every_file_of_the_packages_and_runs_alone(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
        packed = set(wheel.namelist())
    sources = (path for package in ("payouts", "tables", "audit", "casino") for path in (ROOT / package).rglob("*"))
    assert {path.relative_to(ROOT).as_posix() for path in sources if path.is_file() and path.suffix != ".pyc"} <= packed

    round = {"rules": {"game": "pontoon"}, "bets": [{"seat": 1, "main": "10"}], "play": "AS KH clear 9D 7C"}
    env = {**os.environ, "PYTHONPATH": str(tmp_path / "installed")}
    command = [sys.executable, "-m", "casino", "replay", "-"]
    done = subprocess.run(command, input=json.dumps(round), env=env, cwd=tmp_path, capture_output=True, text=True)
    assert json.loads(done.stdout)["net"] == {"1": "20.00"}
