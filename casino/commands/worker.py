"""Run jobs, as a Celery worker on Redis. Any number may run."""

import gc
import os
from argparse import ArgumentParser, Namespace

from celery.signals import task_postrun, worker_process_init
from django.db import connections

from audit.rollups import expectation
from casino.commands import CommandError
from casino.serving import workers
from tables import job_freezes, job_processes, job_slots

FOR_SHORT_JOBS = 3
"""Processes that no export or verification takes. Two other jobs may be resting in them when a seal is due."""


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "It runs PITBOOK_JOB_PROCESSES long jobs at once (default: 4), and seals beside them."


def run(args: Namespace) -> None:
    processes = os.environ.get("PITBOOK_JOB_PROCESSES") or "4"
    if not (processes.isdecimal() and int(processes)):
        raise CommandError(f"PITBOOK_JOB_PROCESSES must be a whole number from 1, not {processes!r}.")
    job_processes.give_way()
    job_processes.replaceable.set()
    job_slots.make(int(processes))
    concurrency = int(processes) + FOR_SHORT_JOBS
    worker_process_init.connect(job_freezes.Pool(concurrency).join, weak=False)
    worker_process_init.connect(_set_aside_what_is_shared, weak=False)
    task_postrun.connect(_free_what_it_left, weak=False)
    alone = "--without-gossip", "--without-mingle", "--without-heartbeat"
    workers.start("worker", f"--concurrency={concurrency}", "--prefetch-multiplier=1", *alone, prepare=_share_odds)


def _share_odds() -> None:
    expectation.prepare()
    connections.close_all()  # a connection must not cross a fork


def _set_aside_what_is_shared(**_: object) -> None:
    """Or each collection would walk every loaded module, and so copy the pages that the processes share."""
    gc.freeze()


def _free_what_it_left(**_: object) -> None:
    """Related rows refer to one another, and Python would let those of many jobs pile up before it looked for them."""
    gc.collect()
