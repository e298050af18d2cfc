"""waitress, set up for a floor's tablets and for a proxy in front."""

import select
import socket
import sys
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

THREADS = 8
CONNECTIONS = 1000  # a browser keeps up to six
CONNECTIONS_WITHOUT_POLL = 500  # select() takes 512 sockets on Windows
FILES_TO_A_CONNECTION = 3  # its socket, and a long request's and a long answer's temporary files
OTHER_FILES = 100


def create(
    application: WSGIApplication, listener: socket.socket, proxy: str | None = None
) -> BaseWSGIServer | MultiSocketServer:
    """Only a caller at the address `proxy` is believed about whom it calls for."""
    trust: dict[str, Any] = {"trusted_proxy": proxy, "trusted_proxy_headers": "x-forwarded-for"} if proxy else {}
    return create_server(
        _without_body_for_head(application),
        sockets=[listener],
        threads=THREADS,
        max_request_body_size=settings.PITBOOK_LARGEST_UPLOAD,
        connection_limit=_make_room_for_connections(),
        asyncore_use_poll=True,  # select() fails at the process's 1,024th file
        clear_untrusted_proxy_headers=False,  # Django reads X-Forwarded-Proto, and the demo shuts its door to any
        **trust,
    )


def _make_room_for_connections() -> int:
    """How many can be open and still leave files for the database and the seals. Any more wait their turn."""
    wanted = CONNECTIONS if hasattr(select, "poll") else CONNECTIONS_WITHOUT_POLL
    if sys.platform == "win32":
        return wanted
    import resource

    files = wanted * FILES_TO_A_CONNECTION + OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if hard != resource.RLIM_INFINITY:
        files = min(files, hard)
    if soft != resource.RLIM_INFINITY and soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return (files - OTHER_FILES) // FILES_TO_A_CONNECTION


def _without_body_for_head(application: WSGIApplication) -> WSGIApplication:
    """Django and waitress each leave this to the other. A client would take the body for its next answer."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Any:
        response: Any = application(environ, start_response)
        if environ["REQUEST_METHOD"] != "HEAD":
            return response
        response.close()
        return []

    return answer
