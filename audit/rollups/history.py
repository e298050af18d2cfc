"""How a table stood at an earlier record, for summing the records after it again."""

from django.db.models import Max

from audit.rollups.presence import Presence
from tables.facts.periods import PeriodClosed, PeriodOpened
from tables.facts.rounds import Entered
from tables.facts.seats import PlayerLeft, PlayerMoved, PlayerSat
from tables.facts.table import EntryResumed, EntrySuspended, LimitsChanged, TableChanged
from tables.journal import encoding
from tables.models import Record

SET_UP = (TableChanged, LimitsChanged, EntrySuspended, EntryResumed, PeriodOpened, PeriodClosed)
SEATING = (PlayerSat, PlayerMoved, PlayerLeft)


def presence_before(stream: int, seq: int, now: Presence) -> Presence:
    """It lacks the seats that only had a bet, and keeps what is known `now` of wrong clocks."""
    then = Presence(wrong_clocks=list(now.wrong_clocks), rebooked=dict(now.rebooked))
    earlier = Record.objects.filter(stream=stream, seq__lt=seq)
    changes = earlier.filter(kind__in=[fact.kind for fact in (*SET_UP, *SEATING)])
    for raw in changes.order_by("seq").values_list("body", flat=True):
        body = encoding.decode(raw)
        then.take(body.fact, body.stamp)
    retimed_to = max((wrong.last for wrong in now.wrong_clocks if wrong.last < seq), default=0)
    then.at = earlier.filter(seq__gt=retimed_to).exclude(kind=Entered.kind).aggregate(at=Max("at"))["at"]
    return then
