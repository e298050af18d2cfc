"""Limits each request's waits, and answers 503 for a page that the database could not serve."""

import logging
import re

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from casino.web.headers import Handler
from tables import waits
from tables.api import problems

log = logging.getLogger(__name__)

SECRET = re.compile(r"\b(password|pin)\b")
"""In the name of a form's field."""


class Outages:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        with waits.request():
            return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return unavailable(request, error) if waits.is_outage(error) else None


def unavailable(request: HttpRequest, error: BaseException) -> HttpResponse:
    """The page holds the form as it was posted, with its key, so that it can be sent again.

    A password or a PIN is typed anew, since the page may be left open on a screen that others use.
    """
    if request.path.startswith("/api/"):
        return problems.unavailable(error)
    log.warning("The database is busy or out of reach: %s", error.__cause__ or error)
    posted = [(name, value) for name, values in request.POST.lists() for value in values]
    secrets = {name: _label(name) for name, value in posted if value and SECRET.search(name)}
    context = {
        "cause": waits.in_words(error),
        "has_files": bool(request.FILES),
        "kept": [] if request.FILES else [(name, value) for name, value in posted if name not in secrets],
        "secrets": secrets.items(),
    }
    response = HttpResponse(render_to_string("503.html", context), status=503, headers={"Retry-After": "1"})
    add_never_cache_headers(response)
    return response


def _label(secret: str) -> str:
    return secret.replace("pin", "PIN").replace("password", "Password").replace("-", ", ")
