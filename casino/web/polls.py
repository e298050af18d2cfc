"""Gives a tablet's 304 ahead of Django, whose request, signals and middleware would cost as much as the answer."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import Error, connection

from casino.monitoring import metrics
from tables import waits
from tables.api import polls, problems


def answering_early(site: WSGIApplication) -> WSGIApplication:
    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] != "GET" or "HTTP_IF_NONE_MATCH" not in environ:
            return site(environ, start_response)
        try:
            connection.close_if_unusable_or_obsolete()  # as Django does between requests
            with waits.request():
                tag = polls.held_by_a_bearer(environ)
        except Error as error:
            if not waits.is_outage(error):
                return site(environ, start_response)  # which logs it, if it meets it too
            refusal = problems.unavailable(error)  # the route would wait as long again
            metrics.count_response(503)
            start_response("503 Service Unavailable", [*refusal.items(), ("Content-Length", str(len(refusal.content)))])
            return [refusal.content]
        if not tag:
            return site(environ, start_response)
        metrics.count_response(304)
        start_response("304 Not Modified", list(polls.unchanged_headers(tag).items()))
        return []

    return application
