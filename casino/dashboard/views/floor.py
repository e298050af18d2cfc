"""The floor, and the changes that keep it up to date."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from casino.dashboard import board as boards
from casino.dashboard import news, viewers
from casino.dashboard.drawing import draw
from casino.dashboard.pages import Shown, page
from casino.dashboard.selectors.first_steps import first_steps
from tables.access import open_to
from tables.actor import Actor
from tables.journal import marks
from tables.permissions import OVERSEEING


@page("floor", *OVERSEEING)
def floor(request: HttpRequest, *, by: Actor) -> Shown:
    board = boards.exact()
    if not board.tiles:
        return {"steps": first_steps()}
    shown, _ = draw(board, request.META.get("QUERY_STRING", ""))
    return shown


@open_to(*OVERSEEING)
@require_safe
def changes(request: HttpRequest) -> HttpResponse:
    return news.answer(request.META, viewers.admitted(request), marks.of_floor())
