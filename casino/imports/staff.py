"""Imports staff."""

import re
from functools import partial
from itertools import count
from typing import Any

from casino.imports import cells
from casino.imports.batch import Batch, Differs, Kind
from casino.imports.games import game
from casino.imports.headings import Column, Local
from casino.imports.names import name_columns, without_parts
from casino.imports.rows import Place
from payouts import Invalid
from tables.actions.people import STAFF_DETAILS, license_dealer, save_staff
from tables.actor import Actor, Role
from tables.models import Dealer, Staff
from tables.models.people import leaver_mark
from tables.names import number_key, same_name
from tables.preconditions import require_dealer_role
from tables.validation import changed

LICENCE: tuple[str, ...] = ("licence", "expires", "games")

role = cells.one_of(
    {word: role.value for role in Role for word in (role.value, str(role.label))},
    "dealer, pit boss, cashier, security, observer, auditor or administrator",
)


def games(cell: object) -> list[str]:
    return sorted({game(name.strip()) for name in re.split("[,;|/]", cells.text(cell)) if name.strip()})


def take(batch: Batch) -> None:
    everyone = Staff.people.select_related("dealer")
    as_printed = {staff.badge: staff for staff in everyone}
    by_number = {number_key(staff.badge): staff for staff in everyone}
    erased = {staff.erased_as for staff in everyone if staff.erased_as}
    taken = {staff.username for staff in everyone}
    taken |= {Staff.normalize_username(row.values.get("username", "")) for row in batch.contents.rows}
    usernames: dict[str, Place] = {}
    for place, written in batch.distinct(lambda values: number_key(values["badge"]), "badge"):
        with batch.at(place):
            values = without_parts(written)
            badge = values["badge"]
            if erased and leaver_mark(badge, values["name"]) in erased:
                batch.pass_over(place, "Left out as erased leavers, whom only Set-up can add again")
            elif staff := as_printed.get(badge) or by_number.get(number_key(badge)):
                _agree(batch, values, staff)
            else:
                username = Staff.normalize_username(values.get("username", "")) or _free_username(badge, taken)
                taken.add(username)
                first = usernames.setdefault(username, place)
                if first != place:
                    raise Invalid(f"username: {first} has it too.")
                _plan_hiring(batch, place, values, username)


def _agree(batch: Batch, values: dict[str, Any], staff: Staff) -> None:
    try:
        batch.agree(f"Badge {staff.badge}", values | {"badge": staff.badge}, _as_columns(staff))
    except Differs as difference:
        if same_name(values["name"], staff.name):
            raise
        advice = f"If the row is someone else, first give {staff.name} another badge in Set-up, under Staff."
        raise Differs(f"{difference.message} {advice}") from None


def _free_username(badge: str, taken: set[str]) -> str:
    """The badge, as far as a user name can be."""
    name = re.sub(r"[^\w.@+-]", "", Staff.normalize_username(badge[:30])) or "staff"
    if name not in taken:
        return name
    return next(f"{name}-{number}" for number in count(2) if f"{name}-{number}" not in taken)


def _plan_hiring(batch: Batch, place: Place, values: dict[str, Any], username: str) -> None:
    licence = {name: values[name] for name in LICENCE if name in values}
    if licence and "expires" not in licence:
        raise Invalid("expires: A licence needs its last day.")
    if batch.by.service and values["role"] == Role.ADMIN:
        raise Invalid("role: A system cannot add an administrator. Have a person add them in Set-up, or omit the row.")
    details = {name: values[name] for name in ("name", "role", "badge")}
    details |= {"username": username, "is_active": values.get("active", True)}
    person = changed(Staff(), details, STAFF_DETAILS)
    if licence:
        require_dealer_role(person)
        changed(Dealer(), licence, tuple(licence))
    batch.writes.append((place, partial(_hire, batch.by, details, licence)))
    batch.added += 1


def _as_columns(staff: Staff) -> dict[str, Any]:
    dealer = getattr(staff, "dealer", Dealer())
    return vars(dealer) | vars(staff) | {"active": staff.is_active, "games": sorted(map(game, dealer.games))}


def _hire(by: Actor, details: dict[str, Any], licence: dict[str, Any]) -> None:
    staff = save_staff(by=by, **details)
    if licence:
        license_dealer(staff.pk, by=by, **{"games": [], **licence})


STAFF = Kind(
    "staff",
    "One row for each person. PINs and passwords are set afterwards, in Set-up.",
    [
        *name_columns("employee name", "staff name"),
        Column("badge", cells.identifier, ("badge number", "badge no", "badge id"), required=True),
        Column("role", role, ("position",), required=True),
        Column("username", cells.identifier, ("user", "login")),
        Column("active", cells.yes_or_no, ("is active",)),
        Column("licence", cells.identifier, ("license", "licence number", "license number")),
        Column("expires", Local.DATE, ("expiry", "licence expires", "license expires", "valid until")),
        Column("games", games, several=True),
    ],
    take,
    personal=True,
)
