"""The tablet's page. It is an empty frame, so anyone may load it: all that it shows comes from the API."""

from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from tables.access import public

WORKER = Path(__file__).parent.parent / "static" / "tablet" / "worker.js"


@public
@require_safe
@cache_control(private=True, no_cache=True)
def tablet(request: HttpRequest) -> HttpResponse:
    return render(request, "tablet/tablet.html")


@public
@require_safe
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """A service worker looks after only the pages beside or below it, so it cannot be served from /static/."""
    return HttpResponse(WORKER.read_bytes(), content_type="text/javascript")
