"""Check the database against its seals, or an evidence bundle without a database.

It exits with 1 and names the first bad record. A round that the rules now settle otherwise is printed as a finding,
and does not fail the check.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from zoneinfo import ZoneInfo

from audit.evidence import keys
from audit.evidence.verify import verify_database
from audit.evidence.verify_bundle import verify_bundle
from casino import database
from casino.commands._progress import showing
from tables import wall_clock
from tables.models import Casino


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("bundle", metavar="FILE.zip", nargs="?", type=Path, help="a bundle from `pitbook export`")
    parser.add_argument(
        "--key",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="the casino's public key, as you kept it from `pitbook key`; may be given again for an earlier key",
    )


def run(args: Namespace) -> None:
    trusted = [key for path in args.key for key in keys.read_public(path)]
    with showing("Verifying") as progress:
        if args.bundle:
            stated, verdict = verify_bundle(args.bundle, trusted, progress=progress)
            start = f"seal {stated.after}" if stated.after else "the beginning"
            casino = f"{stated.name!r} ({stated.casino})"
            if stated.simulated:
                casino = f"the simulated casino {casino}"
            print(f"A bundle of {casino}, from {start} to seal {stated.through}.")
            lines = list(verdict.lines())
        else:
            database.require_casino()
            verdict = verify_database(trusted, progress=progress)
            zone = ZoneInfo(Casino.objects.get().time_zone)
            lines = [wall_clock.localised(line, zone) for line in verdict.lines()]
    print(*lines, sep="\n")
