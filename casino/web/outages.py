"""Limits each request's waits, and answers 503 for a page that the database could not serve."""

import logging

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from casino.web.headers import Handler
from tables import waits
from tables.api import problems

log = logging.getLogger(__name__)


class Outages:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        with waits.request():
            return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return unavailable(request, error) if waits.is_outage(error) else None


def unavailable(request: HttpRequest, error: BaseException) -> HttpResponse:
    """The page holds the form as it was posted, with its key, so that one press sends it again."""
    if request.path.startswith("/api/"):
        return problems.unavailable(error)
    log.warning("The database is busy or out of reach: %s", error)
    posted = [(name, value) for name, values in request.POST.lists() for value in values]
    context = {"posted": [] if request.FILES else posted, "has_files": bool(request.FILES)}
    response = HttpResponse(render_to_string("503.html", context), status=503, headers={"Retry-After": "1"})
    add_never_cache_headers(response)
    return response
