"""What waits for an answer: calls, alerts and approvals."""

import re
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from msgspec import Struct, json

from tables import clock
from tables.actor import Actor, Role
from tables.journal import sql
from tables.models import Alert, Approval, Staff, Table
from tables.permissions import OVERSEEING
from tables.selectors import matches, players
from tables.selectors.paging import Page, cut_list

NEWS = timedelta(minutes=2)
"""For how long an answer shows on every page of the one who asked."""
LENDING = re.compile(r"(?P<before>.* to )player (?P<player>\d+)(?P<after>\..*)")
"""A record holds no name, but a dealer would take "player 3" for seat 3."""


class ApprovalView(Struct, frozen=True):
    """`outcome` is the `status`, or `withdrawn` if its asker declined it, or `lapsed` if it can only be declined.

    `player` is the one who would take a marker.
    """

    id: int
    table: str
    act: str
    summary: str
    status: str
    outcome: str
    asked_at: datetime
    asked_by: str
    mine: bool
    answered_at: datetime | None
    answered_by: str | None
    answer: str
    player: str | None
    player_id: int | None


class AlertView(Struct, frozen=True):
    id: int
    table: str | None
    kind: str
    text: str
    round: int | None
    player: str | None
    player_id: int | None
    staff: str | None
    evidence: dict[str, Any]
    raised_at: datetime
    answered_at: datetime | None
    answered_by: str | None
    answer: str


class Inbox(Struct, frozen=True):
    approvals: list[ApprovalView]
    alerts: list[AlertView]


def inbox(*, by: Actor, table: Table | None = None, page: Page | None = None) -> Inbox:
    """The approvals that the caller asked for or may grant, and for pit bosses and auditors the open alerts.

    An observer reads what waits for a pit boss.
    """
    waiting = Approval.objects.filter(status=Approval.Status.PENDING)
    alerts = open_alerts(by)
    if by.table:
        waiting = waiting.filter(table=by.table)
    if table:
        waiting = waiting.filter(table=table)
        alerts = alerts.filter(table=table)
    both: list[ApprovalView | AlertView] = [*_approvals(waiting, by), *alert_views(alerts)]
    shown = cut_list(both, page, _place)
    return Inbox(
        approvals=[item for item in shown if isinstance(item, ApprovalView)],
        alerts=[item for item in shown if isinstance(item, AlertView)],
    )


def _place(item: ApprovalView | AlertView) -> tuple[int, datetime, int]:
    """Approvals, then calls, then other alerts, each oldest first."""
    if isinstance(item, ApprovalView):
        return 0, item.asked_at, item.id
    return 1 if item.kind in Alert.PRESSING else 2, item.raised_at, item.id


def open_alerts(by: Actor) -> QuerySet[Alert]:
    sees = by.role in OVERSEEING and not by.table  # players can see a table's tablet
    return Alert.objects.filter(answered_at=None) if sees else Alert.objects.none()


def count_waiting(*, by: Actor) -> int:
    """How many things in the inbox the caller can answer."""
    approvals = sum(by.role in row.needs and row.asked_by_id != by.id for row in grantable())
    if by.role != Role.PIT_BOSS:
        return approvals
    return approvals + open_alerts(by).count() + matches.count_waiting()


def grantable() -> list[Approval]:
    if not sql.fetch("SELECT 1 FROM tables_approval WHERE status = 'pending' LIMIT 1"):  # a floor asks every second
        return []
    pending = Approval.objects.filter(status=Approval.Status.PENDING).select_related("table", "asked_by")
    return [row for row in pending if not _has_lapsed(row)]


def answers_to(*, by: Actor) -> list[ApprovalView]:
    """What others have just said to the caller's own requests."""
    answered = Approval.objects.filter(asked_by=by.id, answered_at__gte=clock.now() - NEWS)
    if not answered.exists():  # every open page asks at the turn of the minute
        return []
    return _approvals(answered.exclude(answered_by=by.id), by)


