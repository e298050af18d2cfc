"""A floor that deals while faults strike it. Each fault is a method, and play resumes before the next."""

import os
import random
import signal
import time

from django.core.management import call_command
from django.db import connection

from tables.models import Job, Table
from tests.drills.network import Line
from tests.drills.processes import children, kill_with_children
from tests.drills.table import DealingTable
from tests.floor import BLACKJACK, Floor
from tests.services import wait_for

TABLES = 3
PATIENCE = 120
EXPORTS = [("hold", "xlsx"), ("penetration", "pdf"), ("slips", "csv"), ("bundle", "")]
LONGEST_HOLD_UP = 5
"""In seconds, for a request while Redis is down. It catches a wait for Redis, and is no measure of speed."""


class Drill:
    def __init__(self, site, seed):
        self.site, self.chance = site, random.Random(seed)
        call_command("migrate", verbosity=0)
        site.start()
        floor, self.tables = Floor(), []
        staff = {name: floor.token(name) for name in ("pit", "cashier")}
        for code in (f"BJ{number + 1}" for number in range(TABLES)):
            floor.add_table(code, BLACKJACK)
            floor.open(code, floor.hire(code))
            self.tables.append(DealingTable(code, site.port, seed, dealer=floor.token(code), **staff))
        self.opened = {table.code: table for table in Table.objects.all()}
        self.auditor, self.office = floor.token("auditor"), Line(site.port, random.Random(seed))
        self.exports, self.hold_ups = [], []

    def run(self, count, tell):
        """Every kind of fault comes once before any comes again. Those that take longest to heal come first."""
        kinds = [self.kill_worker, self.kill_redis, self.kill_postgres, self.step_clock_back, self.kill_web]
        kinds += [self.kill_web_child, self.lose_replies, self.hang_up, self.send_duplicates]
        faults = list(kinds)
        while len(faults) < count:
            faults += self.chance.sample(kinds, len(kinds))
        for table in self.tables:
            table.start()
        try:
            for number, fault in enumerate(faults[:count], 1):
                self.let_play()
                tell(f"{number:4} {fault.__name__}")
                fault()
            self.let_play()
        finally:
            for table in self.tables:
                table.closing.set()
            for table in self.tables:
                table.join()

    def kill_worker(self):
        """It is frozen first, to be sure that it dies in the middle of a job."""
        worker = self.site.worker
        self.await_worker()
        for _ in range(20):
            job = Job.objects.filter(pk=self.ask_for_export())
            deadline = time.monotonic() + PATIENCE
            while job.filter(status=Job.Status.WAITING).exists():
                assert time.monotonic() < deadline, "The worker takes no jobs."
                time.sleep(0.005)
            time.sleep(self.chance.uniform(0, 0.05))
            worker.signal_children(signal.SIGSTOP)
            if job.filter(status=Job.Status.RUNNING).exists():
                worker.stop()
                return worker.start()
            worker.signal_children(signal.SIGCONT)
        raise AssertionError("The worker was never caught in a job.")

    def kill_redis(self):
        """Jobs are still queued and tables still deal without it, and the worker finds it again by itself."""
        self.await_worker()
        self.site.redis.stop()
        began = time.monotonic()
        self.ask_for_export()
        self.hold_ups.append(time.monotonic() - began)
        assert self.hold_ups[-1] < LONGEST_HOLD_UP, f"With Redis down, a request took {self.hold_ups[-1]:.1f} s."
        self.let_play()
        self.site.redis.start()
        job = Job.objects.filter(pk=self.ask_for_export())
        self.until("the worker to find Redis again", job.filter(attempts__gt=0).exists)

    def kill_postgres(self):
        connection.close()
        kill_with_children(self.site.postgres.process)
        self.site.postgres.start()

    def step_clock_back(self):
        self.site.step_clock_back(self.chance.choice([90, 600, 3600]))

    def kill_web(self):
        self.site.web.stop()
        self.site.web.start()

    def kill_web_child(self):
        os.kill(self.chance.choice(children(self.site.web.process.pid)), signal.SIGKILL)

    def lose_replies(self):
        self.trouble(lambda line: line.lose_reply)

    def hang_up(self):
        self.trouble(lambda line: line.hang_up)

    def send_duplicates(self):
        self.trouble(lambda line: line.duplicate)

    def trouble(self, which):
        """The next request of every table meets it."""
        for table in self.tables:
            table.line.trouble = which(table.line)
        self.until("the troubled requests", lambda: not any(table.line.trouble for table in self.tables))

    def ask_for_export(self):
        report, format = self.chance.choice(EXPORTS)
        self.exports.append(self.office.post(self.auditor, "exports", report=report, format=format)["id"])
        return self.exports[-1]

    def await_worker(self):
        """Until the worker, which may be starting, has a connection to lose."""
        self.until("the worker to listen", lambda: any(c["cmd"] == "brpop" for c in self.site.redis_clients()))

    def let_play(self):
        goals = {table.line: len(table.line.answered) + self.chance.randint(2, 6) for table in self.tables}
        self.until("play to go on", lambda: all(len(line.answered) >= goal for line, goal in goals.items()))

    def until(self, what, condition):
        deadline = time.monotonic() + PATIENCE

        def met():
            self.site.supervise()
            assert not any(table.failure for table in self.tables), "A table stopped."
            assert time.monotonic() < deadline, f"Waited {PATIENCE} s for {what}."
            return condition()

        wait_for(met, 2 * PATIENCE)
