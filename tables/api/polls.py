"""The reads that tablets poll, which answer 304 when the caller's ETag still holds."""

import re
from collections.abc import Mapping
from typing import Any

from django.http import HttpResponseBase, HttpResponseNotModified
from rest_framework.request import Request

from tables.actor import Actor
from tables.api.callers import actor_of, note_heard
from tables.api.routes import Read
from tables.journal.marks import TableMark
from tables.selectors.table_tag import table_mark, table_mark_and_bearer, table_tag

Environ = Mapping[str, Any]

POLLED = re.compile(r"/api/v1/tables/(?P<code>[A-Z0-9_-]{1,12})(/reader)?")


class Polled(Read):
    """A read of one table, which rests on nothing but what `table_tag` covers."""

    def respond(self, request: Request, path: dict[str, Any]) -> HttpResponseBase:
        by = actor_of(request)
        mark = table_mark(path["code"], by)  # first, so that it is never newer than the answer
        tag = _tag(mark, by) if mark else None
        if tag and _is_held(tag, request.META):
            return HttpResponseNotModified(headers=unchanged_headers(tag))
        response = super().respond(request, path)
        if tag:
            response["ETag"] = tag
        return response


def held_by_a_bearer(environ: Environ) -> str | None:
    """The tag that a bare WSGI request holds, if it is a token's poll with nothing new.

    None leaves it to the route, which refuses a caller who is unknown, and notes a system's use of its token.
    """
    polled = POLLED.fullmatch(environ["PATH_INFO"])
    scheme, _, secret = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    if not polled or scheme != "Bearer" or environ.get("QUERY_STRING"):
        return None
    found = table_mark_and_bearer(polled["code"], secret)
    if not found or found[1].service:
        return None
    tag = _tag(*found)
    return tag if _is_held(tag, environ) else None


def unchanged_headers(tag: str) -> dict[str, str]:
    return {"ETag": tag, "Cache-Control": "no-store"}


def _tag(mark: TableMark, by: Actor) -> str:
    if by.device:
        note_heard(by.device, last=mark.device_seen_at)
    return table_tag(mark, by)


def _is_held(tag: str, environ: Environ) -> bool:
    """It may be one of a list, and a proxy that compresses puts `W/` before it."""
    return tag in environ.get("HTTP_IF_NONE_MATCH", "")