def answered_lately(*, by: Actor, most: int = 15) -> Inbox:
    """What has left the caller's inbox, latest first, with who answered it."""
    approvals = Approval.objects.exclude(answered_at=None).order_by("-answered_at")
    alerts = Alert.objects.exclude(answered_at=None).order_by("-answered_at")
    seen = alerts[:most] if by.role in OVERSEEING else alerts.none()
    latest = Approval.objects.filter(pk__in=approvals.values("pk")[:most])
    return Inbox(_approvals(latest, by), alert_views(seen))


def approvals_at(table: Table, by: Actor) -> list[ApprovalView]:
    """Those that wait at a table, and the caller's own that were answered lately."""
    lately = Q(asked_by=by.id, asked_at__gte=clock.now() - Approval.LIFE)
    return _approvals(table.approvals.filter(Q(status=Approval.Status.PENDING) | lately), by)


def alert_views(alerts: QuerySet[Alert]) -> list[AlertView]:
    return [
        AlertView(
            id=alert.id,
            table=_name(alert.table),
            kind=alert.kind,
            text=alert.text,
            round=alert.round,
            player=str(alert.player.person) if alert.player else None,
            player_id=alert.player.person_id if alert.player else None,
            staff=_name(alert.staff),
            evidence=_with_names(alert.evidence),
            raised_at=alert.raised_at,
            answered_at=alert.answered_at,
            answered_by=_name(alert.answered_by),
            answer=alert.answer,
        )
        for alert in alerts.select_related("table", "player__joined_to", "staff", "answered_by")
    ]


def _approvals(approvals: QuerySet[Approval], by: Actor) -> list[ApprovalView]:
    rows = approvals.select_related("table", "asked_by", "answered_by").order_by("asked_at", "id")
    return [_approval(row, by) for row in rows if _may_read(row, by)]


def _approval(row: Approval, by: Actor) -> ApprovalView:
    summary = _summary(row, by)
    borrower = None
    if row.act in ("issue_marker", "buy_in") and (found := LENDING.fullmatch(summary)):
        borrower = players.person(int(found["player"]))
        summary = f"{found['before']}{borrower}{found['after']}"
    return ApprovalView(
        id=row.id,
        table=row.table.code,
        act=row.act,
        summary=summary,
        status=row.status,
        outcome="lapsed" if _has_lapsed(row) else row.outcome,
        asked_at=row.asked_at,
        asked_by=row.asked_by.name,
        mine=row.asked_by_id == by.id,
        answered_at=row.answered_at,
        answered_by=_name(row.answered_by),
        answer=row.answer,
        player=_name(borrower),
        player_id=borrower.pk if borrower else None,
    )


def _has_lapsed(approval: Approval) -> bool:
    if approval.status != Approval.Status.PENDING:
        return False
    return approval.is_too_old(clock.now()) or approval.is_overtaken(approval.table) or not approval.asked_by.is_active


def _summary(approval: Approval, by: Actor) -> str:
    """A cashier reads a box's count in order to sign it, and never afterwards, since they may have to recount it."""
    if by.role != Role.CASHIER or approval.act not in ("count_drop", "recount_drop"):
        return approval.summary
    number = json.decode(approval.arguments)["path"]["number"]
    if approval.act == "recount_drop":
        return f"A recount of the box of period {number}."
    if approval.status == Approval.Status.PENDING and approval.table.periods.filter(number=number, counted=None):
        return approval.summary
    return f"A count of the box of period {number}."


def _with_names(evidence: dict[str, Any]) -> dict[str, Any]:
    if Alert.DEALERS not in evidence:
        return evidence
    staff = Staff.objects.in_bulk(evidence[Alert.DEALERS])
    return {**evidence, Alert.DEALERS: [str(staff[id]) for id in evidence[Alert.DEALERS]]}


def _may_read(approval: Approval, by: Actor) -> bool:
    """A summary may hold a count, which a dealer or a cashier reads only in order to sign it."""
    if by.id and by.id in (approval.asked_by_id, approval.answered_by_id):
        return True
    if by.role == Role.OBSERVER:
        return Role.PIT_BOSS in approval.needs
    if by.role not in approval.needs:
        return False
    if by.role == Role.DEALER:
        return approval.table.dealer_id in (None, by.id)
    return approval.act != "count_drop" or approval.status == Approval.Status.PENDING


def _name(row: object) -> str | None:
    return None if row is None else str(row)
