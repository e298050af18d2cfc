"""Starts Celery's worker or beat as a process of its own."""

import logging
from collections.abc import Callable

from celery.signals import setup_logging
from django.conf import settings

from casino import startup
from casino.celery import app
from casino.commands import CommandError


def start(*arguments: str, prepare: Callable[[], None] = lambda: None) -> None:
    if not settings.REDIS_URL:
        raise CommandError("REDIS_URL is not set. Without Redis, `pitbook serve` runs the jobs itself.")
    startup.check()
    prepare()
    logging.captureWarnings(True)
    setup_logging.connect(lambda **_: None, weak=False)  # any receiver stops Celery from replacing the site's log
    status: int | None = app.start(["--quiet", *arguments])
    if status:
        raise CommandError(f"Celery stopped with status {status}.")
