"""Long jobs beside the embedded server."""

import os
import signal
import sys
from pathlib import Path

import pytest

from tests.services import wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It finds processes in /proc.")


def job_processes(server):
    threads = Path(f"/proc/{server.pid}/task").iterdir()
    children = [int(id) for thread in threads for id in (thread / "children").read_text().split()]
    return [id for id in children if b"audit.export" in Path(f"/proc/{id}/cmdline").read_bytes()]


def has_ended(id):
    try:
        return Path(f"/proc/{id}/stat").read_text().rpartition(") ")[2][0] == "Z"
    except OSError:
        return True


def test_an_export_runs_in_a_humble_process_that_ends_with_the_server(site):
    site.init()
    token, server = site.run("token", "admin").stdout.strip(), site.start("serve")
    path = f"/api/v1/exports/{site.request('/api/v1/exports', token, {'report': 'access'})[1]['id']}"
    (job,) = wait_for(lambda: job_processes(server), errors=OSError)
    wait_for(lambda: os.getpriority(os.PRIO_PROCESS, job) > os.getpriority(os.PRIO_PROCESS, server.pid))

    server.send_signal(signal.SIGKILL)
    wait_for(lambda: has_ended(job))
    assert not list((site.folder / "data").glob("exports/*.*"))

    site.start("serve")
    wait_for(lambda: site.request(path, token)[1]["status"] == "done")
    assert "Traceback" not in site.log.read_text()
