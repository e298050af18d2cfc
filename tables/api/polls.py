"""The reads that tablets poll, which answer 304 when the caller's ETag still holds."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from django.http import HttpResponseBase, HttpResponseNotModified
from rest_framework.request import Request

from tables.actor import Actor, Role
from tables.api import wire
from tables.api.callers import actor_of, note_heard
from tables.api.routes import Read
from tables.errors import Problem
from tables.journal.marks import TableMark
from tables.models import Device
from tables.permissions import OVERSEEING
from tables.selectors.table import table_view
from tables.selectors.table_tag import table_mark, table_mark_and_bearer, table_tag

Environ = Mapping[str, Any]

POLLED = re.compile(r"/api/v1/tables/(?P<code>[A-Z0-9_-]{1,12})(?P<reader>/reader)?")
READ_A_TABLE = (Role.DEALER, *OVERSEEING, Role.ADMIN, Device.Kind.TABLET)


class Polled(Read):
    """A read of one table, which rests on nothing but what `table_tag` covers."""

    def respond(self, request: Request, path: dict[str, Any]) -> HttpResponseBase:
        by = actor_of(request)
        mark = table_mark(path["code"], by)  # first, so that it is never newer than the answer
        tag = _tag(mark, by) if mark else None
        if tag and _is_held(tag, request.META):
            return HttpResponseNotModified(headers={"ETag": tag, "Cache-Control": "no-store"})
        response = super().respond(request, path)
        if tag:
            response["ETag"] = tag
        return response


class Tagged(NamedTuple):
    tag: str
    body: bytes  # empty if the caller holds the tag


def for_a_bearer(environ: Environ) -> Tagged | None:
    """The answer to a bare WSGI request, if it is a token's poll: for its table, or for a reader with nothing new.

    None leaves it to the route, which refuses a caller who may not read it, and notes a system's use of its token.
    """
    polled = POLLED.fullmatch(environ["PATH_INFO"])
    secret = bearers_secret(environ)
    found = table_mark_and_bearer(polled["code"], secret) if polled and secret else None
    if not (polled and found):
        return None
    mark, by = found
    if by.service:
        return None
    tag = _tag(mark, by)
    if _is_held(tag, environ):
        return Tagged(tag, b"")
    if polled["reader"] or by.role not in READ_A_TABLE:
        return None
    try:
        return Tagged(tag, wire.write(table_view(polled["code"], by=by)))
    except Problem:
        return None


def bearers_secret(environ: Environ) -> str | None:
    """Of a request that is written in the usual way, with no query."""
    scheme, _, secret = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    return secret if scheme == "Bearer" and not environ.get("QUERY_STRING") else None


def _tag(mark: TableMark, by: Actor) -> str:
    if by.device:
        note_heard(by.device, last=mark.device_seen_at)
    return table_tag(mark, by)


def _is_held(tag: str, environ: Environ) -> bool:
    """It may be one of a list, and a proxy that compresses puts `W/` before it."""
    return tag in environ.get("HTTP_IF_NONE_MATCH", "")
