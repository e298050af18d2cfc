"""The reads that tablets poll, which answer 304 when the caller's ETag still holds."""

import re
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponseBase, HttpResponseNotModified
from rest_framework.request import Request

from tables.actor import Actor
from tables.api import problems
from tables.api.callers import actor_of, note_heard
from tables.api.routes import Read
from tables.journal.marks import TableMark
from tables.selectors.table_tag import table_mark, table_mark_and_bearer, table_tag

Handler = Callable[[HttpRequest], HttpResponseBase]

POLLED = re.compile(r"/api/v1/tables/(?P<code>[A-Z0-9_-]{1,12})(/reader)?")


class Polled(Read):
    """A read of one table, which rests on nothing but what `table_tag` covers."""

    def respond(self, request: Request, path: dict[str, Any]) -> HttpResponseBase:
        by = actor_of(request)
        mark = table_mark(path["code"], by)  # first, so that it is never newer than the answer
        tag = _tag(mark, by) if mark else None
        if tag and _is_held(tag, request):
            return _unchanged(tag)
        response = super().respond(request, path)
        if tag:
            response["ETag"] = tag
        return response


def answering_early(get_response: Handler) -> Handler:
    """Gives a token's 304 ahead of the sessions, the URLs and DRF, which cost more than it does."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        asks = "HTTP_IF_NONE_MATCH" in request.META and request.method == "GET" and not request.META.get("QUERY_STRING")
        polled = POLLED.fullmatch(request.path_info) if asks else None
        if not polled:
            return get_response(request)
        try:
            tag = _bearers_tag(polled["code"], request)
        except Exception as error:
            if refusal := problems.handle(error, None):
                return refusal
            raise
        return _unchanged(tag) if tag and _is_held(tag, request) else get_response(request)

    return middleware


def _bearers_tag(code: str, request: HttpRequest) -> str | None:
    """None leaves it to the route, which refuses a caller who is unknown, and notes a system's use of its token."""
    scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    found = table_mark_and_bearer(code, secret) if scheme == "Bearer" else None
    return _tag(*found) if found and not found[1].service else None


def _tag(mark: TableMark, by: Actor) -> str:
    if by.device:
        note_heard(by.device, last=mark.device_seen_at)
    return table_tag(mark, by)


def _is_held(tag: str, request: HttpRequest) -> bool:
    """It may be one of a list, and a proxy that compresses puts `W/` before it."""
    return tag in request.META.get("HTTP_IF_NONE_MATCH", "")


def _unchanged(tag: str) -> HttpResponseBase:
    return HttpResponseNotModified(headers={"ETag": tag, "Cache-Control": "no-store"})
