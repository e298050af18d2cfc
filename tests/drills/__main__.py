"""Strike a dealing floor with faults, then check its books. See docs/drills.md."""

import argparse
import os
import shutil
import signal
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import django

from tests.drills.processes import Site

BEGAN = time.monotonic()


def tell(text):
    print(f"{time.monotonic() - BEGAN:6.1f} s {text}", file=sys.stderr, flush=True)


def complaints(site, faults, seed):
    os.environ.clear()
    os.environ.update(site.env, DJANGO_SETTINGS_MODULE="tests.settings")
    django.setup()
    from tests.drills.drill import Drill
    from tests.drills.inspection import CHECKS, journal

    drill, checks = Drill(site, seed), CHECKS
    try:
        drill.run(faults, tell)
    except AssertionError as error:
        yield str(error)
        checks = [journal]
    yield from (table.failure for table in drill.tables if table.failure)
    for check in checks:
        tell(f"checking: {check.__name__}")
        yield from check(drill)
    lines = [table.line for table in drill.tables]
    print(
        f"{sum(len(line.answered) for line in lines):,} acts were acknowledged, after"
        f" {sum(line.resent for line in lines):,} resendings, and {len(drill.exports)} exports asked for."
        f" With Redis down, a request took at most {max(drill.hold_ups, default=0):.2f} s."
    )


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.drills", description=__doc__)
    parser.add_argument("--faults", type=int, default=200, help="how many; nine is one of each kind (default: 200)")
    parser.add_argument("--seed", type=int, default=1, help="chooses the cards, and the faults' order and sizes")
    parser.add_argument("--ignore-keys", action="store_true", help="break the site, to see the drill fail")
    args = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped
    folder = Path(tempfile.mkdtemp(prefix="pitbook-drill-"))
    with ExitStack() as stack:
        found = list(complaints(Site(folder, stack, ignore_keys=args.ignore_keys), args.faults, args.seed))
    if found:
        sys.exit("\n".join([*found, f"The drill failed, with seed {args.seed}. Its logs are in {folder}."]))
    shutil.rmtree(folder)
    print(f"The books are whole after {args.faults} faults, with seed {args.seed}.")


main()
