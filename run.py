#!/usr/bin/env python3
"""Runs Pitbook from a checkout, in a virtual environment that it makes from the lock file.

python3 run.py test [PYTEST OPTIONS]    the tests, on SQLite and then on PostgreSQL
python3 run.py demo                     or any other `pitbook` command
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts" if os.name == "nt" else "bin") / "python")


def install(name: str) -> None:
    lock, installed = ROOT / "requirements" / name, VENV / f"installed-{name}"
    if installed.exists() and installed.read_bytes() == lock.read_bytes():
        return
    print(f"Installing requirements/{name} into .venv, once...", file=sys.stderr)
    if not (VENV / "pyvenv.cfg").exists() or not any(VENV.glob("installed-*")):
        venv.create(VENV, with_pip=True)
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--require-hashes", "-r", lock], stdout=sys.stderr):
        sys.exit("The requirements could not be installed. pip says why above.")
    installed.write_bytes(lock.read_bytes())


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  (this file is what an older Python runs)
        sys.exit("Pitbook needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("dev.txt")
        workers = min((os.cpu_count() or 1) + 1, 4)  # one extra, since many tests wait for a browser or a server
        pytest = [PYTHON, "-m", "pytest", f"--numprocesses={workers}", "--dist=worksteal", *arguments[1:]]
        return max(subprocess.call([*pytest, *engine], cwd=ROOT) for engine in ([], ["--postgres"]))
    install("run.txt")
    command, env = [PYTHON, "-m", "casino", *arguments], {**os.environ, "PYTHONPATH": str(ROOT)}
    if os.name != "nt":
        os.execve(PYTHON, command, env)
    return subprocess.call(command, env=env)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
