"""Fill an empty database, SQLite or PostgreSQL, from a backup of either.

Newer seals that have survived are kept. If they cover records that the backup lacks, it goes on only with --reason,
and signs a seal that says what was lost.
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from zoneinfo import ZoneInfo

from django.db import connection

from audit.evidence.seals import lost_since_last_seal
from casino import database
from casino.backup import contents, losses, restoring
from casino.commands import CommandError
from casino.commands._progress import showing
from payouts import Invalid
from tables import wall_clock
from tables.models import Casino


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE.zip", type=Path, help="from `pitbook backup`")
    parser.add_argument("--reason", metavar="TEXT", default="", help="why sealed records are lost, if any are")
    parser.add_argument("--by", metavar="USER", help="the administrator or auditor who answers for the loss")


def run(args: Namespace) -> None:
    if database.holds_casino():
        advice = "Make a new one"
        if connection.vendor == "sqlite":
            advice = f"Move {connection.settings_dict['NAME']}* away"
        raise CommandError(f"The database holds a casino, and a restore replaces none. {advice} first.")
    with showing("Restoring") as progress, contents.checked(args.file, progress) as backup:
        manifest = backup.manifest
        lost = restoring.would_lose(backup)
        if lost and not args.reason.strip():
            raise CommandError(
                f"The backup is older than the last seal: {losses.describe(lost, manifest.codes)}. Find a newer one,"
                " or accept the loss with --reason TEXT."
            )
        restoring.restore(backup, args.by, progress)
    taken_at = wall_clock.written(manifest.at, ZoneInfo(Casino.objects.get().time_zone))
    print(f"{manifest.name!r} is restored as of {taken_at}.", file=sys.stderr)
    if lost := lost_since_last_seal():
        try:
            seal = losses.declare(args.reason, args.by)
        except Invalid as error:
            raise CommandError(f"But {losses.describe(lost)}. {error} Then run `pitbook declare-loss`.") from None
        print(f"Seal {seal.number} says that {losses.describe(lost)}.", file=sys.stderr)
    print("Check it with `pitbook verify`.", file=sys.stderr)
