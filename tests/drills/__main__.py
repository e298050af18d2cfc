"""Strike a dealing floor with faults, then check its books. See docs/drills.md."""

import argparse
import os
import random
import shutil
import signal
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import django

from tests.drills import disks
from tests.drills.site import Site
from tests.services import NotInstalled

BEGAN = time.monotonic()


def tell(text):
    print(f"{time.monotonic() - BEGAN:6.1f} s {text}", file=sys.stderr, flush=True)


def complaints(site, args):
    os.environ.clear()
    os.environ.update(site.env, DJANGO_SETTINGS_MODULE="tests.settings")
    django.setup()
    from tests.drills import faults, inspection
    from tests.drills.drill import Drill

    offered = {kind.__name__: kind for kind in (faults.SHORT if args.short else faults.IN_A_HUNDRED)}
    if unknown := set(args.only) - offered.keys():
        sys.exit(f"There is no fault {min(unknown)} here. Choose from {', '.join(offered)}.")
    kinds = [offered[name] for name in args.only or offered]
    schedule = faults.Schedule(kinds, args.faults or len(kinds), random.Random(args.seed))
    drill = Drill(site, args.seed, schedule, tell)
    checks = inspection.CHECKS if args.short else [inspection.nights, *inspection.CHECKS]
    try:
        drill.run()
    except AssertionError as error:
        yield str(error)
        checks = [inspection.journal]
    yield from (table.failure for table in drill.tables if table.failure)
    for check in checks:
        tell(f"checking: {check.__name__}")
        try:
            yield from check(drill)
        except AssertionError as error:
            yield str(error)
    sum_up(drill)


def sum_up(drill):
    for name, count in sorted(drill.struck.items()):
        print(f"{count:5} {name}")
    for what, seconds in sorted(drill.hold_ups.items()):
        print(f"The longest wait for {what} was {seconds:.2f} s.")
    lines = [table.line for table in drill.tables]
    print(
        f"Over {drill.struck.total():,} faults, {sum(len(line.answered) for line in lines):,} acts were acknowledged,"
        f" after {sum(line.resent for line in lines):,} resendings, and {len(drill.exports)} exports asked for."
    )


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.drills", description=__doc__)
    parser.add_argument("--faults", type=int, help="how many (default: one of each kind)")
    parser.add_argument("--seed", type=int, default=1, help="chooses the cards, and the faults' order and sizes")
    parser.add_argument("--short", action="store_true", help="leave out what needs a mount or a long wait")
    parser.add_argument("--only", nargs="+", default=[], metavar="KIND", help="these kinds alone")
    parser.add_argument("--ignore-keys", action="store_true", help="break the site, to see the drill fail")
    args = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped
    folder = Path(tempfile.mkdtemp(prefix="pitbook-drill-"))
    try:
        if not args.short:
            disks.keep_mounts_private()
        with ExitStack() as stack:
            site = Site(folder, stack, own_disks=not args.short, ignore_keys=args.ignore_keys)
            found = list(complaints(site, args))
    except (disks.CannotMount, NotInstalled) as lack:
        shutil.rmtree(folder)
        sys.exit(str(lack))
    if found:
        sys.exit("\n".join([*found, f"The drill failed, with seed {args.seed}. Its logs are in {folder}."]))
    shutil.rmtree(folder)
    print(f"The books are whole, with seed {args.seed}.")


main()
