"""The gaming days, and one day's tables."""

from datetime import date

from django.http import HttpRequest

from casino.dashboard.filters import Filters, Page
from casino.dashboard.pages import Shown, page
from casino.dashboard.selectors.days import gaming_days
from tables.actor import Actor
from tables.errors import Missing
from tables.models import Casino, Period
from tables.permissions import OVERSEEING

DAYS_SHOWN = 14


@page("days", *OVERSEEING)
def days(request: HttpRequest, *, by: Actor) -> Shown:
    number = Filters(request).chosen("page") or 1
    played = Period.objects.order_by("-day").values_list("day", flat=True).distinct()
    found = list(played[(number - 1) * DAYS_SHOWN : number * DAYS_SHOWN + 1])
    return {
        "page": Page(gaming_days(found[:DAYS_SHOWN]), number, more=len(found) > DAYS_SHOWN),
        "today": Casino.objects.get().calendar.today(),
    }


@page("day", *OVERSEEING)
def day(request: HttpRequest, day: str, *, by: Actor) -> Shown:
    try:
        read = date.fromisoformat(day)
    except ValueError:
        raise Missing("such day") from None
    return {"day": gaming_days([read])[0], "today": Casino.objects.get().calendar.today()}
