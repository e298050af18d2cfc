"""Tells drf-spectacular about our routes, callers and answers."""

from typing import Any

from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

from tables.access import PUBLIC
from tables.api.answers import Held
from tables.api.components import schema_of
from tables.api.keys import LONGEST
from tables.api.lists import Paged
from tables.api.polls import Polled
from tables.api.problems import ProblemDocument
from tables.api.routes import Act, Download, Read, Route

PROBLEMS = {
    400: "It cannot be read.",
    401: "The caller is unknown.",
    403: "The caller may not do this.",
    404: "There is no such thing.",
    409: "The step is stale.",
    413: "The body is too large.",
    422: "It is against the rules, or the key came with another request before.",
    500: "Something went wrong. Send it again.",
    503: "The database is out of reach. Send it again.",
}
BYTES = "application/octet-stream"
LINK = OpenApiParameter(
    "Link",
    str,
    OpenApiParameter.HEADER,
    response=[200],
    description='`<ADDRESS>; rel="next"`, if the list goes on. The address keeps the filters and the `limit`.',
)
TAGS = [
    OpenApiParameter("ETag", str, OpenApiParameter.HEADER, response=[200, 304]),
    OpenApiParameter("If-None-Match", str, OpenApiParameter.HEADER, description="The `ETag` of the last answer."),
]
KEY = OpenApiParameter(
    "Idempotency-Key",
    {"type": "string", "minLength": 1, "maxLength": LONGEST},
    OpenApiParameter.HEADER,
    required=True,
    description="New for each act, and the same for each retry of it.",
)


def describe(route: Route, tag: str) -> Any:
    responses: dict[Any, Any] = {
        (status, "application/problem+json"): OpenApiResponse(_PROBLEM, text) for status, text in PROBLEMS.items()
    }
    options: dict[str, Any] = {"auth": []} if route.roles == PUBLIC else {}
    if isinstance(route, Act):
        responses[201] = OpenApiResponse(schema_of(route.answer.shape), "It is done.")
        if route.signed:
            responses[202] = OpenApiResponse(schema_of(Held), "It waits for approval.")
        options |= {"parameters": [KEY], "request": route.fields if route.fields._declared_fields else None}
    elif isinstance(route, Read):
        if isinstance(route, Download):
            responses |= _files(route)
        else:
            responses[200] = schema_of(route.shape)
        options |= {"parameters": [route.fields] if route.fields._declared_fields else []}
        if isinstance(route, Paged):
            options["parameters"].append(LINK)
        if isinstance(route, Polled):
            options["parameters"] += TAGS
            responses[304] = OpenApiResponse(None, "Nothing has changed.")
    summary, _, rest = route.description.partition("\n")
    description = f"{rest.strip()}\n\nOpen to: {', '.join(route.roles)}.".strip()
    return extend_schema(
        operation_id=route.name, summary=summary, description=description, tags=[tag], responses=responses, **options
    )


def _files(route: Download) -> dict[Any, Any]:
    about = (
        "The file. Its `Content-Type` is one of the other types, and says which format it is in. "
        f"`{BYTES}` is listed first because a generated client reads every answer as the first type that it knows."
    )
    return {
        (200, media_type): OpenApiResponse(
            OpenApiTypes.OBJECT if media_type == "application/json" else OpenApiTypes.BINARY, about
        )
        for media_type in (BYTES, *route.media_types)
    }


_PROBLEM = schema_of(ProblemDocument)


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "tables.api.callers.Bearer"
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class PagesScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "tables.api.callers.Session"
