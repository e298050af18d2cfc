"""Turns routes into DRF views and URL patterns, each described for the OpenAPI schema."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from django.http import HttpResponseBase
from django.urls import URLPattern, path, register_converter
from django.urls.converters import IntConverter, StringConverter
from rest_framework.request import Request
from rest_framework.views import APIView

from tables.access import public
from tables.api.callers import actor_of
from tables.api.routes import Route
from tables.api.schema import describe
from tables.errors import Denied

AT_A_TABLET = {
    "caller",
    "change_pin",
    "decline_approval",
    "find_players",
    "grant_approval",
    "inbox",
    "pair_device",
    "revoke_token",
}
"""What someone signed in at a tablet may use beside its table's routes. A PIN is short, and players see the screen."""


class CodeConverter(StringConverter):
    regex = "[A-Za-z0-9_-]{1,12}"

    def to_python(self, value: str) -> str:
        return value.upper()


class NumberConverter(IntConverter):
    regex = "[1-9][0-9]{0,15}"


register_converter(CodeConverter, "code")
register_converter(NumberConverter, "n")


def patterns(**groups: Iterable[Route]) -> list[URLPattern]:
    """One view for each path. A group's name is its routes' heading in the schema."""
    members: dict[str, dict[str, Any]] = defaultdict(lambda: {"roles": {}, "__doc__": ""})
    for tag, routes in groups.items():
        for route in routes:
            members[route.path]["roles"][route.method] = route.roles
            members[route.path]["parser_classes"] = [route.parser]
            members[route.path][route.method.lower()] = describe(route, tag)(_method(route))
    # `public` only passes them by the pages' middleware: OpenedByRole holds each to its roles.
    return [path(where, public(type("Routes", (APIView,), view).as_view())) for where, view in members.items()]  # type: ignore[attr-defined]


def _method(route: Route) -> Callable[..., HttpResponseBase]:
    at_a_table = route.path.startswith("tables/<") or route.name in AT_A_TABLET

    def method(self: APIView, request: Request, **path: Any) -> HttpResponseBase:
        if not at_a_table and (by := actor_of(request)).id and by.table:
            raise Denied("other_table", "A sign-in at a tablet works for its table alone. Use your own screen.")
        return route.respond(request, path)

    return method
