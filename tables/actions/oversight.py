"""Calls, alerts, approvals, exceptions and findings."""

from collections.abc import Callable
from dataclasses import replace

from payouts import Refusal
from tables.actor import Actor, Ask, Role, Signer
from tables.errors import Denied, Missing
from tables.facts.oversight import AlertAnswered, AlertRaised, ApprovalAnswered, ExceptionNoted, FindingWritten
from tables.journal.transaction import require_pending, writing
from tables.models import Alert, Approval, FloorException
from tables.permissions import SIGN, allowed, require_at, require_person
from tables.preconditions import require_reason
from tables.selectors.scope import code_of


@allowed(Role.DEALER)
def call_pit_boss(code: str, *, by: Actor, reason: str = "") -> Alert:
    """Call a pit boss to the table."""
    with writing(code, by=by, arriving=by.table is not None) as write:
        text = reason.strip() or "The dealer asks for a pit boss."
        id = write(AlertRaised(topic=Alert.CALL, text=text, round=write.table.round_count or None, staff=by.id))
    return write.get(Alert, id)


@allowed()
def flag(code: str | None, *, by: Actor, finding: AlertRaised | ExceptionNoted) -> bool:
    """Record a job's alert or exception, unless one with its topic and subject is there. Says whether it was new."""
    rows = Alert.objects.all() if isinstance(finding, AlertRaised) else FloorException.objects.all()
    with writing(code, by=by) as write:
        if finding.subject and rows.filter(kind=finding.topic, subject=finding.subject).exists():
            return False
        write(finding)
    return True


@allowed(Role.PIT_BOSS)
def answer_alert(alert: int, *, by: Actor, note: str = "") -> None:
    """Answer a call or an alert, which takes it out of the inbox."""
    with writing(code_of(alert), by=by) as write:
        if write.get(Alert, alert).answered_at:
            raise Refusal("already_answered", "Someone has answered that already.")
        write(AlertAnswered(alert=alert, answer=note.strip()))


@allowed(Role.DEALER, Role.PIT_BOSS, Role.CASHIER)
def grant_approval(approval: int, *, by: Actor, do: Callable[[Ask, Actor], None], note: str = "") -> None:
    """Grant an act that waits for approval. It is done at once, in the name of the one who asked."""
    require_person(by, SIGN)
    held = Approval.objects.select_related("table", "asked_by").filter(pk=approval).first()
    if not held or not by.id:
        raise Missing(f"approval {approval}")
    require_at(held.table, by, arriving=True)
    if not held.asked_by.is_active:
        raise Denied("not_active", "The one who asked is no longer active. Decline it.")
    signer = Signer(by.id, by.role, approval=held.id, note=note.strip())
    asker = replace(held.asked_by.actor, device=held.device_id, second=signer, key=by.key)
    do(Ask(held.act, held.arguments), asker)


@allowed(Role.DEALER, Role.PIT_BOSS, Role.CASHIER)
def decline_approval(approval: int, *, by: Actor, note: str = "") -> None:
    """Decline an act that waits for one's approval, or withdraw one's own."""
    require_person(by, "answer a request for approval")
    with writing(code_of(approval), by=by, arriving=True) as write:
        row = write.get(Approval, approval)
        at_table = by.role != Role.DEALER or write.table.dealer_id == by.id or by.table is not None
        if row.asked_by_id != by.id and not (by.role in row.needs and at_table):
            raise Denied("not_yours", "That request is for someone else to answer.")
        require_pending(row)
        write(ApprovalAnswered(approval=approval, granted=False, answer=note.strip()))


@allowed(Role.AUDITOR)
def write_finding(exception: int, *, by: Actor, text: str) -> None:
    """Add a finding to an exception."""
    with writing(code_of(exception), by=by) as write:
        write.get(FloorException, exception)
        write(FindingWritten(exception=exception, text=require_reason(text)))
