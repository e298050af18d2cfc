"""Print the public key that signs the seals, for an auditor to keep, or replace the key."""

import sys
from argparse import ArgumentParser, Namespace

from audit.evidence import keys, seals
from casino import database
from casino.commands import CommandError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--replace", action="store_true", help="hand over to a new key, and destroy the old one")
    parser.add_argument("--lost", action="store_true", help="with --replace: the old key is gone, and cannot sign")
    parser.add_argument("--reason", default="", help="with --replace: why, to be kept in the seal")


def run(args: Namespace) -> None:
    if (args.lost or args.reason) and not args.replace:
        raise CommandError("--lost and --reason go with --replace.")
    database.require_casino()
    seal = seals.replace_key(lost=args.lost, reason=args.reason) if args.replace else seals.seal_now()
    print(keys.as_pem(seal.key_after), end="")
    print(f"Key {seal.key_after[:16]}. The last seal is number {seal.number}, {seal.hash}.", file=sys.stderr)
