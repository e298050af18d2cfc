"""The cash log: what each person has paid in cash, at all tables, by the gaming day of the clock."""

from collections import Counter
from datetime import date

from django.db.models import Q, QuerySet

from tables.clock import DAY, Calendar
from tables.journal import sql
from tables.models import BuyIn, Player, Repayment

# By hand, since every buy-in asks it while it holds the house's lock.
_THEIRS = "player_id IN (SELECT id FROM tables_player WHERE id = %(person)s OR joined_to_id = %(person)s)"
_A_PERSONS = f"""SELECT clock_day, at, amount FROM tables_buyin
    WHERE {_THEIRS} AND marker = '' AND (clock_day IS NULL OR clock_day BETWEEN %(first)s AND %(last)s)
    UNION ALL
    SELECT repaid.clock_day, repaid.at, repaid.amount FROM tables_repayment repaid
    JOIN tables_buyin marker ON marker.id = repaid.marker_id
    WHERE marker.{_THEIRS} AND paid_in = 'cash' AND repaid.clock_day BETWEEN %(first)s AND %(last)s"""


def cash_buy_ins(calendar: Calendar, first: date | None = None, last: date | None = None) -> QuerySet[BuyIn]:
    """Those whose `cash_day` is within these days."""
    stored = Q(clock_day__isnull=False)
    by_time = Q(clock_day=None)
    if first:
        stored &= Q(clock_day__gte=first)
        by_time &= Q(at__gte=calendar.starts(first)[0])
    if last:
        stored &= Q(clock_day__lte=last)
        by_time &= Q(at__lt=calendar.starts(last + DAY)[0])
    return BuyIn.objects.filter(stored | by_time, marker="")


def cash_repayments(first: date | None = None, last: date | None = None) -> QuerySet[Repayment]:
    """The markers repaid in cash within these days."""
    return Repayment.objects.filter(
        paid_in=Repayment.PaidIn.CASH, clock_day__range=(first or date.min, last or date.max)
    )


def cash_by_day(person: Player, calendar: Calendar, day: date | None = None) -> Counter[date]:
    """On one day, or on all."""
    asked = {"person": person.person_id, "first": day or date.min, "last": day or date.max}
    cash: Counter[date] = Counter()
    for clock_day, at, amount in sql.fetch(_A_PERSONS, asked):
        cash_day = clock_day or calendar.place(sql.in_utc(at))[0]
        if day in (None, cash_day):
            cash[cash_day] += amount
    return cash
