"""Give a member of staff a new password, on the record: the way back in for a lone administrator."""

import secrets
import sys
from argparse import ArgumentParser, Namespace

from casino import database
from casino.commands import CommandError
from casino.commands._passwords import ask_password
from tables.actions.people import save_staff
from tables.actor import SYSTEM
from tables.models import Staff


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("user", metavar="USER", help="their user name")
    parser.epilog = "The password is asked for at a terminal, or is made at random and printed."


def run(args: Namespace) -> None:
    database.require_casino()
    staff = Staff.people.filter(username=args.user).first()
    if not staff:
        raise CommandError(f"Nobody has the user name {args.user!r}.")
    if not staff.is_active:
        raise CommandError(f"{args.user} is not active. An administrator makes them active first.")
    chosen = ask_password()
    password = chosen or secrets.token_urlsafe(12)
    save_staff(staff.pk, by=SYSTEM, password=password)
    if not chosen:
        print(f"password: {password}")
    print("The password is set and unlocked. Their browser sessions and API tokens have ended.", file=sys.stderr)
