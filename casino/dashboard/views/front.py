"""The front door: each role is sent to its place, and a new casino is told what to do first."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from casino.dashboard.demo import is_demo_visit
from casino.dashboard.menu import PLACES
from casino.dashboard.pages import Shown, page
from casino.dashboard.selectors.first_steps import first_steps
from tables import clock
from tables.access import public
from tables.actor import Actor, Role
from tables.models import Casino, Lockout, Staff
from tables.permissions import OVERSEEING


@public
def front(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, Staff):
        return redirect(PLACES[request.user.role][0].path)
    if is_demo_visit(request, Casino.objects.first() or Casino()):
        return redirect("demo")
    return redirect("sign-in")


@page("start", Role.ADMIN)
def start(request: HttpRequest, *, by: Actor) -> Shown:
    """The administrator's home."""
    locked = Lockout.objects.filter(locked_until__gt=clock.now(), staff__is_active=True)
    return {"steps": first_steps(), "lockouts": locked.select_related("staff").order_by("locked_until", "pk")}


@page("page", *OVERSEEING, Role.CASHIER)
def bar(request: HttpRequest, *, by: Actor) -> Shown:
    """The layout alone, from which a page that is not live keeps its bar up to date."""
    return {}
