"""Every error as an RFC 9457 problem document with a `code`."""

import logging
from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.http import HttpResponse
from msgspec import Struct
from rest_framework.exceptions import APIException, ValidationError

from payouts import Invalid, Refusal
from payouts.views import RoundView
from tables import waits, wording
from tables.api import wire
from tables.errors import Denied, FloorRefusal, Missing, Problem, Stale, TooManyTries
from tables.facts.oversight import Refused
from tables.selectors.rounds import round_view

log = logging.getLogger(__name__)


class FieldError(Struct, frozen=True):
    """`field` is its path in the request, as in `side_limits.21+3.min`. `label` is what people call it."""

    field: str
    label: str
    detail: str


class BadRow(Struct, frozen=True):
    """A line of an imported file, and what is wrong with it. `sheet` is empty unless several were read."""

    sheet: str
    line: int
    detail: str


class ProblemDocument(Struct, frozen=True, omit_defaults=True):
    """`needs` lists the roles whose approval would let the act through. `at` counts the entries from 1.

    `errors` has what `detail` says of single fields, for a form to show in its own words.
    """

    type: str
    title: str
    status: int
    code: str
    detail: str
    needs: list[str] = []
    at: int | None = None
    round: RoundView | None = None
    errors: list[FieldError] = []
    rows: list[BadRow] = []


def problem(status: int, code: str, detail: str, **more: Any) -> HttpResponse:
    document = ProblemDocument("about:blank", HTTPStatus(status).phrase, status, code, _writable(detail), **more)
    return HttpResponse(wire.write(document), status=status, content_type="application/problem+json")


def refused(fact: Refused) -> HttpResponse:
    return problem(422, fact.code, fact.message, needs=fact.needs, at=fact.at)


def too_many_tries(error: TooManyTries) -> HttpResponse:
    response = problem(429, error.code, error.message)
    response["Retry-After"] = error.seconds
    return response


def unavailable(error: BaseException) -> HttpResponse:
    log.warning("The database is busy or out of reach: %s", error.__cause__ or error)
    response = problem(503, "unavailable", f"{waits.in_words(error)} Send this again, with the same key.")
    response["Retry-After"] = 1
    return response


def handle(error: Exception, context: object) -> HttpResponse | None:
    match error:
        case Stale():
            return problem(409, error.code, error.message, round=round_view(error.round))
        case TooManyTries():
            return too_many_tries(error)
        case Problem():
            return problem({Denied: 403, Missing: 404}.get(type(error), 422), error.code, error.message)
        case FloorRefusal():
            return problem(422, error.code, error.message, needs=error.needs, at=error.at)
        case Refusal():
            return problem(422, error.code, error.message)
        case Invalid():
            return _invalid([wording.about_field(error.message)])
        case SuspiciousOperation():
            return problem(400, "invalid", str(error))
        case ValidationError():
            return _invalid(list(_complaints(error.detail)))
        case APIException():
            response = problem(error.status_code, error.default_code, str(error.detail))
            if error.status_code == 401:
                response["WWW-Authenticate"] = "Bearer"
            return response
    return unavailable(error) if waits.is_outage(error) else None


def _invalid(complaints: list[tuple[str, str]]) -> HttpResponse:
    detail = " ".join(f"{path}: {text}" if path else text for path, text in complaints)
    errors = [_field_error(_writable(path), _writable(text)) for path, text in complaints if path]
    return problem(400, "invalid", detail, errors=errors)


def _field_error(path: str, text: str) -> FieldError:
    return FieldError(path, wording.words(path.rpartition(".")[2]), text)


def _writable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _complaints(detail: Any, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _complaints(inner, path if name == "non_field_errors" else f"{path}.{name}".lstrip("."))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _complaints(inner, path)
    else:
        yield path, str(detail)
