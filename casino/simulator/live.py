"""Keeping tables in play at their real pace, beside people who may do anything to them."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NoReturn

from django.db import close_old_connections

from casino.simulator.floor import Floor, Waits
from casino.simulator.house import TablePlan
from casino.simulator.table import SimulatedTable
from payouts import Invalid, Refusal, odds
from payouts.odds.prices import prices
from tables import clock, steady
from tables.actor import SYSTEM
from tables.errors import Problem
from tables.journal.turns import holding
from tables.models import Table

log = logging.getLogger(__name__)

RETRY = timedelta(seconds=20)
LONG_GAP = timedelta(minutes=30)


@dataclass(frozen=True)
class _Playing:
    floor: Floor
    waits: Waits


class LiveTable:
    """Whenever someone else has written to the table, or an act fails, it starts again from the books."""

    def __init__(self, plan: TablePlan, seed: int) -> None:
        self.plan = plan
        self.seed = seed
        self.due: datetime = clock.now()
        self._playing: _Playing | None = None
        self._length = 0

    def step(self) -> None:
        now = clock.now()
        if now < self.due:
            return
        playing = self._playing
        # Unless this step succeeds, the next starts afresh.
        self._playing = None
        self.due = now + RETRY
        if not playing:
            self._learn_the_chart()
        try:
            with holding([self.plan.code], by=SYSTEM):
                if not playing or self._length != self._written():
                    playing = self._start(now)
                playing.floor.now = now
                seconds = next(playing.waits, None)
                self._length = self._written()
        except (Invalid, Problem, Refusal) as reason:
            log.info("%s waits: %s", self.plan.code, reason)
            return
        if seconds is not None:
            self._playing = playing
            self.due = now + timedelta(seconds=seconds)

    def _learn_the_chart(self) -> None:
        """Solving a game takes a moment, which must not be spent holding the database."""
        rule_set = Table.objects.get(code=self.plan.code).rule_set
        rules = rule_set.newest.rules if rule_set else None
        if rules and odds.has_odds(rules):
            prices(rules)

    def _written(self) -> int:
        return Table.objects.values_list("length", flat=True).get(code=self.plan.code)

    def _start(self, now: datetime) -> _Playing:
        floor = Floor(self.seed, now, live=True)
        table = SimulatedTable(floor, self.plan)
        if table.period and table.seats and not table.off_limits and now - table.last_record > LONG_GAP:
            # The demo was stopped. Its players left then, or their ratings would run for days.
            with clock.replaced(lambda: table.last_record):
                table.pick_up()
                table.seats.clear_table()
            table = SimulatedTable(floor, self.plan)
        return _Playing(floor, table.run())


def keep_playing(plans: Sequence[TablePlan], seed: int) -> NoReturn:
    tables = [LiveTable(plan, seed) for plan in plans]
    audit_due = clock.now()
    while True:
        time.sleep(1)
        try:
            if steady.reckon().doubted:  # the demo's laptop slept
                steady.look(believe=True)
            for table in tables:
                table.step()
            now = clock.now()
            if now >= audit_due:
                audit_due = now + LONG_GAP
                with suppress(Refusal):  # a visitor closed the day first, or let the auditor go
                    next(Floor(seed, now).audit())
        except Exception:
            log.exception("The simulated play stumbled, and goes on")
            close_old_connections()
