"""Which sittings count: those that go on now, and those that make a rating."""

from datetime import date
from typing import cast

from django.db.models import Exists, F, OuterRef, Q

from tables import clock
from tables.journal import sql
from tables.models import Player, Round, Sitting, Table

RATED = ~Q(behind=True, rounds=0, buy_ins=0)
"""A bet behind that was keyed in error, or whose only round was void, leaves no rating."""
_SEATED = """SELECT min(sitting.id) FROM tables_seat seat
    JOIN tables_sitting sitting ON sitting.id = seat.sitting_id
    JOIN tables_player player ON player.id = sitting.player_id
    WHERE seat.table_id = %s AND COALESCE(player.joined_to_id, player.id) = %s"""


def seated_at(table: Table, person: Player) -> int | None:
    """The earliest of their sittings in a seat there."""
    return cast(int | None, sql.fetch(_SEATED, [table.id, person.person_id])[0][0])


def going_on() -> Q:
    """Those of the seated, and of players who are behind now."""
    return Q(ended_at=None) | behind_now()


def behind_now() -> Q:
    """Those that a bet in the round in play, or in one begun now, would continue."""
    lately = Q(ended_at__gte=clock.now() - Sitting.ABSENCE)
    in_play = Q(table__round__status=Round.Status.OPEN, ended_at__gte=F("table__round__started_at") - Sitting.ABSENCE)
    # Asking by day keeps a live page from reading years of sittings.
    recent = Q(day__in=Table.objects.values("period__day"), day=F("table__period__day"))
    theirs = Sitting.objects.filter(day=OuterRef("day"), player=OuterRef("player"), table=OuterRef("table"))
    sat_down = Exists(theirs.filter(Q(ended_at=None) | Q(ended_at__gt=OuterRef("ended_at")), behind=False))
    return Q(recent, lately | in_play, ~sat_down, behind=True)


def unrated_buy_ins(table: Table, person: Player, clock_day: date) -> list[int]:
    """A player often buys chips first, and plays once they have them."""
    lately = Q(period=table.period_id) | Q(clock_day=clock_day)
    bought = table.buy_ins.filter(lately, player__in=person.records(), sitting=None)
    return list(bought.order_by("id").values_list("id", flat=True))
