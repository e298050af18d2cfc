"""Runs long jobs in processes of low priority, for a worker that shares its own with the tablets' taps.

In a thread, an export would take the interpreter from every tap, and the worker's few threads from the seals.
Run as a module, this is one such process.
"""

import gc
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from threading import Event, Thread

NICENESS = 5
"""Much lower in priority, and a busy machine would starve a job while it held SQLite's lock."""

LOOK_SECONDS: float = 5
MOST_IDLE_LOOKS = 18
"""A process whose job has not been running at so many looks in a row is frozen, before its start or after."""

replaceable = Event()
"""Set in a process that does one job at a time, and that something will replace."""

_taken: set[int] = set()


def start(name: str, id: int, is_running: Callable[[], bool], on_frozen: Callable[[], None]) -> None:
    """Returns at once."""
    _taken.add(id)
    _lane(name).submit(_run, name, id, is_running, on_frozen).add_done_callback(lambda _: _taken.discard(id))


def has(id: int) -> bool:
    """Whether the job runs here, or waits its turn. The sweep cannot tell, and sends a waiting one again."""
    return id in _taken


def end_if_replaceable() -> None:
    """Nothing else stops a job that has hung, and frees what it holds."""
    if replaceable.is_set():
        os._exit(1)


def give_way() -> None:
    """Lower this process's priority, so that the taps go first on a machine that it shares with them."""
    if sys.platform != "win32":
        os.nice(NICENESS)


@cache
def _lane(name: str) -> ThreadPoolExecutor:
    """Jobs of one kind take turns, which leaves a core for the taps. An export does not wait for a verification."""
    return ThreadPoolExecutor(1, name)


def _run(name: str, id: int, is_running: Callable[[], bool], on_frozen: Callable[[], None]) -> None:
    # This very Pitbook, whatever packages lie in the working folder.
    path = os.pathsep.join(filter(None, [str(Path(__file__).parent.parent), os.environ.get("PYTHONPATH")]))
    env = os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1", "CELERY_SKIP_CHECKS": "1"}
    with subprocess.Popen([sys.executable, "-P", "-m", __name__, name, str(id)], stdin=subprocess.PIPE, env=env) as job:
        if not _wait_or_kill(job, is_running):
            on_frozen()


def _wait_or_kill(process: subprocess.Popen[bytes], is_running: Callable[[], bool]) -> bool:
    """Whether it ended by itself."""
    idle = 0
    while idle < MOST_IDLE_LOOKS:
        try:
            process.wait(LOOK_SECONDS)
        except subprocess.TimeoutExpired:
            idle = 0 if is_running() else idle + 1
        else:
            return True
    process.kill()
    return False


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
    gc.disable()  # modules last as long as the process, so there is no garbage among them
    import django
    from celery import current_app

    from tables import job_processes  # not this module, which runs as __main__

    job_processes.replaceable.set()
    django.setup()
    current_app.loader.import_default_modules()
    gc.freeze()
    gc.enable()
    current_app.tasks[name](int(id))


if __name__ == "__main__":
    _main(*sys.argv[1:])
