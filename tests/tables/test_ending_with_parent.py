"""A job's own process ends with its parent."""

import subprocess
import sys
from select import select

from tests.site import ROOT

JOB = """
import sys, time
from tables.job_processes import end_with_parent
end_with_parent()
print(f"Standard input holds {sys.stdin.read()!r}", flush=True)
time.sleep(60)
"""


def test_a_job_watches_its_parent_and_leaves_standard_input_free():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", JOB], cwd=ROOT, **pipes) as job:
        assert select([job.stdout], [], [], 30)[0], "Reading standard input waits."
        assert job.stdout.readline() == "Standard input holds ''\n"
        assert job.poll() is None
        job.stdin.close()
        assert job.wait(30) == 1
