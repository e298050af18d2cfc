"""Fills and credits: requested in the pit, issued at the cage, carried by security, signed for at the table."""

from collections.abc import Mapping
from dataclasses import replace

from django.db.models import Max

from payouts import Refusal, money
from tables.actor import Actor, Role
from tables.errors import Denied
from tables.facts.slips import SlipCarried, SlipIssued, SlipRequested, SlipSigned, SlipVoided
from tables.journal.transaction import writing
from tables.models import Slip
from tables.permissions import AT_THE_TABLE, SIGN, allowed, require_person
from tables.preconditions import count_chips, require_open, require_reason
from tables.procedures.slips import require_slip
from tables.selectors.periods import PENDING


@allowed(Role.PIT_BOSS)
def request_fill(code: str, *, by: Actor, chips: Mapping[int, int]) -> Slip:
    """Ask the cage for chips."""
    return _request(code, by, Slip.Kind.FILL, chips)


@allowed(Role.PIT_BOSS)
def request_credit(code: str, *, by: Actor, chips: Mapping[int, int]) -> Slip:
    """Ask to return chips to the cage."""
    return _request(code, by, Slip.Kind.CREDIT, chips)


@allowed(Role.CASHIER)
def issue_slip(code: str, number: int, *, by: Actor) -> Slip:
    """Issue a requested slip at the cage."""
    require_person(by, SIGN)
    with writing(code, by=by) as write:
        slip = require_slip(write, number, Slip.Status.REQUESTED)
        write(SlipIssued(slip=slip.id, number=number))
    return slip


@allowed(Role.SECURITY, Role.CASHIER, *AT_THE_TABLE)
def carry_slip(code: str, number: int, *, by: Actor) -> Slip:
    """Sign as an issued slip's carrier that its chips match it: as security, or by their PIN at another's screen."""
    with writing(code, by=replace(by, ask=None)) as write:  # the carrier stands by the chips, so nobody is asked
        slip = require_slip(write, number, Slip.Status.ISSUED)
        if slip.carrier_id:
            raise Refusal("signed_already", f"Security has signed slip {number} already.")
        what = f"The chips match slip {number}, a {slip.kind} of {money.shown(slip.amount)} for {write.table.code}."
        carrier = by.id if by.role == Role.SECURITY else write.require_signature(what, [Role.SECURITY]).id
        assert carrier
        write(SlipCarried(slip=slip.id, number=number, carrier=carrier))
    return slip


@allowed(*AT_THE_TABLE)
def sign_slip(code: str, number: int, *, by: Actor) -> Slip:
    """Sign for an issued slip at the table. The chips count once its dealer and a pit boss both have."""
    require_person(by, SIGN)
    with writing(code, by=by) as write:
        period = require_open(write)
        slip = require_slip(write, number, Slip.Status.ISSUED)
        if write.casino.carrier_signs and not slip.carrier_id:
            raise Refusal("carrier_needed", f"Security signs slip {number} first, as its carrier.")
        signed = {Role.DEALER.value: slip.dealer_id, Role.PIT_BOSS.value: slip.pit_boss_id}
        signing = {by.role: by.id}
        if by.second:
            other = write.require_signature("", [role for role in signed if role != by.role])
            signing[other.role] = other.id
        if signing.get(Role.DEALER, write.table.dealer_id) != write.table.dealer_id:
            raise Denied("wrong_signer", f"The dealer who signs must be the one at {write.table.code}.")
        new = {role: id for role, id in signing.items() if role in signed and not signed[role]}
        if not new or {slip.issued_by_id, *signed.values()} & set(new.values()):
            raise Refusal("signed_already", f"No one signs twice. Slip {number} waits for someone else.")
        complete = all({**signed, **new}.values())
        write(SlipSigned(slip=slip.id, number=number, period=period.id if complete else None, **new))
    return slip


@allowed(Role.PIT_BOSS, Role.CASHIER)
def void_slip(code: str, number: int, *, by: Actor, reason: str) -> Slip:
    """Void a spoiled slip, with a second pit boss or cashier. It keeps its number."""
    reason = require_reason(reason)
    with writing(code, by=by) as write:
        slip = require_slip(write, number, *Slip.PENDING)
        what = f"Void slip {number}, a {slip.kind} of {money.text(slip.amount)}: {reason}"
        write.require_signature(what, [Role.PIT_BOSS, Role.CASHIER])
        write(SlipVoided(slip=slip.id, number=number, reason=reason))
    return slip


def _request(code: str, by: Actor, kind: str, chips: Mapping[int, int]) -> Slip:
    with writing(code, by=by) as write:
        period = require_open(write)
        counted, amount = count_chips(write, chips, least=1)
        if kind == Slip.Kind.CREDIT and not period.incomplete:
            leaving = write.table.slips.filter(PENDING, kind=kind).values_list("amount", flat=True)
            if amount + sum(leaving) > period.tray:
                check = "Check the chips and any credit under way. If they are right, count the tray and roll over."
                raise Refusal("credit_too_large", f"The tray should not hold {money.text(amount)} to spare. {check}")
        write.lock_house()
        number = (Slip.objects.aggregate(last=Max("number"))["last"] or 0) + 1
        id = write(SlipRequested(number=number, direction=str(kind), chips=counted, amount=amount))
    return write.get(Slip, id)
