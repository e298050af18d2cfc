"""What many actions require of their actor, their arguments and their table."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import OperationalError, connection
from django.db.models import Model

from payouts import Invalid, Refusal, money
from tables.actor import SYSTEM, Actor, Role
from tables.errors import Denied
from tables.facts.base import Chips
from tables.journal.writer import Writer
from tables.models import ClosedDay, Period, Shoe

P = ParamSpec("P")
R = TypeVar("R")
M = TypeVar("M", bound=Model)

AT_THE_TABLE = (Role.DEALER, Role.PIT_BOSS)
MOST_CHIPS = 100_000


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


def require_open(write: Writer) -> Period:
    if not (period := write.period):
        raise Refusal("table_closed", f"{write.table.code} is closed. Open it first.")
    return period


def require_between_rounds(write: Writer) -> None:
    if (round := write.round) and round.is_open:
        raise Refusal("round_open", f"Round {round.number} is still in play. Finish it, or have it voided.")


def require_shoe(write: Writer) -> Shoe:
    require_open(write)
    if not (shoe := write.shoe):
        raise Refusal("no_shoe", "There is no shoe on the table. Start one.")
    return shoe


def is_closed(write: Writer, day: date) -> bool:
    """Whether a gaming day is closed. It cannot close until this write is over."""
    write.lock_house()
    return ClosedDay.objects.filter(day=day).exists()


def require_amount(name: str, amount: int, *, least: int = 1) -> int:
    if type(amount) is not int:
        raise Invalid(f"The {name} must be a whole number of hundredths.")
    if not least <= amount <= money.MOST:
        raise Invalid(
            f"The {name} is {money.text(amount)}. It must be from {money.text(least)} to {money.text(money.MOST)}."
        )
    return amount


def require_reason(reason: str) -> str:
    if not reason.strip():
        raise Invalid("Give a reason. It goes on the record.")
    return reason.strip()


def count_chips(write: Writer, chips: Mapping[int, int], *, least: int = 0) -> tuple[Chips, int]:
    """A count by denomination, as a record holds it, and its worth."""
    for chip, count in chips.items():
        if chip not in write.casino.chips:
            ours = ", ".join(map(money.text, write.casino.chips))
            raise Invalid(f"There is no {money.text(chip)} chip. The chips are {ours}.")
        if type(count) is not int or not 0 <= count <= MOST_CHIPS:
            raise Invalid(f"The count of {money.text(chip)} chips must be from 0 to {MOST_CHIPS:,}, not {count}.")
    worth = require_amount("chips' worth", sum(chip * count for chip, count in chips.items()), least=least)
    return {money.text(chip): count for chip, count in chips.items() if count}, worth


def changed(row: M, changes: Mapping[str, Any], fields: tuple[str, ...]) -> M:
    """A copy of a row with changes to some of `fields`, checked by the model's own validators."""
    if unknown := changes.keys() - set(fields):
        raise Invalid(f"{', '.join(sorted(unknown))} cannot be set here.")
    copy = type(row)(**{field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields})
    copy._state.adding = row._state.adding
    for name, value in changes.items():
        setattr(copy, name, value)
    others = [field.name for field in row._meta.fields if field.name not in fields]
    try:
        with _failures_raised():
            copy.clean_fields(exclude=others)
            copy.full_clean(exclude=others)
    except ValidationError as error:
        name, messages = next(iter(error.message_dict.items()))
        raise Invalid(messages[0] if name == NON_FIELD_ERRORS else f"{name}: {messages[0]}") from None
    return copy


@contextmanager
def _failures_raised() -> Iterator[None]:
    """Django's check of a constraint swallows a failure of the database, and may then blame a good value."""
    failures = []

    def watch(execute: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return execute(*arguments)
        except OperationalError as error:
            failures.append(error)
            raise

    try:
        with connection.execute_wrapper(watch):
            yield
    finally:
        if failures:
            raise failures[0]
