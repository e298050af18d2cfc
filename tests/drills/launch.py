"""Runs a module with the clock that the drill sets: `python -m tests.drills.launch MODULE ARGUMENTS`.

The file that DRILL_CLOCK names says how many seconds this process is ahead. The machine's clock is never touched.
"""

import datetime
import importlib
import os
import runpy
import sys
import time
from pathlib import Path
from uuid import uuid4

READ_THE_CLOCK = ["tables.clock", "django.utils.timezone", "celery.app.base", "celery.worker.request"]


def set_clock(path):
    real_time = time.time

    class AnyDatetime(type):
        def __instancecheck__(cls, value):
            return isinstance(value, datetime.datetime)

    class Shifted(datetime.datetime, metaclass=AnyDatetime):
        combine = datetime.datetime.combine

        @classmethod
        def now(cls, tz=None):
            return datetime.datetime.fromtimestamp(time.time(), tz)

    time.time = lambda: real_time() + int(path.read_text())
    for module in map(importlib.import_module, READ_THE_CLOCK):
        assert module.datetime is datetime.datetime, f"{module.__name__} no longer reads the clock this way."
        module.datetime = Shifted


def ignore_keys():
    """Break the product on purpose, so that every request counts as new."""
    import django

    django.setup()
    from tables.api import routes

    read_key = routes.read_key
    routes.read_key = lambda header, *rest: read_key(str(uuid4()), *rest)


if __name__ == "__main__":
    set_clock(Path(os.environ["DRILL_CLOCK"]))
    if os.environ.get("DRILL_IGNORE_KEYS"):
        ignore_keys()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
