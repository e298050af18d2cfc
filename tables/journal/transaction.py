"""The transaction around an action, which also puts its refusal on the record."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import IntegrityError, transaction

from payouts import Refusal
from tables.actor import Actor
from tables.errors import FloorRefusal, Repeated
from tables.facts.oversight import ApprovalAnswered, ApprovalAsked, Refused
from tables.journal import sql
from tables.journal.writer import Writer
from tables.models import Approval, Record, Table
from tables.permissions import require_at, require_standing


@contextmanager
def writing(code: str | None, *, by: Actor, arriving: bool = False, holding: Sequence[str] = ()) -> Iterator[Writer]:
    """Write to the table with this code, or to the house if it is None.

    A `Refusal` undoes whatever the block did, is committed as a record of its own, and is then raised. One that only
    tells a preview whose signature is needed is not recorded.

    `arriving` lets in a dealer who is not yet the table's. `holding` names tables that the house's block will also
    write to, so that they are locked before the house is.
    """
    try:
        with _turn(code, by, holding) as write:
            if isinstance(write.owner, Table):
                require_at(write.owner, by, arriving=arriving)
            if by.second and by.second.approval:
                _use_up(write.own(Approval, by.second.approval), by.second.note, write)
            yield write
    except Refusal as refusal:
        if by.previews and isinstance(refusal, FloorRefusal) and refusal.needs:
            raise
        with _turn(code, by) as write:
            _record(refusal, write)
        raise


def require_pending(approval: Approval) -> None:
    if approval.status != Approval.Status.PENDING:
        raise Refusal("already_answered", f"That request was {approval.outcome} already.")


def _use_up(approval: Approval, note: str, write: Writer) -> None:
    """An approval is granted in the same transaction as its one act."""
    write.require_signature(approval.summary, approval.needs)
    require_pending(approval)
    if approval.is_too_old(write.now):
        raise Refusal("approval_expired", "That request has waited too long. Decline it and ask again.")
    write.also(ApprovalAnswered(approval=approval.id, granted=True, answer=note))


@contextmanager
def _turn(code: str | None, by: Actor, holding: Sequence[str] = ()) -> Iterator[Writer]:
    try:
        with transaction.atomic():
            for table in sorted(holding):
                sql.select(Table, "code", table, lock=True)
            write = Writer.take(code, by)
            yield write
            write.save()
    except IntegrityError:
        # The same key can arrive at two tables at once, where no lock puts one before the other.
        if by.key and (record := Record.objects.filter(key=by.key.digest).first()):
            raise Repeated(record) from None
        raise


def _record(refusal: Refusal, write: Writer) -> None:
    if not isinstance(refusal, FloorRefusal):
        write(Refused(code=refusal.code, message=refusal.message, at=refusal.at))
    elif refusal.needs and write.by.ask and isinstance(write.owner, Table):  # an approval waits at a table
        write.lock_house()
        require_standing(write.by)
        ask = write.by.ask
        write(ApprovalAsked(act=ask.act, arguments=ask.arguments, summary=refusal.message, needs=refusal.needs))
    else:
        write(
            Refused(
                code=refusal.code,
                message=refusal.message,
                needs=refusal.needs,
                round=refusal.round,
                entry=refusal.entry,
                at=refusal.at,
            )
        )
        if refusal.then:
            refusal.then(write)
