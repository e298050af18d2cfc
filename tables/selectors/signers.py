"""Who signed a slip or a count, and in which role. Their roles may have changed since."""

from django.db.models import Q

from tables.actor import Role
from tables.journal import encoding
from tables.models import Assignment, Figure, Period, Record, Slip, record_id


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
    body = _first_count(period, count)
    if not body:
        return {}
    signers = [person for person in (body.stamp.by, body.stamp.approver) if person]
    if count == Figure.COUNTED:
        return dict.fromkeys(signers, Role.CASHIER)
    at_the_time = Q(started_at__lte=body.at) & (Q(ended_at=None) | Q(ended_at__gte=body.at))
    dealing = set(Assignment.objects.filter(at_the_time, table=period.table_id).values_list("dealer", flat=True))
    return {person: Role.DEALER if person in dealing else Role.PIT_BOSS for person in signers}


def _first_count(period: Period, count: Figure) -> encoding.Body | None:
    if period.imported:
        return None
    kind = {Figure.OPENER: "period_opened", Figure.CLOSER: "period_closed", Figure.COUNTED: "drop_counted"}[count]
    opened = period.id - record_id(period.table_id, 0)
    records = Record.objects.filter(stream=period.table_id, seq__gte=opened, kind=kind).order_by("seq")
    bodies = (encoding.decode(bytes(raw)) for raw in records.values_list("body", flat=True))
    return next((body for body in bodies if body.facts["number"] == period.number), None)
