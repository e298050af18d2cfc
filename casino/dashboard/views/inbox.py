"""The inbox."""

from operator import attrgetter

from django.http import HttpRequest

from casino.dashboard.pages import OVERSEEING, Shown, page
from tables.actor import Actor, Role
from tables.selectors import inbox as selectors


@page("inbox", *OVERSEEING, Role.CASHIER)
def inbox(request: HttpRequest, *, by: Actor) -> Shown:
    done = selectors.answered_lately(by=by)
    answered = sorted([*done.approvals, *done.alerts], key=attrgetter("answered_at"), reverse=True)
    return {"inbox": selectors.inbox(by=by), "answered": answered}
