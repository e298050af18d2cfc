"""Finding a slip for someone to act on."""

from payouts import Refusal
from tables.errors import Missing
from tables.journal.writer import Writer
from tables.models import Slip
from tables.preconditions import require_one_role
from tables.selectors.signers import slip_signers


def find_slip(write: Writer, number: int) -> Slip:
    id = write.table.slips.filter(number=number).values_list("id", flat=True).first()
    if id is None:
        raise Missing(f"slip {number} for {write.table.code}")
    return write.get(Slip, id)


def require_slip(write: Writer, number: int, *statuses: str) -> Slip:
    """A slip that is in one of these states, for people who have had no other role on it."""
    slip = find_slip(write, number)
    if slip.status not in statuses:
        raise Refusal("slip_out_of_order", f"Slip {number} is {slip.status}, and must be {' or '.join(statuses)}.")
    require_one_role(write, f"slip {number}", slip_signers(slip))
    return slip
