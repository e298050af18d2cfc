"""The cashier's look-up of the chips that a player left the tables with."""

from django import forms
from django.http import HttpRequest

from casino.dashboard.filters import Filters
from casino.dashboard.pages import Shown, page
from tables.actor import Actor, Role
from tables.selectors.cash_outs import cash_outs


class Sought(Filters):
    q = forms.CharField(label="Name, card or table", required=False, max_length=100)


@page("cash_outs", Role.CASHIER)
def look_up(request: HttpRequest, *, by: Actor) -> Shown:
    filters = Sought(request)
    sought = filters.chosen("q") or ""
    return {"filters": filters, "sought": sought, "sittings": cash_outs(by=by, q=sought)}
