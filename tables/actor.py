"""Who is acting, on which device, with whose second signature and under which key."""

from dataclasses import dataclass
from uuid import UUID

from django.db import models


class Role(models.TextChoices):
    DEALER = "dealer"
    PIT_BOSS = "pit_boss", "Pit boss"
    CASHIER = "cashier"
    SECURITY = "security"
    OBSERVER = "observer"
    AUDITOR = "auditor"
    ADMIN = "admin", "Administrator"


@dataclass(frozen=True, slots=True)
class Key:
    """Digests of an Idempotency-Key and of the request that it came with."""

    digest: UUID
    request: int


@dataclass(frozen=True, slots=True)
class Signer:
    """A second person who has proved who they are: by PIN, or by granting `approval` at their own screen.

    One who keyed a PIN may name the `summary` that they read, and then signs for nothing else.
    """

    id: int
    role: str
    approval: int | None = None
    summary: str | None = None
    note: str = ""  # what they wrote as they granted it


@dataclass(frozen=True, slots=True)
class Ask:
    """An act to hold for a second person's answer, should it need one: its route and its arguments as JSON."""

    act: str
    arguments: str


@dataclass(frozen=True, slots=True)
class Actor:
    id: int | None
    role: str
    device: int | None = None
    table: int | None = None  # the table that the device is paired to
    second: Signer | None = None
    ask: Ask | None = None
    key: Key | None = None
    previews: bool = False  # wants to read what a second person would sign, so the lack of one is not recorded
    service: bool = False  # another system, by its service token, and so no person


SYSTEM = Actor(id=None, role="system")
"""Jobs and the command line. Whoever can run those holds the database already, so no role stops them."""
