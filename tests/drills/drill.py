"""A floor that deals while faults strike it, and what the faults ask of it. Play resumes after each."""

import random
import time
from collections import Counter
from contextlib import contextmanager
from datetime import timedelta

from django.core.management import call_command

from tables import troubles
from tables.actions import house
from tables.models import Job, Table
from tests.drills.network import Line, status_of
from tests.drills.site import WEB_PROCESSES, WEB_THREADS
from tests.drills.table import DealingTable
from tests.floor import BLACKJACK, Floor

TABLES = 3
PATIENCE = 120
EXPORTS = [("hold", "xlsx"), ("penetration", "pdf"), ("slips", "csv"), ("bundle", "")]
LONGEST_HOLD_UP = 5
"""In seconds, for a request that a fault must not stop. It catches a wait, and is no measure of speed."""
CROWD = 3 * WEB_PROCESSES * WEB_THREADS
"""So many requests that, if each kept a thread for its 3 s, the last would wait longer than that."""


def next_tick(name, moment):
    """The periodic jobs of this name that are queued from a moment on, and not by a clock that was far ahead."""
    return Job.objects.filter(name=name, queued_at__range=(moment, moment + timedelta(hours=1)))


class Drill:
    def __init__(self, site, seed, schedule, tell):
        self.site, self.chance = site, random.Random(seed)
        self.schedule, self.tell, self.struck = schedule, tell, Counter()
        call_command("migrate", verbosity=0)
        site.start()
        self.floor, self.tables = Floor(), []
        staff = {name: self.floor.token(name) for name in ("pit", "cashier")}
        rules = house.save_rule_set(by=self.floor.admin, name="Blackjack", rules=BLACKJACK)  # its odds take seconds
        for code in (f"BJ{number + 1}" for number in range(TABLES)):
            house.add_table(by=self.floor.admin, code=code, pit=self.floor.main_pit, rule_set=rules)
            self.floor.open(code, self.floor.hire(code))
            self.tables.append(DealingTable(code, site.port, seed, dealer=self.floor.token(code), **staff))
        self.opened = {table.code: table for table in Table.objects.all()}
        self.auditor, self.office = self.floor.token("auditor"), Line(site.port, random.Random(seed))
        self.admin = self.floor.token("admin")
        self.exports, self.hold_ups, self.seen_to_heal = [], {}, set()

    def run(self):
        for table in self.tables:
            table.start()
        try:
            self.let_play()
            while fault := self.schedule.take():
                self.strike(fault)
        finally:
            for table in self.tables:
                table.close()
            for table in self.tables:
                table.join()

    def strike(self, fault, remark=""):
        self.struck[fault.__name__] += 1
        self.tell(f"{self.struck.total():4} {fault.__name__}{remark}")
        fault(self)
        self.let_play()

    def meanwhile(self, what, condition, *, only_exports_wait=False):
        """A long wait for the worker, in which the faults that do not disturb it go on striking."""

        def met():
            if condition():
                return True
            if fault := self.schedule.take_early(only_exports_wait=only_exports_wait):
                self.strike(fault, f", while waiting for {what}")
                return condition()
            return False

        self.until(what, met)

    def one_and_the_others(self):
        one = self.chance.choice(self.tables)
        return one, [table for table in self.tables if table is not one]

    def let_play(self, tables=None):
        """They are still brisk afterwards, so that the next fault finds requests under way."""
        tables = tables or self.tables
        goals = {table.line: len(table.line.answered) + self.chance.randint(1, 3) for table in tables}
        self.until("play to go on", lambda: all(len(line.answered) >= n for line, n in goals.items()), brisk=tables)

    def ask_for_export(self, *order):
        report, format = order or self.chance.choice(EXPORTS)
        self.exports.append(self.office.post(self.auditor, "exports", report=report, format=format)["id"])
        return Job.objects.filter(pk=self.exports[-1])

    def await_worker(self):
        """Until the worker, which may be starting, has a connection to lose."""
        self.until("the worker to listen", lambda: any(c["cmd"] == "brpop" for c in self.site.redis_clients()))

    def await_done(self, what, job):
        self.meanwhile(what, job.filter(status=Job.Status.DONE).exists)

    def expect(self, path, status):
        with self.promptly(path):
            found = status_of(self.site.port, path, LONGEST_HOLD_UP)
        assert found == status, f"{path} answered {found}, not {status}."

    def await_readiness(self, status):
        def is_so():
            with self.promptly("/readyz"):
                return status_of(self.site.port, "/readyz", LONGEST_HOLD_UP) == status

        self.until(f"/readyz to answer {status}", is_so)

    @contextmanager
    def promptly(self, what, within=LONGEST_HOLD_UP):
        began = time.monotonic()
        yield
        self.note_wait(what, time.monotonic() - began, within)

    def note_wait(self, what, seconds, within=LONGEST_HOLD_UP):
        self.hold_ups[what] = max(seconds, self.hold_ups.get(what, 0))
        assert seconds < within, f"Waited {seconds:.1f} s for {what}."

    def troubles(self, reader):
        return {trouble["key"]: trouble["text"] for trouble in self.office.get(reader, "troubles")}

    def shows(self, key):
        return all(key in self.troubles(reader) for reader in (self.auditor, self.admin))

    def is_over(self, key):
        return key not in self.troubles(self.auditor)

    def begin_calm(self, key):
        """Pitbook leaves a trouble standing if it comes again and again, so time passes first."""
        self.site.clock.skip(troubles.SETTLING)
        self.meanwhile(f"the trouble {key!r} to be over", lambda: self.is_over(key))

    def await_trouble(self, key):
        self.meanwhile(f"the trouble {key!r}", lambda: self.shows(key))

    def let_heal(self, key):
        """The first time, the worker and the clock are left alone until it has. Later, it must before it next comes."""
        if key not in self.seen_to_heal:
            self.meanwhile(f"the trouble {key!r} to heal", lambda: self.is_over(key))
            self.seen_to_heal.add(key)

    def set_pace(self, brisk):
        for table in self.tables:
            if table in brisk:
                table.brisk.set()
            else:
                table.brisk.clear()

    def until(self, what, condition, *, brisk=()):
        """Returns what `condition` gave. Only the tables that are `brisk` deal at speed meanwhile."""
        began = time.monotonic()
        while not (found := condition()):
            self.set_pace(brisk)
            self.site.supervise()
            assert not any(table.failure for table in self.tables), "A table stopped."
            waited = time.monotonic() - began
            assert waited < PATIENCE, f"Waited {PATIENCE} s for {what}."
            time.sleep(0.02 if brisk else 0.25)
        return found
