"""Pairing devices, signing in, and issuing and revoking tokens."""

import secrets
from dataclasses import replace
from datetime import timedelta

from payouts import Refusal
from tables import clock, tries
from tables.actor import SYSTEM, Actor, Role, Signer
from tables.browsers import Browser
from tables.digests import digest, fingerprint
from tables.errors import Denied, Missing
from tables.facts import house
from tables.journal.transaction import writing
from tables.journal.writer import Writer
from tables.models import Device, Staff, Table, Token
from tables.permissions import AT_THE_TABLE, SIGN, allowed, require_person, require_standing
from tables.procedures.proofs import Door, Secret, prove, require_still_proved
from tables.procedures.tokens import new_token
from tables.selectors.devices import device_waiting_for
from tables.validation import changed

CODE_LIFE = timedelta(minutes=15)
SIGN_IN_LIFE = timedelta(hours=12)
CODE_LETTERS = "ABCDEFGHJKMNPQRSTVWXYZ23456789"  # none that look alike


@allowed(Role.ADMIN)
def add_device(*, by: Actor, table: Table, name: str, kind: str = Device.Kind.TABLET) -> tuple[Device, str]:
    """Add a tablet or reader for one table, and give the code that pairs it. It works once, for 15 minutes."""
    require_person(by, "add a device")
    code = "".join(secrets.choice(CODE_LETTERS) for _ in range(10))
    with writing(None, by=by) as write:
        blank = Device(table=table, code=digest(code), code_expires=write.now + CODE_LIFE)
        device = changed(blank, {"name": name, "kind": kind}, ("name", "kind"))
        device.save()
        write(house.DeviceAdded(device=device.pk, table=table.id, use=device.kind))
    return device, f"{code[:5]}-{code[5:]}"


def pair_device(*, by: Actor, pairing_code: str) -> tuple[Device, str]:
    """Exchange a pairing code for the device's secret."""
    with writing(None, by=by) as write:
        device = device_waiting_for(pairing_code)
        if not device:
            raise Denied("wrong_code", "That code is wrong, used or too old. Ask an administrator for a new one.")
        secret = f"pbd_{secrets.token_urlsafe(32)}"
        device.code = ""
        device.secret = digest(secret)
        device.save()
        write(
            house.DevicePairedWithPrint(device=device.pk, table=device.table_id, fingerprint=fingerprint(device.secret))
        )
    return device, secret


@allowed(Role.ADMIN, Role.PIT_BOSS)
def revoke_device(device: int, *, by: Actor) -> None:
    """Shut out a device, and everyone who signed in at it."""
    with writing(None, by=by) as write:
        write.get(Device, device).revoked = True
        write(house.DeviceRevoked(device=device))


@allowed(Role.ADMIN)
def issue_token(*, by: Actor, staff: Staff) -> tuple[Token, str]:
    """Make an API token for a member of staff. It is shown once."""
    require_person(by, "issue a token")
    if staff.system:
        raise Missing(f"member of staff {staff.pk}")
    with writing(None, by=by) as write:
        require_standing(by)
        if not write.load(Staff, staff.pk).is_active:
            raise Refusal("not_active", "That member of staff is not active.")
        token, secret = new_token(staff)
        write(house.TokenIssuedWithPrint(token=token.pk, staff=staff.pk, fingerprint=fingerprint(token.digest)))
    return token, secret


@allowed(*Role)
def revoke_token(token: int, *, by: Actor) -> None:
    """Revoke a token: one's own, which signs out of a tablet, or as an administrator anyone's."""
    with writing(None, by=by) as write:
        row = write.get(Token, token)
        if row.staff_id != by.id and by.role != Role.ADMIN and by is not SYSTEM:
            raise Denied("not_yours", "Only an administrator revokes someone else's token.")
        row.revoked = True
        write(house.TokenRevoked(token=token, staff=row.staff_id))


def sign_in_at_tablet(*, by: Actor, badge: str, pin: str) -> tuple[Token, str]:
    """Sign in at a paired tablet with badge and PIN, for a token that works at that tablet's table."""
    staff = prove(Staff.with_badge(badge), Secret.PIN, pin, by=by, door=Door.TABLET, place=str(by.device))
    if staff.role not in AT_THE_TABLE:
        raise Denied("wrong_role", "A table's tablet is for dealers and pit bosses. Sign in at your own screen.")
    with writing(None, by=replace(by, id=staff.pk, role=staff.role)) as write:
        return _sign_in_with_token(write, require_still_proved(write, staff, Secret.PIN), by.device, using="pin")


def sign_in(*, username: str, password: str, browser: Browser | None = None) -> Staff:
    """Check a password, and record the outcome. Strangers' tries do not count against a browser that knows them."""
    named = Staff.people.filter(username=username).first()
    if named and browser and browser.knows(named):
        staff = prove(named, Secret.PASSWORD, password, by=SYSTEM, door=Door.KNOWN_BROWSER, place=browser.id)
    else:
        staff = prove(named, Secret.PASSWORD, password, by=SYSTEM, door=Door.NEW_BROWSER)
    with writing(None, by=staff.actor) as write:
        require_still_proved(write, staff, Secret.PASSWORD)
        write(house.SignedIn(staff=staff.pk, using="password"))
    return staff


@allowed()
def let_in(staff: int, *, by: Actor, device: int | None = None) -> tuple[Token, str] | None:
    """Sign a visitor to the demo in with no secret, on the record. At a tablet, they get a token for it."""
    person = Staff.people.get(pk=staff)
    with writing(None, by=replace(person.actor, device=device)) as write:
        if not write.casino.simulated:
            raise Denied("not_simulated", "At a real casino, everyone signs in with a password or a PIN.")
        if device:
            return _sign_in_with_token(write, person, device, using="demo")
        write(house.SignedIn(staff=staff, using="demo"))
    return None


def prove_pin(*, by: Actor, badge: str, pin: str) -> Signer:
    """Check someone's badge and PIN, as they key them to give a second signature."""
    require_person(by, SIGN)  # so it cannot try PINs either
    with tries.counted(f"signatures for {by.id}"):
        staff = prove(Staff.with_badge(badge), Secret.PIN, pin, by=by, door=Door.SIGNATURE)
    return Signer(staff.pk, staff.role)


def _sign_in_with_token(write: Writer, staff: Staff, device: int | None, *, using: str) -> tuple[Token, str]:
    token, secret = new_token(staff, device=device, expires=clock.now() + SIGN_IN_LIFE if device else None)
    write(house.SignedInWithPrint(staff=staff.pk, using=using, token=token.pk, fingerprint=fingerprint(token.digest)))
    return token, secret
