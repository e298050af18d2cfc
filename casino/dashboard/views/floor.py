"""The floor."""

from collections import Counter
from itertools import groupby

from django.http import HttpRequest

from casino.dashboard.pages import Shown, page
from casino.dashboard.selectors.first_steps import first_steps
from casino.dashboard.selectors.floor import day_totals, tiles
from tables.actor import Actor
from tables.models import Casino
from tables.ordering import natural
from tables.permissions import OVERSEEING

FEW = 16
"""More tables than this are drawn closer, and set out by pit."""


@page("floor", *OVERSEEING)
def floor(request: HttpRequest, *, by: Actor) -> Shown:
    casino = Casino.objects.get()
    every = tiles(casino)
    if not every:
        return {"steps": first_steps()}
    pits = {str(tile.pit_id): tile.pit for tile in every}
    pit = pits.get(request.GET.get("pit", ""))
    shown = [tile for tile in every if pit in (None, tile.pit)]
    dense = len(shown) > FEW
    if dense:
        groups = [(name, list(group)) for name, group in groupby(shown, lambda tile: tile.pit)]
    else:
        groups = [("Tables", sorted(shown, key=lambda tile: natural(tile.code)))]
    today = casino.calendar.today()
    # Around the end of a day, tables are open in two. Each day has its own totals, as on Days.
    elsewhen = Counter(tile.day for tile in shown if tile.day != today)
    totals = day_totals([today, *elsewhen], pit)
    return {
        "dense": dense,
        "groups": groups,
        "day": today,
        "takings": totals[today],
        "other_days": [(day, totals[day], tables) for day, tables in sorted(elsewhen.items())],
        "pits": pits.items(),
        "pit": pit,
        "as_list": request.GET.get("view") == "list",
        "tiles": shown,
        "urgent": [tile for tile in shown if tile.urgent],
        "open": len([tile for tile in shown if tile.is_open]),
        "seated": sum(tile.taken for tile in shown),
    }
