"""Print a new API token for a member of staff or another system, or list or revoke tokens."""

import sys
from argparse import ArgumentParser, Namespace
from datetime import date, datetime
from zoneinfo import ZoneInfo

from casino import database
from casino.commands import CommandError
from tables import wall_clock
from tables.actions import service_tokens
from tables.actions.access import issue_token, revoke_token
from tables.actor import SYSTEM, Role
from tables.models import Casino, Staff, Token
from tables.selectors.service_tokens import state_of, system_named


def add_arguments(parser: ArgumentParser) -> None:
    whose = parser.add_mutually_exclusive_group()
    whose.add_argument("user", metavar="USER", nargs="?", help="their user name")
    whose.add_argument("--system", metavar="NAME", help="a system's name, for a token that belongs to no person")
    whose.add_argument("--id", type=int, help="one token, to list or revoke")
    roles = [role.value for role in service_tokens.SYSTEM_ROLES]
    parser.add_argument("--role", choices=roles, help="the system's; unless given, the one it has, or else observer")
    parser.add_argument("--expires", metavar="DAY", help="the last gaming day on which a system's token works")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--revoke", action="store_true", help="revoke their tokens, and make none")
    instead.add_argument("--list", action="store_true", help="list their API tokens, or everyone's, and make none")


def run(args: Namespace) -> None:
    is_for_a_system = args.system is not None and not (args.list or args.revoke)
    if (args.role or args.expires) and not is_for_a_system:
        raise CommandError("--role and --expires are for making a token with --system NAME.")
    database.require_casino()
    if args.list:
        _list(_chosen(args))
    elif args.user is None and args.system is None and not (args.revoke and args.id is not None):
        raise CommandError("Give a user name or --system NAME. --id goes with --revoke or --list.")
    elif args.revoke:
        _revoke(_chosen(args))
    elif is_for_a_system:
        print(_for_system(args))
    else:
        _, secret = issue_token(by=SYSTEM, staff=_person(args.user))
        print(secret)


def _for_system(args: Namespace) -> str:
    known = system_named(args.system)
    role = args.role or (known.role if known else Role.OBSERVER.value)
    try:
        expires = date.fromisoformat(args.expires) if args.expires else None
    except ValueError:
        raise CommandError(f"--expires takes a day such as 2030-12-31, not {args.expires!r}.") from None
    token, secret = service_tokens.issue_service_token(by=SYSTEM, system=args.system, role=role, expires=expires)
    print(f"{token}, for {token.staff} as {role}", file=sys.stderr)
    return secret


def _person(username: str) -> Staff:
    person = Staff.people.filter(username=username).first()
    if not person:
        raise CommandError(f"Nobody has the user name {username!r}.")
    return person


def _chosen(args: Namespace) -> list[Token]:
    tokens = Token.objects.select_related("staff").order_by("pk")
    if args.user is not None:
        return list(tokens.filter(staff=_person(args.user)))
    if args.system is not None:
        system = system_named(args.system)
        if not system:
            raise CommandError(f"No system has the name {args.system!r}.")
        return list(tokens.filter(staff=system))
    if args.id is not None:
        token = tokens.filter(pk=args.id).first()
        if not token:
            raise CommandError(f"There is no token {args.id}.")
        return [token]
    return list(tokens.filter(device=None))


def _revoke(tokens: list[Token]) -> None:
    standing = [token for token in tokens if not token.revoked]
    for token in standing:
        revoke_token(token.pk, by=SYSTEM)
    print(f"Tokens revoked: {len(standing)}", file=sys.stderr)


def _list(tokens: list[Token]) -> None:
    zone = ZoneInfo(Casino.objects.get().time_zone)

    def written(moment: datetime | None) -> str:
        return wall_clock.written(moment, zone) if moment else ""

    print("id", "for", "role", "state", "issued", "until", "last used", sep="\t")
    for token in tokens:
        if not token.device_id:
            times = map(written, (token.issued_at, token.expires, token.used_at))
            print(token.pk, token.staff, token.role or token.staff.role, state_of(token), *times, sep="\t")
