"""Keeping the lists of staff and players."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db.models import Model

from payouts import Refusal
from tables import names
from tables.actor import Actor, Role
from tables.errors import Missing
from tables.facts.house import DealerLicensed, PersonErased, PlayerSaved, StaffSaved
from tables.journal.transaction import writing
from tables.journal.writer import Writer
from tables.models import Dealer, Player, Staff
from tables.models.people import leaver_mark
from tables.models.players import MOST_OTHER_NAMES
from tables.permissions import allowed, require_person, require_standing
from tables.players import matching, register
from tables.preconditions import require_as_seen, require_dealer_role
from tables.procedures import grounds
from tables.selectors import players
from tables.validation import changed

STAFF_DETAILS = ("username", "name", "role", "badge", "is_active")
PLAYER_DETAILS = register.DETAILS
ERASED: dict[str, Any] = {"card": "", "born": None, "other_names": [], "description": "", "search": ""}


@allowed(Role.ADMIN)
def save_staff(staff: int | None = None, *, by: Actor, password: str = "", pin: str = "", **details: Any) -> Staff:
    """Add a member of staff, or change one.

    A new PIN ends their sign-ins at tablets, and a new password their browser sessions and API tokens. Each ends its
    own lock-outs. A new role or leaving ends all their access, and takes them off their table.
    """
    if password or pin:
        require_person(by, "set a password or a PIN")
    secrets = {}
    if password:
        secrets["password"] = grounds.hash_password(password)
    if pin:
        secrets["pin"] = grounds.hash_pin(pin)
    with grounds.changing_staff(staff, by=by) as write:
        require_standing(by)
        old = _person(write, staff) if staff else Staff(password=make_password(None))
        person = changed(old, details, STAFF_DETAILS)
        _require_no_gift_of_access(by, old, person)
        if person.badge != old.badge:
            person.badge_key = names.number_key(person.badge)
        person.save()
        if password:
            grounds.replace_password(write, person, secrets["password"], keep_tokens=False)
        if pin:
            grounds.replace_pin(write, person, secrets["pin"])
        if staff and (person.role, person.is_active) != (old.role, old.is_active):
            _require_another_administrator(old)
            grounds.end_role(write, person)
        person.save()
        fields = [*_differing(old, person, STAFF_DETAILS), *secrets] if staff else []
        write(StaffSaved(staff=person.pk, role=person.role, active=person.is_active, changed=fields))
    return person


@allowed(Role.ADMIN)
def license_dealer(staff: int, *, by: Actor, expires: date, games: list[str], licence: str = "") -> Dealer:
    """Record a dealer's licence, and the games that they may deal."""
    with writing(None, by=by) as write:
        person = _person(write, staff)
        require_dealer_role(person)
        old = Dealer.objects.filter(pk=staff).first() or Dealer(staff=person)
        details = {"expires": expires, "games": games, "licence": licence}
        dealer = changed(old, details, tuple(details))
        dealer.save()
        write(DealerLicensed(staff=staff, expires=dealer.expires, games=games))
    return dealer


@allowed(Role.PIT_BOSS, Role.ADMIN)
def save_player(
    player: int | None = None, *, by: Actor, seen: Mapping[str, str] | None = None, **details: Any
) -> Player:
    """Add a known player, or change the details that are given. An empty `bar` lifts one, with no reason on record."""
    with writing(None, by=by) as write:
        old = players.person(player) if player else Player()
        other_names = "\n".join(old.other_names)
        require_as_seen(
            seen, "this player", name=old.name, card=old.card, bar=old.bar, born=old.born, other_names=other_names
        )
        person = register.checked(old, details)
        if not player:
            return _add_player(write, person)
        if old.bar and not person.bar:
            register.note_lifting(write, old, "no reason was given")
        if person.bar and not old.bar:
            person.bar_until = None
        if person.bar and old.name != old.description and not names.same_name(old.name, person.name):
            person.other_names = [*person.other_names, old.name][-MOST_OTHER_NAMES:]  # it is still a listed name
        with register.keeping_matches([old.pk]):
            register.store(person)
        write(PlayerSaved(player=person.pk, bar=person.bar, changed=_differing(old, person, PLAYER_DETAILS)))
        register.set_bar(write, person, person.bar)
        register.warn_of_seated(write, [person.pk])
    return person


@allowed(Role.ADMIN)
def erase_staff(staff: int, *, by: Actor) -> None:
    """Erase a former member of staff's name and credentials. Records keep their number."""
    with writing(None, by=by) as write:
        leaver = _person(write, staff)
        if leaver.is_active:
            raise Refusal("still_active", "Make them inactive first.")
        Staff.objects.filter(pk=staff, erased_as="").update(erased_as=leaver_mark(leaver.badge, leaver.name))
        label = f"erased:{staff}"  # no real user name has a colon
        Staff.objects.filter(pk=staff).update(
            username=label,
            badge=label,
            badge_key="",
            name=f"Erased staff {staff}",
            password=make_password(None),
            pin="",
        )
        Dealer.objects.filter(pk=staff).update(licence="")
        write(PersonErased(staff=staff))


@allowed(Role.ADMIN)
def erase_player(player: int, *, by: Actor) -> None:
    """Erase a person's names, birth date and card, from each of their records. The journal keeps their number."""
    with writing(None, by=by) as write:
        person = players.person(player)
        if person.bar:
            raise Refusal("barred", "Without their name the bar could not be kept. Lift it first.")
        with register.keeping_matches([person.pk]):
            for record in person.records():
                Player.objects.filter(pk=record.pk).update(name=f"Erased player {record.pk}", **ERASED)
                write(PersonErased(player=record.pk))
            person.aliases.all().delete()
            matching.refresh([person.pk])


def _add_player(write: Writer, person: Player) -> Player:
    """A newcomer has no seat, match or other record to keep level. But someone who is seated may be a barred one."""
    register.store_new([person])
    write(PlayerSaved(player=person.pk, bar=person.bar))
    if person.bar:
        register.warn_of_seated(write, [person.pk])
    return person


def _person(write: Writer, staff: int) -> Staff:
    person = write.load(Staff, staff)
    if person.system:
        raise Missing(f"member of staff {staff}")
    return person


def _require_no_gift_of_access(by: Actor, old: Staff, new: Staff) -> None:
    """A system may keep the list of staff: those whom it adds cannot sign in until a person gives them a secret."""
    if Role.ADMIN in (old.role, new.role):
        require_person(by, "add or change an administrator")
    if old.pk and new.role != old.role:
        require_person(by, "change someone's role")
    if old.pk and new.is_active and not old.is_active:
        require_person(by, "bring a leaver back")


def _require_another_administrator(person: Staff) -> None:
    others = Staff.people.filter(role=Role.ADMIN, is_active=True).exclude(pk=person.pk)
    if person.is_staff and not others.exists():
        raise Refusal("last_administrator", "The casino needs an administrator. Add another first.")


def _differing(old: Model, new: Model, fields: tuple[str, ...]) -> list[str]:
    return [name for name in fields if getattr(old, name) != getattr(new, name)]
