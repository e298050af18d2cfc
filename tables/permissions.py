"""Who may do what, and at which table."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import ParamSpec, TypeVar

from tables.actor import SYSTEM, Actor, Role, Signer
from tables.errors import Denied
from tables.models import Staff, Table

P = ParamSpec("P")
R = TypeVar("R")

SIGN = "give one of two signatures"
AT_THE_TABLE = (Role.DEALER, Role.PIT_BOSS)
OVERSEEING = (Role.PIT_BOSS, Role.OBSERVER, Role.AUDITOR)
"""Those who read the whole floor."""
SEE_REPORTS = (*OVERSEEING, Role.CASHIER, Role.ADMIN)
"""Each of these may read some report. Which one is for `audit` to say."""


def allowed(*roles: str) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Open an action to these roles. Its route reads them from here."""

    def guard(action: Callable[P, R]) -> Callable[P, R]:
        @wraps(action)
        def guarded(*args: P.args, **kwargs: P.kwargs) -> R:
            by = kwargs["by"]
            assert isinstance(by, Actor)
            require_role(by, roles)
            return action(*args, **kwargs)

        vars(guarded)["roles"] = roles
        return guarded

    return guard


def require_role(by: Actor, roles: tuple[str, ...]) -> None:
    if by.role not in roles and by is not SYSTEM:
        who = " or ".join(getattr(role, "label", role).lower() for role in roles) or "job"
        raise Denied("wrong_role", f"This needs the role of {who}.")


def require_person(by: Actor, to: str) -> None:
    """For what no role lets a system do: signing, and giving access."""
    if by.service:
        raise Denied("person_needed", f"A system cannot {to}. A person must do it.")


def require_standing(by: Actor) -> None:
    """For an act that outlasts its request, in the house's turn: the caller's role may have ended while it waited."""
    if by.id and not Staff.objects.filter(pk=by.id, role=by.role, is_active=True).exists():
        raise Denied("wrong_role", "You no longer have that role.")


def require_at(table: Table, by: Actor, *, arriving: bool = False) -> None:
    """A device works at its own table, and so does a dealer."""
    if by.table not in (None, table.id):
        raise Denied("other_table", f"This device is paired to another table, not to {table.code}.")
    if by.role == Role.DEALER and table.dealer_id != by.id and not arriving:
        raise Denied("other_table", f"You are not the dealer at {table.code}. Take the table first.")


def require_signer(by: Actor, signer: Signer, roles: Sequence[str]) -> None:
    require_person(by, SIGN)
    if signer.id == by.id:
        raise Denied("own_approval", "Nobody approves their own act. Ask someone else.")
    if signer.role not in roles:
        names = " or ".join(Role(role).label.lower() for role in roles)
        article = "" if roles[0] == Role.SECURITY else "a "
        raise Denied("wrong_signer", f"This needs the signature of {article}{names}.")
