"""Who signed a slip or a count, and in which role. Their roles may have changed since."""

from django.db.models import Q

from tables.actor import Role
from tables.journal import encoding
from tables.models import Assignment, Figure, Period, Slip
from tables.selectors.counts import first_count


def slip_signers(slip: Slip) -> dict[int, str]:
    signatures = [
        (slip.requested_by_id, Role.PIT_BOSS),
        (slip.issued_by_id, Role.CASHIER),
        (slip.carrier_id, Role.SECURITY),
        (slip.dealer_id, Role.DEALER),
        (slip.pit_boss_id, Role.PIT_BOSS),
    ]
    return {person: role for person, role in signatures if person}


def count_signers(period: Period, count: Figure) -> dict[int, str]:
    """Of a period's opener, closer or box, as it was first counted."""
    body = first_count(period, count)
    if not body:
        return {}
    if count == Figure.COUNTED:
        return {person: Role.CASHIER for person in (body.by, body.approver) if person}
    return table_signers(body)


def table_signers(body: encoding.Body) -> dict[int, str]:
    """Of a record that only a table's dealer and pit bosses sign."""
    signers = [person for person in (body.by, body.approver) if person]
    at_the_time = Q(started_at__lte=body.at) & (Q(ended_at=None) | Q(ended_at__gte=body.at))
    dealing = set(Assignment.objects.filter(at_the_time, table=body.stream).values_list("dealer", flat=True))
    return {person: Role.DEALER if person in dealing else Role.PIT_BOSS for person in signers}
