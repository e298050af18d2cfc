"""Says whose allowance a sign-in or a pairing comes out of, should it fail.

Many people can share an address. So a paired tablet, and a browser that has signed in before, each have an allowance
of their own, which no stranger can use up.
"""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from rest_framework.exceptions import AuthenticationFailed, ParseError

from casino.web import outages
from casino.web.headers import Handler
from tables import tries
from tables.api import problems, wire
from tables.api.callers import Bearer
from tables.api.routes import Act
from tables.browsers import browser_of
from tables.errors import TooManyTries
from tables.selectors.devices import device_waiting_for

PAGE = "/sign-in"
PAIRING = "/api/v1/pairings"
AT_A_TABLET = "/api/v1/sign-ins"
FROM_ALL_STRANGERS = 60  # in a minute


def limiting(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path not in (PAGE, PAIRING, AT_A_TABLET) or request.method != "POST":
            return get_response(request)
        try:
            taken = None if _has_a_good_code(request) else tries.take(_allowances(request))
        except TooManyTries as error:
            return _refusal(request, error)
        except AuthenticationFailed:
            taken = None  # the view says that the device is unknown
        except Error as error:
            return outages.unavailable(request, error)  # a try that cannot be counted is not checked
        response = get_response(request)
        if taken and response.status_code in (201, 302):
            with suppress(Error):
                tries.give_back(taken)
        return response

    return middleware


def add_to_schema(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    limited = {"pair_device", "sign_in_at_tablet", "change_pin", "change_password", *Act.by_name}
    for methods in result["paths"].values():
        if "post" in methods and methods["post"]["operationId"] in limited:
            responses = methods["post"]["responses"]
            wait = {"description": "Too many tries have failed. Wait for `Retry-After`."}
            responses["429"] = responses["403"] | wait
    return result


def _has_a_good_code(request: HttpRequest) -> bool:
    """A table whose tablet has died cannot wait for strangers to stop. A code is far too long to be guessed."""
    if request.path != PAIRING or int(request.META.get("CONTENT_LENGTH") or 0) > wire.LARGEST_BODY:
        return False
    try:
        code = wire.read(request.body).get("pairing_code")
    except ParseError:
        return False
    return isinstance(code, str) and device_waiting_for(code) is not None


def _allowances(request: HttpRequest) -> tries.Allowances:
    if device := _device(request):
        return {f"device {device}": tries.FROM_ONE_SOURCE}
    if browser := browser_of(request):
        return {f"browser {browser.id}": tries.FROM_ONE_SOURCE}
    # Only in production is there sure to be a proxy, which sets this header itself.
    address = (settings.PRODUCTION and request.headers.get("X-Real-IP")) or request.META.get("REMOTE_ADDR", "")
    return {"strangers": FROM_ALL_STRANGERS, f"address {address[:60]}": tries.FROM_ONE_SOURCE}


def _device(request: HttpRequest) -> int | None:
    if request.path != AT_A_TABLET:
        return None
    caller = Bearer().authenticate(request)  # type: ignore[arg-type]
    return caller[1].device if caller else None


def _refusal(request: HttpRequest, error: TooManyTries) -> HttpResponse:
    if request.path != PAGE:
        return problems.too_many_tries(error)
    response = render(request, "casino/too_many_tries.html", {"text": error.message}, status=429)
    response["Retry-After"] = error.seconds
    return response
