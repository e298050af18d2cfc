"""A test client that answers as the servers do: ahead of Django if it can."""

from unittest.mock import patch

from django.db import connections
from django.http import HttpResponse
from django.test import Client

from casino.web.early import answering_early


class AsServed(Client):
    """Each of its responses says whether it `came_early`."""

    def __init__(self, **options):
        super().__init__(HTTP_HOST="testserver", **options)
        self.handler = _early_or(self.handler)


def _early_or(django):
    def through_django(environ, _):
        response = django(environ)
        response.came_early = False
        return response

    application = answering_early(through_django)

    def handle(environ):
        started = []
        # Closing would end the test's transaction.
        with patch.object(connections["default"], "close_if_unusable_or_obsolete"):
            answer = application(environ, lambda *start: started.extend(start))
        if not started:
            return answer
        status, headers = started
        response = HttpResponse(answer, status=int(status[:3]), headers=headers)
        response.came_early = True
        response.wsgi_request = None
        return response

    return handle
