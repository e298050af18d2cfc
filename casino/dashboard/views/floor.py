"""The floor."""

from django.http import HttpRequest

from casino.dashboard.pages import OVERSEEING, Shown, page
from casino.dashboard.selectors.first_steps import first_steps
from casino.dashboard.selectors.floor import Takings, tiles
from tables.actor import Actor
from tables.models import Casino


@page("floor", *OVERSEEING)
def floor(request: HttpRequest, *, by: Actor) -> Shown:
    casino = Casino.objects.get()
    if not (every := tiles(casino)):
        return {"steps": first_steps()}
    pits = {str(tile.table.pit_id): tile.table.pit for tile in every}
    pit = pits.get(request.GET.get("pit", ""))
    shown = [tile for tile in every if pit in (None, tile.table.pit)]
    return {
        "day": casino.calendar.today(),
        "pits": pits.values(),
        "pit": pit,
        "as_list": request.GET.get("view") == "list",
        "tiles": shown,
        "urgent": [tile for tile in shown if tile.urgent],
        "open": sum(bool(tile.table.period_id) for tile in shown),
        "seated": sum(tile.taken for tile in shown),
        "takings": Takings.of(period for tile in shown for period in tile.periods),
    }
