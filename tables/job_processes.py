"""Runs long jobs in processes of low priority, for a worker that shares its own with the tablets' taps.

In a thread, an export would take the interpreter from every tap, and the worker's few threads from the seals.
Run as a module, this is one such process.
"""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from threading import Thread

NICENESS = 5
"""Much lower in priority, and a busy machine would starve a job while it held SQLite's lock."""

_taken: set[int] = set()


def start(name: str, id: int) -> None:
    """Returns at once."""
    _taken.add(id)
    _lane(name).submit(_run, name, id).add_done_callback(lambda _: _taken.discard(id))


def has(id: int) -> bool:
    """Whether the job runs here, or waits its turn. The sweep cannot tell, and sends a waiting one again."""
    return id in _taken


def give_way() -> None:
    """Lower this process's priority, so that the taps go first on a machine that it shares with them."""
    if sys.platform != "win32":
        os.nice(NICENESS)


@cache
def _lane(name: str) -> ThreadPoolExecutor:
    """Jobs of one kind take turns, which leaves a core for the taps. An export does not wait for a verification."""
    return ThreadPoolExecutor(1, name)


def _run(name: str, id: int) -> None:
    # This very Pitbook, whatever packages lie in the working folder.
    path = os.pathsep.join(filter(None, [str(Path(__file__).parent.parent), os.environ.get("PYTHONPATH")]))
    env = os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1", "CELERY_SKIP_CHECKS": "1"}
    with subprocess.Popen([sys.executable, "-P", "-m", __name__, name, str(id)], stdin=subprocess.PIPE, env=env) as job:
        job.wait()


def end_with_parent() -> None:
    """The pipe closes however the parent ends. The sweep then finds the job, as after any lost worker.

    It is taken off standard input first. On Windows, NumPy does not load while a thread reads that (numpy#24290).
    """
    pipe = os.dup(sys.stdin.fileno())
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    Thread(target=_exit_at_end_of, args=[pipe], daemon=True).start()


def _exit_at_end_of(pipe: int) -> None:
    os.read(pipe, 1)
    os._exit(1)


def _main(name: str, id: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    give_way()
    end_with_parent()
    import django
    from celery import current_app

    django.setup()
    current_app.loader.import_default_modules()
    current_app.tasks[name](int(id))


if __name__ == "__main__":
    _main(*sys.argv[1:])
