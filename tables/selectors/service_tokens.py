"""Other systems, and the tokens that they hold."""

from datetime import datetime
from typing import Literal

from django.db.models import QuerySet
from django.utils.text import slugify
from msgspec import Struct

from tables import clock
from tables.actor import Actor
from tables.models import Staff, Token
from tables.selectors.paging import Page, cut

State = Literal["valid", "expired", "revoked"]
MARK = " (system)"
"""It follows a system's name wherever a person's would stand."""


class ServiceToken(Struct, frozen=True):
    """`staff` is the id under which records name the system. `used_at` may be up to a minute behind."""

    id: int
    system: str
    staff: int
    role: str
    state: State
    issued_at: datetime
    until: datetime | None
    used_at: datetime | None


def plain_name(typed: str) -> str:
    """It may have been copied from a list, mark and all."""
    return " ".join(typed.split()).removesuffix(MARK)


def username_of(system: str) -> str:
    """Names that differ only in case or punctuation are one system's. No person's user name has a colon."""
    return f"system:{slugify(system, allow_unicode=True)}"[:60]


def system_named(name: str) -> Staff | None:
    return Staff.objects.filter(username=username_of(plain_name(name))).first()


def state_of(token: Token) -> State:
    if token.revoked or (token.device and token.device.revoked):
        return "revoked"
    return "expired" if token.expires and token.expires <= clock.now() else "valid"


def held_by_systems() -> QuerySet[Token]:
    return Token.objects.exclude(role="").select_related("staff").order_by("pk")


def service_token(token: Token) -> ServiceToken:
    return ServiceToken(
        id=token.pk,
        system=token.staff.system,
        staff=token.staff_id,
        role=token.role,
        state=state_of(token),
        issued_at=token.issued_at,
        until=token.expires,
        used_at=token.used_at,
    )


def service_tokens(*, by: Actor, page: Page | None = None) -> list[ServiceToken]:
    """Every token that a system holds or has held, oldest first."""
    return [service_token(token) for token in cut(held_by_systems(), page, "id")]
