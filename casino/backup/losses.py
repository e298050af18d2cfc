"""Names the sealed records that an older database lacks, and declares them lost."""

from collections.abc import Mapping

from audit.evidence import journal_rows, seals
from audit.evidence.signed import Loss, Seal
from casino.commands import CommandError
from tables.actor import SYSTEM, Actor, Role
from tables.models import Staff

MOST_NAMED = 5


def describe(lost: Mapping[int, Loss], codes: Mapping[int, str] | None = None) -> str:
    """`codes` name the tables, where the database cannot."""
    parts = []
    for stream, loss in sorted(lost.items())[:MOST_NAMED]:
        name = journal_rows.name(stream) if codes is None else journal_rows.label(stream, codes.get(stream))
        parts.append(f"{loss.kept + 1} to {loss.sealed} of {name}")
    named = ", ".join(parts)
    if len(lost) > MOST_NAMED:
        named += f" and those of {len(lost) - MOST_NAMED} more"
    count = sum(loss.sealed - loss.kept for loss in lost.values())
    return f"it lacks sealed records {named}, {count:,} in all"


def declare(reason: str, user: str | None) -> Seal:
    return seals.declare_loss(reason, declarer(user))


def declarer(user: str | None) -> Actor:
    if user is None:
        return SYSTEM
    staff = Staff.people.filter(username=user, is_active=True, role__in=[Role.ADMIN, Role.AUDITOR])
    found = staff.values_list("pk", "role").first()
    if not found:
        raise CommandError(f"No administrator or auditor has the user name {user!r}.")
    return Actor(*found)
