"""What a floor page's poll is told."""

from wsgiref.types import WSGIEnvironment

from django.http import HttpResponse
from msgspec import json

from casino.dashboard import board as boards
from casino.dashboard.drawing import draw
from casino.dashboard.drawn import DIGEST, LATEST_DRAWN, Drawn, digest
from casino.dashboard.turn import Turn
from casino.dashboard.viewers import Viewer
from tables import clock
from tables.journal.marks import FloorMark

UNCACHED = {"Cache-Control": "no-store"}
BUSY = UNCACHED | {"Pitbook-Busy": "1"}
"""The page then asks again early. After its usual pause, this drawing would be too old to share and the next begun."""
DRAWING = Turn(boards.OUT_OF_DATE.total_seconds())
"""Or a busy machine, on which a drawing takes longer, would have every process draw at once and slow every tap."""


def answer(environ: WSGIEnvironment, viewer: Viewer, mark: FloorMark) -> HttpResponse:
    """`Pitbook-Drawn` has the digests of the page's layout, bar and parts. The answer has the parts that differ."""
    drawn = _recently_drawn(environ.get("QUERY_STRING", ""), mark)
    if not drawn:
        return HttpResponse(status=204, headers=BUSY)
    bar = _bar(viewer, drawn)
    held = environ.get("HTTP_PITBOOK_DRAWN", "")
    if held == drawn.layout + bar + "".join(drawn.parts):
        return HttpResponse(status=204, headers=UNCACHED)
    digests = {held[at : at + DIGEST] for at in range(0, len(held), DIGEST)}
    parts = [html for digest, html in drawn.parts.items() if digest not in digests] if drawn.layout in digests else []
    changes = json.encode({"layout": drawn.layout, "bar": bar, "parts": parts})
    return HttpResponse(changes, content_type="application/json", headers=UNCACHED)


def _recently_drawn(query: str, mark: FloorMark) -> Drawn | None:
    """By any of the server's processes, or else now. None while another is at it: the page soon asks again."""
    now = clock.now()
    drawn = LATEST_DRAWN.find(query)
    if drawn and boards.will_do(drawn, mark, now):
        return drawn
    with DRAWING.if_free() as is_free:
        board = boards.recent(mark, now) if is_free else None
        return draw(board, query)[1] if board else None


def _bar(viewer: Viewer, drawn: Drawn) -> str:
    """A digest of what the viewer's bar and CSRF token rest on. When it changes, the page fetches them."""
    minute = clock.now().timestamp() // 60
    return digest(repr((viewer.signed_in.person, viewer.csrf_secret, minute, drawn.waiting)))
