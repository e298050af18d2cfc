"""`kill -9`, and a new start."""

import time

from django.db import connection

from tables.models import Job
from tests.drills.drill import PATIENCE
from tests.drills.processes import children, frozen


def kill_worker(drill):
    """It is frozen first, to be sure that it dies in the middle of a job."""
    worker = drill.site.worker
    drill.await_worker()
    odds_to_do = Job.objects.filter(name="audit.work_out_odds").exclude(status=Job.Status.DONE)
    drill.until("the odds, which an export would wait behind", lambda: not odds_to_do.exists())
    drill.set_pace(brisk=())
    for _ in range(20):
        job = drill.ask_for_export()
        pool = children(worker.process)
        deadline = time.monotonic() + PATIENCE
        while job.filter(status=Job.Status.WAITING).exists():
            assert time.monotonic() < deadline, "The worker takes no jobs."
            time.sleep(0.005)
        time.sleep(drill.chance.uniform(0, 0.05))
        with frozen(*pool):
            if job.filter(status=Job.Status.RUNNING).exists():
                worker.stop()
                worker.start()
                return
    raise AssertionError("The worker was never caught in a job.")


def kill_redis(drill):
    """Jobs are still queued and tables still deal without it, and the worker finds it again by itself."""
    drill.await_worker()
    drill.site.redis.stop()
    with drill.promptly("a request with Redis down"):
        drill.ask_for_export()
    drill.let_play()
    drill.site.redis.start()
    drill.meanwhile("the worker to find Redis again", drill.ask_for_export().filter(attempts__gt=0).exists)


def kill_postgres(drill):
    connection.close()
    drill.site.postgres.stop()
    drill.site.postgres.start()


def kill_web(drill):
    drill.site.web.stop()
    drill.site.web.start()


def kill_web_child(drill):
    drill.chance.choice(children(drill.site.web.process)).kill()
