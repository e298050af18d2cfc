"""Runs `pitbook COMMAND FILE` under caps for each file of a folder: `python -m tests.fuzz.capped FOLDER COMMAND...`.

Each is a process of its own, forked once the imports are done. It leaves FILE.out, FILE.err and FILE.status.
"""

import importlib
import os
import resource
import sys
from pathlib import Path

import django

from casino import cli

CAPS = {resource.RLIMIT_AS: 512 * 2**20, resource.RLIMIT_CPU: 10}

folder, *command = sys.argv[1:]
os.environ |= {"DJANGO_SETTINGS_MODULE": "casino.settings", "OPENBLAS_NUM_THREADS": "1"}  # or memory for each core
if command[0] not in cli.WITHOUT_DJANGO:
    django.setup()
importlib.import_module(f"casino.commands.{cli.COMMANDS[command[0]].stem}")
for path in sorted(Path(folder).iterdir()):
    if not (child := os.fork()):
        for limit, most in CAPS.items():
            resource.setrlimit(limit, (most, most))
        for stream, suffix in (1, ".out"), (2, ".err"):
            os.dup2(os.open(path.with_suffix(suffix), os.O_WRONLY | os.O_CREAT), stream)
        sys.argv[1:] = [*command, str(path)]
        cli.main()
    _, status, used = os.wait4(child, 0)
    path.with_suffix(".status").write_text(str(os.waitstatus_to_exitcode(status)))
    path.unlink()
    print(f"{command[0]}, {path.name}: {used.ru_utime + used.ru_stime:.1f} s, {used.ru_maxrss >> 10} MiB", flush=True)
