"""Production's settings: what it will not start without, and what Django thinks of them."""

import os
import subprocess
import sys
from runpy import run_path

import pytest

from casino.serving import production
from tests.site import ROOT

GOOD = {
    "PITBOOK_ENV": "production",
    "PITBOOK_SECRET_KEY": "0123456789abcdef" * 4,
    "PITBOOK_HOSTS": "pitbook.test",
    "PITBOOK_DATA": os.environ["PITBOOK_DATA"],
    "DATABASE_URL": "postgres://app:hush@%2Fno%2Fsuch%2Ffolder/pitbook",
    "REDIS_URL": "redis://127.0.0.1/0",
}


def python(*arguments, **changes):
    env = {"PATH": os.environ["PATH"], **GOOD, **changes}
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, env=env, capture_output=True, text=True, timeout=90)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *((name, " ") for name in production.REQUIRED),
        ("PITBOOK_ENV", "prod"),
        ("PITBOOK_SECRET_KEY", "hush"),
        ("PITBOOK_SECRET_KEY", "x" * 60),
        ("PITBOOK_METRICS_TOKEN", "hush"),
        ("PITBOOK_HOSTS", "a.test,*"),
        ("DATABASE_URL", "sqlite:///hush"),
        ("DATABASE_URL", "postgres://app:hush/hush@db/pitbook"),
    ],
)
def test_a_bad_variable_is_named_and_not_shown(name, value):
    with pytest.raises(SystemExit, match=name) as caught:
        production.is_asked_for(GOOD | {name: value})
    assert "hush" not in str(caught.value)


def test_a_database_and_redis_alone_are_not_production():
    assert not production.is_asked_for({name: GOOD[name] for name in ("DATABASE_URL", "REDIS_URL")})


@pytest.mark.parametrize("command", ["gunicorn --config deploy/gunicorn.conf.py", "casino worker"])
def test_a_missing_secret_is_one_line(command):
    done = python("-m", *command.split(), PITBOOK_SECRET_KEY="")
    assert done.returncode == 1
    assert done.stderr == "Pitbook cannot start in production: PITBOOK_SECRET_KEY is not set. See docs/running.md.\n"


def test_djangos_deployment_check_is_clean():
    done = python("manage.py", "check", "--deploy", "--fail-level", "WARNING")
    assert done.stdout == "System check identified no issues (0 silenced).\n", done.stderr


@pytest.mark.filterwarnings("ignore:Engine not recognized")
def test_a_database_url_that_is_no_address_is_named(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "$ANOTHER")
    with pytest.raises(SystemExit, match="DATABASE_URL must be a postgres://"):
        run_path(str(ROOT / "casino/settings.py"))


def test_a_value_that_starts_with_a_dollar_is_read_as_it_stands(monkeypatch):
    names = ["PITBOOK_KEYS", "PITBOOK_SEALS", "PITBOOK_APP_ROLE", "PITBOOK_METRICS_TOKEN", "REDIS_URL"]
    for name in (*names, "PITBOOK_SECRET_KEY", "PITBOOK_HOSTS", "PITBOOK_DATA"):
        monkeypatch.setenv(name, "$PATH")
    read = run_path(str(ROOT / "casino/settings.py"))
    assert {read[name] for name in (*names, "SECRET_KEY")} == {"$PATH"}
    assert read["ALLOWED_HOSTS"] == ["$PATH", "localhost", "127.0.0.1", "[::1]"]
    assert read["PITBOOK_DATA"].name == "$PATH"


@pytest.mark.parametrize(("host", "status"), [("pitbook.test", 200), ("127.0.0.1:8000", 200), ("other.test", 400)])
def test_an_embedded_site_with_a_name_answers_on_loopback_too(monkeypatch, settings, client, host, status):
    monkeypatch.setenv("PITBOOK_HOSTS", "pitbook.test")
    settings.ALLOWED_HOSTS = run_path(str(ROOT / "casino/settings.py"))["ALLOWED_HOSTS"]
    assert client.get("/healthz", headers={"Host": host}).status_code == status
