"""The flags on the floor that come from outside a table's own rows."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max, Q, QuerySet
from django.db.models.functions import Coalesce

from tables.models import Alert, Device, Match, Player, Seat, Slip, Table
from tables.selectors.inbox import grantable
from tables.selectors.periods import PENDING

SILENT_AFTER = 3 * Device.SEEN_EVERY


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


def may_not_play(tables: QuerySet[Table]) -> dict[int, list[Flag]]:
    """By table, the seats of those who have been barred, or have become a possible match, since they sat down."""
    seats = Seat.objects.filter(table__in=tables).alias(
        person=Coalesce("sitting__player__joined_to", "sitting__player")
    )
    unfit = seats.filter(Q(sitting__player__bar__gt="") | Q(person__in=Match.objects.values("player")))
    flags = defaultdict(list)
    for table, number, bar in unfit.values_list("table", "number", "sitting__player__bar"):
        why = Player.Bar(bar).label.lower() if bar else "possible match"
        flags[table].append(Flag(f"Seat {number}: {why}", urgent=True))
    return dict(flags)


def waiting() -> Waiting:
    flags: defaultdict[int | None, list[Flag]] = defaultdict(list)
    alerts = Alert.objects.filter(answered_at=None).order_by("id").values_list("table", "kind")
    for (table, call), count in Counter((table, kind in Alert.PRESSING) for table, kind in alerts).items():
        if call:
            flags[table].append(Flag("Calling", urgent=True))
        else:
            flags[table].append(Flag("Alert" if count == 1 else f"{count} alerts"))
    approvals = grantable()
    for table in {approval.table_id for approval in approvals}:
        flags[table].append(Flag("Approval", urgent=True))
    for table, kind, status in sorted(Slip.objects.filter(PENDING).values_list("table", "kind", "status").distinct()):
        if status == Slip.Status.ISSUED:
            flags[table].append(Flag(f"Sign {kind}"))
        else:
            flags[table].append(Flag(f"{kind.title()} at cage"))
    return Waiting(len(alerts), sorted(approval.id for approval in approvals), dict(flags))
