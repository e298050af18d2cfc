"""Answers the commonest requests ahead of Django, whose middleware and DRF would cost as much as the answers do.

They are polls, which change nothing, and a bearer's entries, in which no cookie has a part: so none needs a CSRF token.
Whatever is not plainly in order is left undone, and goes on to its route.
"""

import logging
from collections.abc import Callable, Iterable
from functools import lru_cache
from io import BytesIO
from time import perf_counter
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from django.http import HttpResponse
from django.http.request import split_domain_port, validate_host

from casino.dashboard import news, viewers
from casino.monitoring import metrics
from tables import waits
from tables.api import entries, polls, problems

log = logging.getLogger(__name__)

JSON = ("Content-Type", "application/json")
NO_SNIFFING = ("X-Content-Type-Options", "nosniff")


class Answer(NamedTuple):
    status: str
    headers: list[tuple[str, str]]
    body: bytes = b""


def answering_early(site: WSGIApplication) -> WSGIApplication:
    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        start = perf_counter()
        shortcut = _shortcut_for(environ)
        answer = _by_way_of(shortcut, environ) if shortcut and _is_for_this_site(environ) else None
        if not answer:
            return site(environ, start_response)
        metrics.count(environ["PATH_INFO"], int(answer.status[:3]), perf_counter() - start)
        start_response(answer.status, answer.headers)
        return [answer.body] if answer.body else []

    return application


Shortcut = Callable[[WSGIEnvironment], Answer | None]


def _shortcut_for(environ: WSGIEnvironment) -> Shortcut | None:
    if environ["REQUEST_METHOD"] == "GET" and "HTTP_IF_NONE_MATCH" in environ:
        return _polled_table
    if environ["REQUEST_METHOD"] == "GET" and environ["PATH_INFO"] == "/floor/changes":
        return _floor_changes
    if environ["REQUEST_METHOD"] == "POST" and environ["PATH_INFO"].endswith("/entries"):
        return _plain_entry
    return None


def _is_for_this_site(environ: WSGIEnvironment) -> bool:
    """What Django asks of every request: its host, and in production HTTPS."""
    if settings.SECURE_SSL_REDIRECT and environ.get("HTTP_X_FORWARDED_PROTO") != "https":
        return False
    return _is_among(environ.get("HTTP_HOST", ""), *settings.ALLOWED_HOSTS)


@lru_cache(maxsize=64)
def _is_among(host: str, *allowed: str) -> bool:
    domain, _ = split_domain_port(host)
    return bool(domain) and validate_host(domain, allowed)


def _by_way_of(shortcut: Shortcut, environ: WSGIEnvironment) -> Answer | None:
    try:
        connections[DEFAULT_DB_ALIAS].close_if_unusable_or_obsolete()  # as Django does between requests
        with waits.request():
            return shortcut(environ)
    except Exception as error:
        if not waits.is_outage(error):
            log.exception("A request could not be answered early, and goes on to its route.")
            return None  # which knows by an entry's key whether it was stored
        return _from_response(problems.unavailable(error))  # the route would wait as long again


def _polled_table(environ: WSGIEnvironment) -> Answer | None:
    polled = polls.for_a_bearer(environ)
    if not polled:
        return None
    headers = [("ETag", polled.tag), ("Cache-Control", "no-store")]
    return _with_body("200 OK", [*headers, JSON], polled.body) if polled.body else Answer("304 Not Modified", headers)


def _floor_changes(environ: WSGIEnvironment) -> Answer | None:
    admitted = viewers.still_admitted(environ)
    return _from_response(news.answer(environ, *admitted)) if admitted else None


def _plain_entry(environ: WSGIEnvironment) -> Answer | None:
    body = _short_body(environ)
    taken = entries.enter_if_plain(environ, body) if body else None
    if not taken:
        return None
    return _with_body("201 Created", [JSON, ("Pitbook-Tag-Start", taken.tag_start)], taken.body)


def _short_body(environ: WSGIEnvironment) -> bytes | None:
    """If it is counted and came whole. It is left for the route to read again."""
    counted = environ.get("CONTENT_LENGTH", "")
    if not (counted.isdecimal() and len(counted) <= 3):
        return None
    length = int(counted)
    try:
        body: bytes = environ["wsgi.input"].read(length)
    except OSError:
        body = b""
    environ["wsgi.input"] = BytesIO(body)
    return body if len(body) == length else None


def _from_response(response: HttpResponse) -> Answer:
    status = f"{response.status_code} {response.reason_phrase}"
    headers = list(response.items())
    return _with_body(status, headers, response.content) if response.content else Answer(status, headers)


def _with_body(status: str, headers: list[tuple[str, str]], body: bytes) -> Answer:
    return Answer(status, [*headers, NO_SNIFFING, ("Content-Length", str(len(body)))], body)
