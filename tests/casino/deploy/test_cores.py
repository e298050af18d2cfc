"""gunicorn's processes keep to a core each, where there is one for each."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from tests.services import free_port, wait_for
from tests.site import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only on Linux are they kept to a core.")


def start(site, cores, processes):
    env = site.env | {"PITBOOK_BIND": f"127.0.0.1:{free_port()}", "PITBOOK_WEB_PROCESSES": str(processes)}
    command = [sys.executable, "-m", "gunicorn", "--config", ROOT / "deploy" / "gunicorn.conf.py"]
    server = subprocess.Popen(command, env=env, cwd=site.folder, preexec_fn=lambda: os.sched_setaffinity(0, cores))
    site.stack.callback(server.wait)
    site.stack.callback(server.terminate)
    site.url = f"http://{env['PITBOOK_BIND']}"
    wait_for(lambda: site.request("/healthz")[0] == 200, 120, errors=OSError)
    return psutil.Process(server.pid)


def cores_of(server):
    return sorted(child.cpu_affinity() for child in server.children())


def test_one_that_is_replaced_leaves_its_core_to_the_next_and_an_extra_one_has_them_all(site):
    site.init()
    cores = sorted(os.sched_getaffinity(0))[:2]
    one_each = [[core] for core in cores]
    server = start(site, cores, len(cores))
    wait_for(lambda: cores_of(server) == one_each)
    ended = server.children()[-1]
    ended.kill()
    wait_for(lambda: ended not in server.children() and cores_of(server) == one_each, errors=psutil.Error)
    server.send_signal(signal.SIGTTIN)
    wait_for(lambda: cores_of(server) == sorted([*one_each, cores]))
