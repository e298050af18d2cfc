"""Serves the site, with a Celery worker and beat, in this one process."""

import os
import signal
import socket
import sys
from collections.abc import Callable
from ipaddress import ip_address
from threading import Thread
from typing import Any, NoReturn

from celery.beat import Service
from django.conf import settings

from casino.celery import app
from casino.commands import CommandError
from casino.serving import web_server

JOB_THREADS = 8
"""More than there are kinds of short job, so that a seal waits for none. A thread is made only when it is needed."""


def listen(host: str, port: int) -> socket.socket:
    """Take the port first, so that a busy one is reported before any slow work."""
    if settings.PRODUCTION:
        raise CommandError("Production is served by gunicorn behind TLS (docs/running.md). Or unset PITBOOK_ENV.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}. Choose another with --port.") from None


def address(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    if ":" in host:
        host = f"[{host}]"
    return f"http://{host}:{port}"


def serve(listener: socket.socket, *background: Callable[[], object], proxy: str | None = None) -> NoReturn:
    """Serve until interrupted. Each of `background` runs in a thread of its own."""
    is_shared = proxy or not ip_address(listener.getsockname()[0]).is_loopback
    if is_shared and "PITBOOK_HOSTS" not in os.environ:
        settings.ALLOWED_HOSTS = ["*"]
    if proxy:
        settings.SESSION_COOKIE_SECURE = settings.CSRF_COOKIE_SECURE = True
    settings.PITBOOK_EMBEDDED = True
    settings.PITBOOK_WEB_THREADS = web_server.THREADS
    from casino.wsgi import application  # only now, since it tunes the whole process for serving

    server = web_server.create(application, listener, proxy)
    for work in (_work, *background):
        Thread(target=work, daemon=True).start()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print(f"Pitbook is at {address(listener)} (Ctrl+C stops it)", file=sys.stderr, flush=True)
    server.run()
    # Whatever was acknowledged is durable and every job is a row, so there is nothing to wait for.
    sys.stdout.flush()
    os._exit(0)


def _work() -> None:
    quiet: dict[str, Any] = {"without_gossip": True, "without_heartbeat": True, "without_mingle": True}
    worker = app.WorkController(pool="threads", concurrency=JOB_THREADS, use_eventloop=False, **quiet)
    beat = Service(app, max_interval=1, scheduler_cls=app.conf.beat_scheduler)
    Thread(target=beat.start, daemon=True).start()
    worker.start()
