"""Tokens that belong to another system, and to no person."""

from datetime import date, datetime

from django.contrib.auth.hashers import make_password
from django.utils.text import slugify

from payouts import Invalid, Refusal
from tables.actor import Actor, Role
from tables.clock import DAY
from tables.digests import digest, fingerprint
from tables.facts.house import ServiceTokenIssuedWithPrint
from tables.journal.transaction import writing
from tables.journal.writer import Writer
from tables.models import Staff, Token
from tables.permissions import allowed, require_person, require_standing
from tables.procedures.tokens import new_token
from tables.selectors.service_tokens import MARK, plain_name, system_named, username_of
from tables.validation import changed

SYSTEM_ROLES = (Role.OBSERVER, Role.AUDITOR, Role.PIT_BOSS, Role.CASHIER, Role.ADMIN)
"""A dealer's work and security's are done in person."""


@allowed(Role.ADMIN)
def issue_service_token(*, by: Actor, system: str, role: str, expires: date | None = None) -> tuple[Token, str]:
    """Make a token for a named system. It is shown once. `expires` is the last gaming day on which it works.

    A name that is new adds the system. Its other tokens go on working, and must have the same role.
    """
    require_person(by, "issue a token")
    name = plain_name(system)
    if not (slugify(name, allow_unicode=True) and name.isprintable()):
        raise Invalid("system: Give the system a name, such as Loyalty.")
    if role not in SYSTEM_ROLES:
        raise Invalid(f"role: A system's role is one of: {', '.join(SYSTEM_ROLES)}.")
    with writing(None, by=by) as write:
        require_standing(by)
        until = _end_of(write, expires) if expires else None
        holder = system_named(name) or _new_system(name)
        if holder.pk and holder.role != role:
            _require_no_tokens(write, holder)
        holder.role = role
        holder.save()
        token, secret = new_token(holder, role=role, expires=until)
        write(
            ServiceTokenIssuedWithPrint(
                token=token.pk,
                staff=holder.pk,
                system=holder.system,
                role=role,
                expires=expires,
                until=until,
                fingerprint=fingerprint(token.digest),
            )
        )
    return token, secret


def _end_of(write: Writer, day: date) -> datetime:
    today = write.clock_day
    if not today <= day <= date(today.year + 100, 1, 1):
        raise Invalid(f"expires: Give a day from {today} on, within 100 years, or none for a token that never expires.")
    return write.casino.calendar.starts(day + DAY)[0]


def _new_system(name: str) -> Staff:
    """Its `name` is what every page and report shows for who did a thing, so that says what it is."""
    username = username_of(name)
    row = Staff(name=name + MARK, username=username, badge=digest(username)[:30], password=make_password(None))
    return changed(row, {"system": name}, ("system",))


def _require_no_tokens(write: Writer, system: Staff) -> None:
    """Or those that it holds would gain the new role."""
    if system.tokens.filter(revoked=False).exclude(expires__lte=write.now).exists():
        held = f"{system.system} has the role of {system.get_role_display().lower()}"
        raise Refusal("other_role", f"{held}. Give that role, use another name, or revoke its tokens first.")
