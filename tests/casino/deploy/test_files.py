"""Has each file in deploy/ checked by the program that reads it."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import yaml

from casino.serving import production
from tests.casino.deploy.files import DEPLOY, PROCESSES, Installed, assignments, program, unit
from tests.services import NotInstalled
from tests.site import ROOT

SECRETS = ["PITBOOK_SECRET_KEY", "PITBOOK_APP_PASSWORD", "PITBOOK_OWNER_PASSWORD", "POSTGRES_PASSWORD"]


def run(command, env=None):
    try:
        return subprocess.run(command(), env=env, capture_output=True, text=True)
    except NotInstalled as missing:
        pytest.skip(str(missing))


def compose(tmp_path, **env):
    copy = shutil.copy(DEPLOY / "compose.yaml", tmp_path)  # away from any .env
    arguments = ["--file", copy, "--profile", "owner", "config"]
    return run(lambda: [program("docker-compose", "docker-compose"), *arguments], {"PATH": os.environ["PATH"], **env})


def test_compose_runs_the_units_commands_in_production(tmp_path):
    given = {name: f"{n}123456789" * 6 for n, name in enumerate(SECRETS)}
    done = compose(tmp_path, PITBOOK_HOSTS="pitbook.test", **given)
    assert done.returncode == 0, done.stderr
    services = yaml.safe_load(done.stdout)["services"]
    for name in PROCESSES:
        command, environment = services[name]["command"], services[name]["environment"]
        words = shlex.split(command) if isinstance(command, str) else command
        assert assignments(unit(name).read_text())["ExecStart"] == f"/opt/pitbook/.venv/bin/{' '.join(words)}"
        assert production.is_asked_for(environment)
        assert given["PITBOOK_OWNER_PASSWORD"] not in str(environment)
        assert environment["PITBOOK_DATA"] in str(services[name]["volumes"])
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    assert all(service["logging"]["options"].keys() == {"max-size", "max-file"} for service in services.values())
    assert services["postgres"]["stop_grace_period"] in ("5m", "5m0s")
    assert services["owner"]["working_dir"] in str(services["owner"]["volumes"])


def test_a_new_site_names_its_project_and_an_old_one_keeps_its_volumes():
    assert "echo COMPOSE_PROJECT_NAME=pitbook >> .env" in (ROOT / "docs/running.md").read_text()
    assert "name" not in yaml.safe_load((DEPLOY / "compose.yaml").read_text())


def test_compose_names_a_missing_secret(tmp_path):
    done = compose(tmp_path, PITBOOK_HOSTS="pitbook.test", **dict.fromkeys(SECRETS[:-1], "x"))
    assert done.returncode
    assert "POSTGRES_PASSWORD" in done.stderr


def test_the_image_copies_what_is_there_and_not_ignored():
    copied = {
        path
        for line in re.findall(r"^COPY (.*) \S+$", (DEPLOY / "Dockerfile").read_text(), re.M)
        for path in line.split()
    }
    assert copied == set(re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.M))
    assert all((ROOT / path).exists() for path in copied)


def test_systemd_accepts_the_units(tmp_path):
    files, units = Installed(tmp_path), [tmp_path / unit(name).name for name in PROCESSES]
    for name, path in zip(PROCESSES, units, strict=True):
        path.write_text(files.text(unit(name)))
    done = run(lambda: [program("systemd-analyze", "systemd"), "verify", "--recursive-errors=no", *units])
    assert (done.returncode, done.stderr) == (0, "")


def test_nginx_accepts_the_site():
    with TemporaryDirectory() as folder:
        done = run(lambda: [*Installed(Path(folder)).nginx(), "-t"])
    assert done.returncode == 0, done.stderr
    assert "[warn]" not in done.stderr
