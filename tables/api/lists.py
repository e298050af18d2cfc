"""The routes that answer with a list, and say in a `Link` header where it goes on."""

from collections.abc import Callable, Mapping
from typing import Any

from django.core.signing import BadSignature, Signer
from django.http import HttpResponseBase, QueryDict
from msgspec import msgpack
from rest_framework.request import Request
from rest_framework.response import Response

from payouts import Invalid
from tables.actor import Actor
from tables.api import wire
from tables.api.callers import actor_of, note_seen
from tables.api.fields import Number, Text
from tables.api.routes import Read
from tables.selectors.paging import Key, Page

MOST = 1000
LONGEST_CURSOR = 8000

Onward = Mapping[str, str] | None
"""What to change in a query to have the next page, if there is one."""


class Paged(Read):
    def read(self, by: Actor, path: dict[str, Any], query: dict[str, Any]) -> tuple[Any, Onward]:
        raise NotImplementedError

    def given(self, query: QueryDict) -> Mapping[str, Any]:
        return query.dict()

    def respond(self, request: Request, path: dict[str, Any]) -> HttpResponseBase:
        by = actor_of(request)
        note_seen(by)
        found, onward = self.read(by, path, self.arguments(self.given(request.query_params)))
        response = Response(found, headers={"Cache-Control": "no-store"})
        if onward:
            query = request.query_params.copy()
            for name, value in onward.items():
                query[name] = value
            address = request.build_absolute_uri(f"{request.path}?{query.urlencode()}")
            response["Link"] = f'<{address}>; rel="next"'
        return response


class Listing(Paged):
    """Its selector takes a `page`, and cuts it with `tables.selectors.paging`."""

    def __init__(self, path: str, selector: Callable[..., Any], roles: tuple[str, ...], /, **query: Any) -> None:
        after = Text(LONGEST_CURSOR, required=False, help_text="The cursor in the last page's `Link`.")
        limit = Number(1, MOST, required=False, help_text="How many rows a page has at most.")
        super().__init__(path, selector, roles, **query, after=after, limit=limit)

    def read(self, by: Actor, path: dict[str, Any], query: dict[str, Any]) -> tuple[Any, Onward]:
        after = query.pop("after", "")
        page = Page(limit=query.pop("limit", None))
        # A cursor is signed for its list and filters, so the only keys that reach a selector are its own.
        signer = Signer(salt=wire.write([self.name, path, query]).decode(), sep=".")
        if after:
            page.after = _key(after, signer)
        found = self.handler(by=by, page=page, **path, **query)
        return found, {"after": signer.sign_object(page.next, serializer=_Packing)} if page.next else None


class _Packing:
    """Unlike JSON, it keeps a time a time."""

    def dumps(self, obj: Any) -> bytes:
        return msgpack.encode(obj)

    def loads(self, data: bytes) -> Any:
        return msgpack.decode(data)


def _key(cursor: str, signer: Signer) -> Key:
    try:
        return list(signer.unsign_object(cursor, serializer=_Packing))
    except BadSignature:
        advice = "Follow the last page's Link just as it came, or begin again without it."
        raise Invalid(f"after: That is not a cursor of this list with these filters. {advice}") from None
