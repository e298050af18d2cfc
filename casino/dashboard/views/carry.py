"""Security's one page: the fills and credits that are under way."""

from django.http import HttpRequest

from casino.dashboard.pages import Shown, page
from tables.actor import Actor, Role
from tables.models import Slip
from tables.selectors.periods import PENDING


@page("carry", Role.SECURITY)
def carry(request: HttpRequest, *, by: Actor) -> Shown:
    return {"slips": Slip.objects.filter(PENDING).select_related("table", "carrier").order_by("number")}
