"""Playing a stretch of the past as fast as it can be written: every table in step, on a clock of its own."""

import heapq
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from audit.evidence import seal_files
from audit.evidence.seals import seal_now
from audit.evidence.verdict import Broken
from casino.simulator import house
from casino.simulator.faults import Faults
from casino.simulator.floor import HOUR, Floor, Waits
from casino.simulator.house import TablePlan
from casino.simulator.table import SimulatedTable
from tables import clock, waits
from tables.clock import DAY, Calendar
from tables.journal.turns import holding

log = logging.getLogger(__name__)

STEPS_TO_A_TRANSACTION = 200
AUDIT_AT = 3 * HOUR

Progress = Callable[[date, int], object]
"""Told each gaming day as it is reached, and the rounds so far."""


@dataclass(order=True)
class _Work:
    """A table's or the auditor's. Of two that are due together, the lower `rank` goes first."""

    due: datetime
    rank: int
    waits: Waits = field(compare=False)


def play_days(
    calendar: Calendar,
    plans: Sequence[TablePlan],
    days: int,
    seed: int,
    faults: Faults | None = None,
    progress: Progress | None = None,
) -> int:
    """Set up what is missing, and play the days up to yesterday that are not played yet. Returns the rounds."""
    today = calendar.today()
    start = calendar.starts(today - days * DAY)[0]
    with clock.replaced(lambda: start - HOUR):
        house.set_up(plans)
    _seal(start)
    floor = Floor(seed, start, last_day=today - DAY)
    play(floor, plans, calendar.starts(today)[0], faults, progress)
    return floor.rounds


def play(
    floor: Floor,
    plans: Sequence[TablePlan],
    until: datetime,
    faults: Faults | None = None,
    progress: Progress | None = None,
) -> None:
    """Play from the floor's time, or for each table from its last record if that is later."""
    tables = [SimulatedTable(floor, plan, faults) for plan in plans]
    queue = [_Work(max(floor.now, table.last_record), rank, table.run()) for rank, table in enumerate(tables)]
    queue.append(_Work(floor.now + AUDIT_AT, len(queue), floor.audit(floor.calendar.today())))
    heapq.heapify(queue)
    day_told = None
    with clock.replaced(lambda: min(floor.now, until)):
        while _is_due(queue, before=until):
            pause = min(until, _next_seal(floor, queue[0].due))
            with holding([plan.code for plan in plans], by=floor.pit_boss):
                waits.take_its_time()
                for _ in range(STEPS_TO_A_TRANSACTION):
                    if not _is_due(queue, before=pause):
                        break
                    _step(floor, queue)
            if not _is_due(queue, before=pause):
                _seal(pause)
            if progress and floor.day != day_told:
                day_told = floor.day
                progress(day_told, floor.rounds)


def _is_due(queue: list[_Work], *, before: datetime) -> bool:
    return bool(queue) and queue[0].due < before


def _step(floor: Floor, queue: list[_Work]) -> None:
    """Do the earliest work as far as its next wait."""
    work = heapq.heappop(queue)
    floor.now = work.due
    seconds = next(work.waits, None)
    if seconds is not None:
        work.due = floor.now + timedelta(seconds=seconds)
        heapq.heappush(queue, work)


def _next_seal(floor: Floor, after: datetime) -> datetime:
    """So that a bundle can keep to its days: after the auditor closes the last, and on each side of the roll-overs."""
    day, _ = floor.calendar.place(after)
    audited = floor.calendar.starts(day)[0] + AUDIT_AT + timedelta(minutes=1)
    end = floor.calendar.starts(day + DAY)[0]
    roll_overs = end - timedelta(minutes=floor.casino.early_count_minutes)
    return next(moment for moment in (audited, roll_overs, end) if after < moment)


def _seal(at: datetime) -> None:
    """A seal is never dated before the one that it follows. Play goes on without one, as on a real floor."""
    try:
        if last := seal_files.latest():
            at = max(at, last.seal.at)
        with clock.replaced(lambda: at):
            seal_now()
    except Broken as error:
        log.warning("The simulated play is not sealed: %s", error)
