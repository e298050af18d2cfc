"""The floor, and the changes that keep it up to date."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_safe

from casino.dashboard import board as boards
from casino.dashboard.board import Board
from casino.dashboard.drawn import DIGEST, LATEST_DRAWN, Drawn, digest, drawn_tile, part
from casino.dashboard.pages import Shown, page
from casino.dashboard.selectors.first_steps import first_steps
from casino.dashboard.selectors.floor import Tile
from casino.dashboard.turn import Turn
from tables import clock
from tables.access import open_to
from tables.actor import Actor
from tables.journal import marks
from tables.ordering import natural
from tables.permissions import OVERSEEING

FEW = 16
"""More tables than this are drawn closer, and set out by pit."""
UNCACHED = {"Cache-Control": "no-store"}
BUSY = UNCACHED | {"Pitbook-Busy": "1"}
"""The page then asks again early. After its usual pause, this drawing would be too old to share and the next begun."""
DRAWING = Turn(boards.OUT_OF_DATE.total_seconds())
"""Or a busy machine, on which a drawing takes longer, would have every process draw at once and slow every tap."""


@dataclass(frozen=True)
class Drawing:
    """A board, for all who chose the same pit and layout. It holds nothing of any one viewer's."""

    shown: Shown
    layout: str
    parts: dict[str, str]


@page("floor", *OVERSEEING)
def floor(request: HttpRequest, *, by: Actor) -> Shown:
    board = boards.exact()
    if not board.tiles:
        return {"steps": first_steps()}
    drawing = _drawing_for(request, board)
    _share(request, board, drawing)  # or this page's next poll could be given an older floor
    return drawing.shown | {"layout": drawing.layout}


@open_to(*OVERSEEING)
@require_safe
def changes(request: HttpRequest) -> HttpResponse:
    """`Pitbook-Drawn` has the digests of the page's layout, bar and parts. The answer has the parts that differ."""
    drawn = _recently_drawn(request)
    if not drawn:
        return HttpResponse(status=204, headers=BUSY)
    bar = _bar(request, drawn)
    held = request.META.get("HTTP_PITBOOK_DRAWN", "")
    if held == drawn.layout + bar + "".join(drawn.parts):
        return HttpResponse(status=204, headers=UNCACHED)
    digests = {held[at : at + DIGEST] for at in range(0, len(held), DIGEST)}
    parts = [html for digest, html in drawn.parts.items() if digest not in digests] if drawn.layout in digests else []
    return JsonResponse({"layout": drawn.layout, "bar": bar, "parts": parts}, headers=UNCACHED)


def _recently_drawn(request: HttpRequest) -> Drawn | None:
    """By any of the server's processes, or else now. None while another is at it: the page soon asks again."""
    mark = marks.of_floor()
    now = clock.now()
    drawn = LATEST_DRAWN.find(request.GET.urlencode())
    if drawn and boards.will_do(drawn, mark, now):
        return drawn
    with DRAWING.if_free() as is_free:
        board = boards.recent(mark, now) if is_free else None
        return _share(request, board, _drawing_for(request, board)) if board else None


def _share(request: HttpRequest, board: Board, drawing: Drawing) -> Drawn:
    waiting = repr((board.waiting.alerts, board.waiting.approvals, board.matches))
    drawn = Drawn(board.mark, board.at, drawing.layout, drawing.parts, waiting)
    LATEST_DRAWN.pin(request.GET.urlencode(), drawn)
    return drawn


def _bar(request: HttpRequest, drawn: Drawn) -> str:
    """A digest of what the viewer's bar and CSRF token rest on. When it changes, the page fetches them."""
    minute = clock.now().timestamp() // 60
    viewer = request.user.pk, request.META.get("CSRF_COOKIE")
    return digest(repr((viewer, minute, drawn.waiting)))


def _drawing_for(request: HttpRequest, board: Board) -> Drawing:
    return _drawing(board, request.GET.get("pit", ""), as_list=request.GET.get("view") == "list")


@lru_cache(maxsize=32)
def _drawing(board: Board, chosen_pit: str, *, as_list: bool) -> Drawing:
    pits = {tile.pit_id: tile.pit for tile in board.tiles.values()}
    pit = next((id for id in pits if str(id) == chosen_pit), None)
    tiles = [tile for tile in board.tiles.values() if pit in (None, tile.pit_id)]
    dense = len(tiles) > FEW
    if as_list:
        groups = [("Tables", tiles)]
    elif dense:
        groups = [(name, list(group)) for name, group in groupby(tiles, lambda tile: tile.pit)]
    else:
        groups = [("Tables", sorted(tiles, key=lambda tile: natural(tile.code)))]
    shape = "row" if as_list else "tile"
    drawn = [(name, [drawn_tile(tile, shape) for tile in group]) for name, group in groups]
    shown = {"dense": dense, "as_list": as_list, **_summary(board, tiles, pit)}
    urgent = tuple((tile.code, tile.flags[0].text) for tile in tiles if dense and tile.urgent)
    links = {"tabs": _tabs(tuple(pits.items()), pit, as_list=as_list), "wanted": _wanted(urgent)}
    with timezone.override(board.casino.time_zone):
        top = part(render_to_string("casino/floor/top.html", shown | links | {"pit": pits.get(pit or 0)}))
    parts = [top, *(one for _, group in drawn for one in group)]
    layout = digest(repr((shape, [(name, [tile.code for tile in group]) for name, group in groups])))
    return Drawing(shown | {"top": top, "groups": drawn}, layout, {one.digest: one.html for one in parts})


def _summary(board: Board, tiles: list[Tile], pit: int | None) -> Shown:
    # Around the end of a day, tables are open in two. Each day has its own totals, as on Days.
    elsewhen = Counter(tile.day for tile in tiles if tile.day != board.today)
    return {
        "day": board.today,
        "takings": board.totals(board.today, pit),
        "other_days": [(day, board.totals(day, pit), tables) for day, tables in sorted(elsewhen.items())],
        "tiles": tiles,
        "open": len([tile for tile in tiles if tile.is_open]),
        "seated": sum(tile.taken for tile in tiles),
    }


@lru_cache(maxsize=64)
def _tabs(pits: tuple[tuple[int, str], ...], pit: int | None, *, as_list: bool) -> str:
    return render_to_string("casino/floor/tabs.html", {"pits": pits, "pit": pit, "as_list": as_list})


@lru_cache(maxsize=64)
def _wanted(urgent: tuple[tuple[str, str], ...]) -> str:
    return render_to_string("casino/floor/wanted.html", {"urgent": urgent})
