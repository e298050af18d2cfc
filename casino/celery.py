"""The Celery app: on Redis if REDIS_URL is set, and otherwise within one process."""

import os

from celery import Celery
from django.conf import settings

from casino.serving import broker

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")

EVERY: dict[str, int] = {
    "audit.seal": 60,
    "audit.queue_nightly": 300,
    "audit.retry": 60,
    "audit.roll_up": 5,
    "audit.flag_swings": 3600,
    "audit.protect_games": 30,
    "audit.watch_clock": 15,
    "audit.prune": 600,
}
"""The periodic jobs, and their periods in seconds."""


def _every(seconds: int, task: str, *args: object) -> dict[str, object]:
    """It has no `expires`, which the beat would set by its clock and a worker would judge by another."""
    return {"task": task, "args": args, "schedule": seconds}


app = Celery("pitbook", include=["tables.jobs", "audit.tasks"])
app.set_default()
app.conf.update(
    task_ignore_result=True,
    worker_hijack_root_logger=False,
    worker_enable_remote_control=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    beat_scheduler="casino.serving.scheduler:Scheduler",
    beat_schedule={
        "sweep": _every(5, "tables.sweep"),
        **{name: _every(seconds, "tables.tick", name, seconds) for name, seconds in EVERY.items()},
    },
)
if settings.REDIS_URL:
    # A request that queues a job must not wait long for a Redis that is down.
    quick = {"socket_connect_timeout": 1, "socket_timeout": 2, "max_retries": 0}
    # Nor is Redis told what was received, since the sweep resends. When that failed, a busy worker stopped for good.
    app.conf.update(
        broker_url=broker.verifying(settings.REDIS_URL), broker_transport_options=quick | {"ack_emulation": False}
    )
else:
    # This transport's loop acknowledges only every two seconds, so a limit on prefetching would stall it.
    app.conf.update(
        broker_url="memory://localhost",
        broker_transport_options={"polling_interval": 0.05},
        worker_prefetch_multiplier=0,
    )
