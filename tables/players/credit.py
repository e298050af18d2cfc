"""Holding what a person owes in the pit to their credit limit."""

from dataclasses import dataclass

from payouts import Invalid, Refusal, money
from tables.actor import Role
from tables.facts.oversight import ExceptionNoted
from tables.journal.writer import Writer
from tables.models import Player
from tables.selectors.markers import credit_of


@dataclass(frozen=True)
class Excess:
    """An act takes what a person owes over their limit."""

    player: int
    owed: int
    limit: int
    enforced: bool


def require_known(person: Player | None) -> Player:
    if not person or person.guest_on:
        raise Invalid("A marker is a known player's. Say whose it is, or have a pit boss give the guest a card.")
    return person


def judge_credit(write: Writer, person: Player, more: int, *, released: bool = False) -> Excess | None:
    """Before a person owes `more`: by how much that is too much. Only a pit boss may then go on, with a second.

    An act that was `released` without credit limits is held to them only if the casino says so.
    """
    write.lock_house()
    credit = credit_of(person)
    strict = write.casino.limit_credit
    limit = credit.limit or 0
    owed = credit.owed + more
    if more <= 0 or owed <= limit or (credit.limit is None and not strict):
        return None
    excess = Excess(person.pk, owed, limit, enforced=strict or not released)
    if excess.enforced and write.by.role == Role.DEALER:
        advice = "A pit boss does it from their own screen, with a second pit boss."
        raise Refusal("over_credit_limit", f"That is more credit than the player has. {advice}")
    return excess


def with_warning(what: str, excess: Excess | None) -> str:
    """What is to be signed, and any limit that it passes."""
    if not excess:
        return what
    owes = f"They would owe {money.shown(excess.owed)}"
    return f"{what.removesuffix('.')}. {owes}, which is over their credit limit of {money.shown(excess.limit)}."


def note_excess(write: Writer, excess: Excess | None, number: str) -> None:
    if excess:
        owes = f"player {excess.player} owes {money.shown(excess.owed)}"
        text = f"With marker {number}, {owes}, which is over their credit limit of {money.shown(excess.limit)}."
        write.also(
            ExceptionNoted(topic="over_credit_limit", text=text, day=write.day, amount=excess.owed - excess.limit)
        )
