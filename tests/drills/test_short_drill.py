"""One fault of each kind. `python -m tests.drills` is the long form."""

import os
import subprocess
import sys

import pytest

from tests.drills.processes import ROOT

KINDS = {"kill_web", "kill_web_child", "kill_worker", "kill_redis", "kill_postgres"}
KINDS |= {"lose_replies", "hang_up", "send_duplicates", "step_clock_back"}

if os.environ.get("DATABASE_URL"):  # it starts its own PostgreSQL, so one pass is enough

    @pytest.mark.skipif(sys.platform != "linux", reason="The drill finds its processes' children in /proc.")
    def test_the_books_are_whole_after_each_kind_of_fault(site):
        command = [sys.executable, "-m", "tests.drills", "--faults", str(len(KINDS))]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        assert set(done.stderr.split()) >= KINDS
