"""What a floor page's poll is told."""

from functools import lru_cache
from wsgiref.types import WSGIEnvironment

from django.http import HttpResponse
from msgspec import Raw, json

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
    held_layout, held_bar, held_parts = held[:DIGEST], held[DIGEST : 2 * DIGEST], held[2 * DIGEST :]
    if (held_layout, held_bar, held_parts) == (drawn.layout, bar, drawn.digests):
        return HttpResponse(status=204, headers=UNCACHED)
    parts = _lacking(drawn, held_parts) if held_layout == drawn.layout else []
    changes = json.encode({"layout": drawn.layout, "bar": bar, "parts": parts})
    return HttpResponse(changes, content_type="application/json", headers=UNCACHED)


@lru_cache(maxsize=2)
def _lacking(drawn: Drawn, held: str) -> Raw:
    """Most pages hold the drawing before, and so lack the same parts."""
    digests = {held[at : at + DIGEST] for at in range(0, len(held), DIGEST)}
    return Raw(json.encode([Raw(encoded) for digest, encoded in drawn.parts.items() if digest not in digests]))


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
