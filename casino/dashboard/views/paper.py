"""The pages from which slips are printed. Looking at one records nothing, and gives nothing that can be printed."""

from django.http import Http404, HttpRequest

from casino.dashboard.pages import Shown, page
from casino.dashboard.selectors.paper import count_paper, marker_paper, slip_paper
from tables.actions.printings import COUNTS
from tables.actor import Actor, Role
from tables.models import Figure
from tables.permissions import OVERSEEING
from tables.selectors.scope import table_for


@page("paper", Role.CASHIER, *OVERSEEING)
def slip(request: HttpRequest, code: str, number: int, *, by: Actor) -> Shown:
    return {"paper": slip_paper(table_for(code, by), number)}


@page("paper", *OVERSEEING)
def count(request: HttpRequest, code: str, number: int, count: str, *, by: Actor) -> Shown:
    if count not in COUNTS:
        raise Http404
    return {"paper": count_paper(table_for(code, by), number, Figure(count))}


@page("paper", *OVERSEEING)
def marker(request: HttpRequest, code: str, id: int, *, by: Actor) -> Shown:
    return {"paper": marker_paper(table_for(code, by), id)}
