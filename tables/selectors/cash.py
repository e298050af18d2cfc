"""The cash log: what each person has paid in cash, at all tables, by the gaming day of the clock."""

from collections import Counter
from datetime import date

from django.db.models import Q, QuerySet

from tables.clock import DAY, Calendar
from tables.models import BuyIn, Player, Repayment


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
    cash: Counter[date] = Counter()
    for buy_in in cash_buy_ins(calendar, day, day).filter(player__in=person.records()):
        cash[buy_in.cash_day(calendar)] += buy_in.amount
    for repayment in cash_repayments(day, day).filter(marker__player__in=person.records()):
        cash[repayment.clock_day] += repayment.amount
    return cash
