"""The flags on the floor that come from outside a table's own rows."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max, Q

from tables.journal import sql
from tables.models import Alert, Device, Player, Slip
from tables.selectors.inbox import grantable

SILENT_AFTER = 3 * Device.SEEN_EVERY

# By hand, since a busy floor asks these every second.
_UNFIT = """SELECT seat.table_id, seat.number, player.bar FROM tables_seat seat
    JOIN tables_sitting sitting ON sitting.id = seat.sitting_id
    JOIN tables_player player ON player.id = sitting.player_id
    WHERE seat.table_id AMONG
      AND (player.bar > '' OR COALESCE(player.joined_to_id, player.id) IN (SELECT player_id FROM tables_match))
    ORDER BY seat.id"""
_ALERTS = "SELECT table_id, kind FROM tables_alert WHERE answered_at IS NULL ORDER BY id"
_SLIPS = "SELECT DISTINCT table_id, kind, status FROM tables_slip WHERE status IN (%s, %s)"


@dataclass(frozen=True)
class Flag:
    text: str
    urgent: bool = False


@dataclass(frozen=True)
class Waiting:
    """What waits for a pit boss or the cage. `flags` are by table."""

    alerts: int
    approvals: list[int]
    flags: dict[int | None, list[Flag]]


def silent_tables(now: datetime) -> set[int]:
    """Those that have a paired tablet, and have not heard from any lately."""
    paired = Device.objects.filter(kind=Device.Kind.TABLET, revoked=False).exclude(secret="")
    heard = paired.values("table").annotate(last=Max("seen_at"))
    return set(heard.filter(Q(last=None) | Q(last__lt=now - SILENT_AFTER)).values_list("table", flat=True))


def may_not_play(tables: Collection[int]) -> dict[int, list[Flag]]:
    """By table, the seats of those who have been barred, or have become a possible match, since they sat down."""
    flags = defaultdict(list)
    for table, number, bar in sql.among(_UNFIT, tables):
        why = Player.Bar(bar).label.lower() if bar else "possible match"
        flags[table].append(Flag(f"Seat {number}: {why}", urgent=True))
    return dict(flags)


def waiting() -> Waiting:
    flags: defaultdict[int | None, list[Flag]] = defaultdict(list)
    alerts = sql.fetch(_ALERTS)
    for (table, call), count in Counter((table, kind in Alert.PRESSING) for table, kind in alerts).items():
        if call:
            flags[table].append(Flag("Calling", urgent=True))
        else:
            flags[table].append(Flag("Alert" if count == 1 else f"{count} alerts"))
    approvals = grantable()
    for table in {approval.table_id for approval in approvals}:
        flags[table].append(Flag("Approval", urgent=True))
    for table, kind, status in sorted(sql.fetch(_SLIPS, Slip.PENDING)):
        if status == Slip.Status.ISSUED:
            flags[table].append(Flag(f"Sign {kind}"))
        else:
            flags[table].append(Flag(f"{kind.title()} at cage"))
    return Waiting(len(alerts), sorted(approval.id for approval in approvals), dict(flags))
