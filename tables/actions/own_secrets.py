"""People changing their own PIN or password."""

from tables import tries
from tables.actor import Actor, Role
from tables.errors import Denied
from tables.facts.house import StaffSaved
from tables.journal.transaction import writing
from tables.journal.writer import Writer
from tables.models import Staff
from tables.permissions import allowed, require_person
from tables.procedures import grounds
from tables.procedures.proofs import Door, Secret, prove, require_still_proved


@allowed(*Role)
def change_pin(*, by: Actor, old_pin: str, pin: str) -> Staff:
    """Change one's own PIN. It ends one's sign-ins at tablets, this one too."""
    hashed = grounds.hash_pin(pin)
    proved = _prove_old(by, Secret.PIN, old_pin)
    with writing(None, by=by) as write:
        person = require_still_proved(write, proved, Secret.PIN)
        grounds.replace_pin(write, person, hashed)
        _save(write, person, Secret.PIN)
    return person


@allowed(*Role)
def change_password(*, by: Actor, old_password: str, password: str) -> Staff:
    """Change one's own password. It ends one's other browser sessions."""
    hashed = grounds.hash_password(password)
    proved = _prove_old(by, Secret.PASSWORD, old_password)
    with writing(None, by=by) as write:
        person = require_still_proved(write, proved, Secret.PASSWORD)
        grounds.replace_password(write, person, hashed, keep_tokens=True)
        _save(write, person, Secret.PASSWORD)
    return person


def _prove_old(by: Actor, secret: Secret, typed: str) -> Staff:
    require_person(by, f"have a {secret.label}")
    assert by.id
    person = Staff.objects.get(pk=by.id)
    held = person.pin if secret == Secret.PIN else person.has_usable_password()
    if not held:
        raise Denied(f"wrong_{secret}", f"You have no {secret.label} yet. An administrator sets the first.")
    with tries.counted(f"changes by {by.id}"):
        return prove(person, secret, typed, by=by, door=Door.CHANGE)


def _save(write: Writer, person: Staff, secret: Secret) -> None:
    person.save()
    write(StaffSaved(staff=person.pk, role=person.role, active=person.is_active, changed=[secret.value]))
