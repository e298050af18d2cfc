"""The cashier's page. It is given no period, only headings, so it cannot tell what a box should hold."""

from django.http import HttpRequest

from casino.dashboard.filters import Day, Filters
from casino.dashboard.pages import Shown, page
from tables.actor import Actor, Role
from tables.clock import DAY
from tables.models import Casino, Slip
from tables.selectors.inbox import inbox
from tables.selectors.periods import PENDING, boxes


class DayFilter(Filters):
    day = Day()


@page("cage", Role.CASHIER)
def cage(request: HttpRequest, *, by: Actor) -> Shown:
    return {
        "inbox": inbox(by=by),
        "slips": Slip.objects.filter(PENDING).select_related("table").order_by("number"),
        "boxes": boxes(by=by),
        "notes": Casino.objects.get().banknotes,
    }


@page("cage_book", Role.CASHIER)
def book(request: HttpRequest, *, by: Actor) -> Shown:
    """A day's slips and counted boxes, to put one right. Boxes are counted a day late, so yesterday's come too."""
    casino = Casino.objects.get()
    filters = DayFilter(request)
    today = casino.calendar.today()
    chosen = filters.chosen("day")
    days = [chosen] if chosen else [today, today - DAY]
    return {
        "filters": filters,
        "days": days,
        "notes": casino.banknotes,
        "chips": sorted(casino.chips, reverse=True),
        "slips": Slip.objects.filter(day__in=days).select_related("table").order_by("-number"),
        "boxes": [box for day in days for box in boxes(by=by, day=day) if not box.estimated],
    }
