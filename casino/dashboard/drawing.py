"""Draws a board as its page shows it, and leaves it for the server's other processes."""

from collections import Counter
from functools import lru_cache
from itertools import groupby

from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils import timezone

from casino.dashboard.board import Board
from casino.dashboard.drawn import LATEST_DRAWN, Drawn, digest, part
from casino.dashboard.pages import Shown
from casino.dashboard.selectors.floor import Tile
from casino.dashboard.tile_drawing import drawn_tile
from tables.ordering import natural

FEW = 16
"""More tables than this are drawn closer, and set out by pit."""


def draw(board: Board, query: str) -> tuple[Shown, Drawn]:
    """For the page and for its polls. It holds nothing of any one viewer's: the query names the pit and the layout."""
    chosen = QueryDict(query)
    last = LATEST_DRAWN.find(query)
    pits = {tile.pit_id: tile.pit for tile in board.tiles.values()}
    pit = next((id for id in pits if str(id) == chosen.get("pit")), None)
    as_list = chosen.get("view") == "list"
    tiles = [tile for tile in board.tiles.values() if pit in (None, tile.pit_id)]
    dense = len(tiles) > FEW
    groups = _grouped(tiles, as_list=as_list, dense=dense)
    shape = "row" if as_list else "tile"
    at_hand = last.parts if last else None
    drawn_groups = [(name, [drawn_tile(tile, shape, at_hand) for tile in group]) for name, group in groups]
    shown = {"dense": dense, "as_list": as_list, **_summary(board, tiles, pit)}
    urgent = tuple((tile.code, tile.flags[0].text) for tile in tiles if dense and tile.urgent)
    links = {"tabs": _tabs(tuple(pits.items()), pit, as_list=as_list), "wanted": _wanted(urgent)}
    with timezone.override(board.casino.time_zone):
        top = part(render_to_string("casino/floor/top.html", shown | links | {"pit": pits.get(pit or 0)}))
    parts = [top, *(one for _, group in drawn_groups for one in group)]
    layout = digest(repr((shape, [(name, [tile.code for tile in group]) for name, group in groups])))
    waiting = repr((board.waiting.alerts, board.waiting.approvals, board.matches))
    by_digest = {one.digest: one.encoded for one in parts}
    drawn = Drawn(board.mark, board.at, layout, by_digest, "".join(by_digest), waiting)
    LATEST_DRAWN.pin(query, drawn)
    return shown | {"top": top, "groups": drawn_groups, "layout": layout}, drawn


def _grouped(tiles: list[Tile], *, as_list: bool, dense: bool) -> list[tuple[str, list[Tile]]]:
    if as_list:
        return [("Tables", tiles)]
    if dense:
        return [(name, list(group)) for name, group in groupby(tiles, lambda tile: tile.pit)]
    return [("Tables", sorted(tiles, key=lambda tile: natural(tile.code)))]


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
