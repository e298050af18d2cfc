"""One fault of each kind that needs neither a mount nor a long wait. `python -m tests.drills` is the long form."""

import os
import subprocess
import sys

import pytest

from tests.drills.clock import compiler
from tests.drills.processes import ROOT
from tests.services import NotInstalled

KINDS = {"kill_web", "kill_web_child", "kill_worker", "kill_redis", "kill_postgres"}
KINDS |= {"lose_replies", "hang_up", "send_duplicates", "step_clock_back", "worker_seconds_ahead"}
KINDS |= {"freeze_postgres", "freeze_redis", "hold_table", "hold_house"}

if os.environ.get("DATABASE_URL"):  # it starts its own PostgreSQL, so one pass is enough

    @pytest.mark.skipif(sys.platform != "linux", reason="The drill waits for its processes' ends as only Linux can.")
    def test_the_books_are_whole_after_each_kind_of_fault(site):
        try:
            compiler()
        except NotInstalled as missing:
            pytest.skip(str(missing))
        command = [sys.executable, "-m", "tests.drills", "--short"]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        assert set(done.stdout.split()) >= KINDS
