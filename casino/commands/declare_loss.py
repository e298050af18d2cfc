"""Sign a seal that says which sealed records are gone, after an older database was put back.

Pitbook does not start until this is done. `pitbook verify` reports the loss from then on.
"""

import sys
from argparse import ArgumentParser, Namespace

from casino import database
from casino.backup import losses


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--reason", metavar="TEXT", required=True, help="what happened, to be kept in the seal")
    parser.add_argument("--by", metavar="USER", help="the administrator or auditor who answers for it")


def run(args: Namespace) -> None:
    database.require_casino()
    seal = losses.declare(args.reason, args.by)
    print(f"Seal {seal.number} says of the database that {losses.describe(seal.losses)}.", file=sys.stderr)
