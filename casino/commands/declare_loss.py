"""Sign a seal that says which sealed records are gone, after an older database was put back.

Pitbook does not start until this is done. `pitbook verify` reports the loss from then on. With --seals, it
records instead that seals are gone for good, so that sealing can go on.
"""

import sys
from argparse import ArgumentParser, Namespace

from audit.evidence import seals
from casino import database
from casino.backup import losses


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--reason", metavar="TEXT", required=True, help="what happened, to be kept in the seal")
    parser.add_argument("--by", metavar="USER", help="the administrator or auditor who answers for it")
    parser.add_argument("--seals", action="store_true", help="it is seals that are lost, and not records")


def run(args: Namespace) -> None:
    database.require_casino()
    if args.seals:
        seal = seals.declare_seals_lost(args.reason, losses.declarer(args.by))
        print(f"Sealing goes on at seal {seal.number}. Give auditors what `pitbook key` prints.", file=sys.stderr)
        return
    seal = losses.declare(args.reason, args.by)
    print(f"Seal {seal.number} says of the database that {losses.describe(seal.losses)}.", file=sys.stderr)
