"""The installation's troubles: those that are over, and the banner of those that stand."""

from django.http import HttpRequest

from casino.dashboard.pages import Shown, page
from tables import steady
from tables.actor import Actor
from tables.selectors.troubles import past_troubles
from tables.troubles import READERS


@page("troubles", *READERS)
def troubles(request: HttpRequest, *, by: Actor) -> Shown:
    return {"past": past_troubles(by=by), "clock": steady.reckon()}


@page("parts/troubles", *READERS)
def banner(request: HttpRequest, *, by: Actor) -> Shown:
    """What `troubles.js` fetches, so that a page left open shows them too."""
    return {}
