"""Printing slips. The answer says whether what is about to be printed is the original or a copy."""

from payouts import Invalid, Refusal
from tables.actor import Actor, Role
from tables.errors import Missing
from tables.facts.printings import SlipPrinted
from tables.journal.transaction import writing
from tables.journal.writer import Writer
from tables.models import BuyIn, Printing, Slip
from tables.permissions import allowed
from tables.preconditions import require_period
from tables.procedures.slips import find_slip

COUNTS = (Printing.Paper.OPENER, Printing.Paper.CLOSER)
SEE_COUNTS = (Role.PIT_BOSS, Role.AUDITOR)
"""Dealers and cashiers count blind, so they print nothing that tells what a tray or a box holds."""


@allowed(Role.CASHIER, Role.PIT_BOSS, Role.AUDITOR)
def print_slip(code: str, number: int, *, by: Actor) -> Printing:
    """Record a printing of a fill or credit slip, once the cage has issued it or it is void."""
    with writing(code, by=by) as write:
        slip = find_slip(write, number)
        if slip.status == Slip.Status.REQUESTED:
            raise Refusal("slip_out_of_order", f"Slip {number} is printed once the cage has issued it.")
        return _print(write, slip.kind, slip.id, str(number))


@allowed(*SEE_COUNTS)
def print_count(code: str, number: int, *, by: Actor, count: str) -> Printing:
    """Record a printing of a period's `opener` or `closer`."""
    if count not in COUNTS:
        raise Invalid("The count is the opener or the closer.")
    with writing(code, by=by) as write:
        period = require_period(write, number)
        if period.imported:
            raise Refusal("day_imported", "That day is from before Pitbook, so its slips are not here.")
        if period.figure(count) is None:
            raise Refusal("table_open", f"Period {number} has no closer yet.")
        return _print(write, count, period.id, str(number))


@allowed(*SEE_COUNTS)
def print_marker(code: str, marker: int, *, by: Actor) -> Printing:
    """Record a printing of a marker, at the table that issued it."""
    with writing(code, by=by) as write:
        buy_in = write.own(BuyIn, marker)
        if not buy_in.marker:
            raise Missing(f"marker {marker}")
        return _print(write, Printing.Paper.MARKER, marker, buy_in.marker)


def _print(write: Writer, paper: str, subject: int, number: str) -> Printing:
    """An auditor's is always a copy, which leaves the original to those who sign it."""
    earlier = list(Printing.objects.filter(subject=subject, paper=paper))
    copy = write.by.role == Role.AUDITOR or any(not printing.copy for printing in earlier)
    id = write(SlipPrinted(paper=str(paper), subject=subject, number=number, printing=len(earlier) + 1, copy=copy))
    return write.get(Printing, id)
