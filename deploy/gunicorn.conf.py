"""The web process: `gunicorn --config deploy/gunicorn.conf.py`."""

import atexit
import os
import shutil
import sys
import tempfile

from gunicorn.glogging import Logger

from casino.logs import Json

wsgi_app = "casino.wsgi:application"
bind = (os.environ.get("PITBOOK_BIND") or "127.0.0.1:8000").split(",")
workers = os.environ.get("PITBOOK_WEB_PROCESSES") or min(os.cpu_count() or 2, 8)
threads = os.environ.get("PITBOOK_WEB_THREADS") or 4  # each keeps a connection to the database
worker_class = "gthread"
keepalive = 75  # longer than nginx's, so that it is nginx that closes an idle connection
limit_request_line = 8190  # a feed's cursor takes up to 7 bytes for each table
graceful_timeout = 20
preload_app = True
control_socket_disable = True
loglevel = "warning"
if os.access("/dev/shm", os.W_OK):
    worker_tmp_dir = "/dev/shm"  # a process touches a file there at every request, which on a disk may have to wait

# The workers keep their metrics in files here. It must be named before the application is loaded.
if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
    folder = tempfile.mkdtemp(prefix="pitbook-metrics-")
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
    master = os.getpid()

    @atexit.register
    def remove_folder():
        if os.getpid() == master:  # a worker that exits runs this too
            shutil.rmtree(folder, ignore_errors=True)


class JsonLogger(Logger):
    def setup(self, cfg):
        super().setup(cfg)
        for handler in self.error_log.handlers:
            handler.setFormatter(Json())


logger_class = JsonLogger


def pre_fork(server, worker):
    """With a process for each core, each keeps to its own: its threads take turns anyway, and do so more cheaply."""
    cores = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []
    taken = [other.core for other in server.WORKERS.values()]
    worker.core = min(cores, key=taken.count) if len(cores) == server.num_workers else None


def post_fork(server, worker):
    if worker.core is not None:
        os.sched_setaffinity(0, [worker.core])
        sys.setswitchinterval(0.002)  # on one core, a thread that wakes to ask for the interpreter stops its holder


def on_starting(server):
    from casino import startup

    startup.check_or_exit()
