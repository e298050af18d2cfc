"""The inbox."""

from operator import attrgetter

from django.core.paginator import Paginator
from django.http import HttpRequest

from casino.dashboard.filters import Page
from casino.dashboard.pages import Shown, page
from casino.dashboard.selectors.matches import other_matches, placed, pressing_matches
from tables.actor import Actor, Role
from tables.permissions import OVERSEEING
from tables.selectors import inbox as selectors

MATCHES_TO_A_PAGE = 10
"""Of those whose player is at no table. A new exclusion list can bring hundreds."""


@page("inbox", *OVERSEEING, Role.CASHIER)
def inbox(request: HttpRequest, *, by: Actor) -> Shown:
    done = selectors.answered_lately(by=by)
    answered = sorted([*done.approvals, *done.alerts], key=attrgetter("answered_at"), reverse=True)
    shown = {"inbox": selectors.inbox(by=by), "answered": answered}
    if by.role not in OVERSEEING:
        return shown
    pressing = pressing_matches()
    others = Paginator(other_matches(pressing), MATCHES_TO_A_PAGE).get_page(request.GET.get("page"))
    return {
        **shown,
        "pressing": pressing,
        "others": others.paginator.count,
        "page": Page(placed(list(others)), others.number, more=others.has_next()),
    }
