"""Looks, from each web process, for the troubles that no job could report: no jobs run, or the database is failing."""

import logging
from dataclasses import dataclass
from threading import Thread
from time import monotonic, sleep

from django.core.signals import request_started
from django.db import Error, connection

from casino.monitoring import health
from tables import strays, troubles, waits
from tables.models import Job

log = logging.getLogger(__name__)

EVERY_SECONDS = 15
QUIET_SECONDS = 120
"""Some periodic job ends every five seconds while all is well."""

NO_JOBS = (
    "No job has been done for two minutes, so nothing is being sealed, verified or exported. Start `pitbook worker`,"
    " `pitbook beat` and Redis, or restart `pitbook serve`. The tables can go on dealing."
)
DATABASE = {
    "cannot write": "The database's disk is full or read-only, so taps may be refused. Make room on it, or mend it.",
    "locked": "Something holds a lock that every tap needs. Find that session or process in the database, and end it.",
    "no database": "The database does not answer, so no tap is being taken. Start it, or mend the way to it.",
}
"""By what `/readyz` says."""


@dataclass
class Watch:
    """It goes by the monotonic clock alone, so a wrong clock neither raises a trouble here nor hides one."""

    heard_at: float
    last_done: int | None = None
    last_state: str = "ok"

    def look(self, now: float) -> None:
        state = health.database_state()
        if state in DATABASE:
            self.heard_at = now  # the jobs are not to blame
            if state == self.last_state:  # a restart or a moment's lock is no trouble
                troubles.report("database", DATABASE[state])
        else:
            troubles.heal("database")
            self._look_at_jobs(now)
            strays.compare("web process")
        self.last_state = state

    def _look_at_jobs(self, now: float) -> None:
        ticks = Job.objects.filter(status=Job.Status.DONE, key__startswith="tick:")
        done = ticks.order_by("pk").values_list("pk", flat=True).last() or 0
        if self.last_done is not None and done > self.last_done:
            self.heard_at = now
            troubles.heal("jobs")
        elif now - self.heard_at >= QUIET_SECONDS:
            troubles.report("jobs", NO_JOBS)
        self.last_done = done


def start(**_: object) -> None:
    """For `request_started`: a thread does not cross gunicorn's fork, so each process starts its own."""
    if request_started.disconnect(start):
        Thread(target=_keep_watch, name="watch", daemon=True).start()


def _keep_watch() -> None:
    watch = Watch(heard_at=monotonic())
    while True:
        sleep(EVERY_SECONDS)
        try:
            with waits.request():  # or a held lock would keep its own trouble from being shown
                watch.look(monotonic())
        except Error as error:
            log.warning("The installation could not be looked at: %s", error)
        finally:
            connection.close()
