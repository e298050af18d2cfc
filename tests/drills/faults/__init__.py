"""The kinds of fault, and how often each comes. A fault is a function of the drill, and asserts what must hold."""

from tests.drills.faults import clocks, crashes, freezes, full_disks, lines, locks

SHORT = {
    crashes.kill_worker: 2,
    crashes.kill_redis: 2,
    crashes.kill_postgres: 3,
    crashes.kill_web: 3,
    crashes.kill_web_child: 9,
    clocks.step_clock_back: 5,
    clocks.worker_seconds_ahead: 1,
    freezes.freeze_postgres: 1,
    freezes.freeze_redis: 1,
    locks.hold_table: 1,
    locks.hold_house: 1,
    lines.lose_replies: 21,
    lines.hang_up: 21,
    lines.send_duplicates: 21,
}
LONG_ONLY = {
    freezes.freeze_web_process: 1,
    freezes.freeze_job_process: 1,
    full_disks.fill_seals_disk: 1,
    full_disks.fill_exports_disk: 1,
    full_disks.fill_database_disk: 1,
    clocks.worker_minutes_ahead: 1,
    clocks.leap_days_ahead: 1,
    clocks.leap_a_year_ahead: 1,
}
"""These need a mount, or wait for more than ten seconds."""
IN_A_HUNDRED = SHORT | LONG_ONLY
WEB_SIDE = {
    crashes.kill_web,
    crashes.kill_web_child,
    freezes.freeze_web_process,
    freezes.freeze_postgres,
    locks.hold_table,
    lines.lose_replies,
    lines.hang_up,
    lines.send_duplicates,
}
"""These neither need the worker nor keep it from its jobs for long, so they can strike while it is waited for."""
NEED_EXPORTS = {
    crashes.kill_worker,
    freezes.freeze_job_process,
    full_disks.fill_seals_disk,
    full_disks.fill_exports_disk,
}


class Schedule:
    """Each hundred has its share of every kind. The first begins with one of each, in order."""

    def __init__(self, kinds, count, chance):
        shares = [kind for kind in kinds for _ in range(IN_A_HUNDRED[kind])]
        rest = [kind for kind in kinds for _ in range(IN_A_HUNDRED[kind] - 1)]
        faults = [*kinds, *chance.sample(rest, len(rest))]
        while len(faults) < count:
            faults += chance.sample(shares, len(shares))
        self.to_come = faults[:count]

    def take(self):
        return self.to_come.pop(0) if self.to_come else None

    def take_early(self, *, only_exports_wait):
        """A fault that is due soon, and can strike during a wait. If there is a choice, the slow ones go first."""
        soon = self.to_come[:100]
        able = [fault for fault in soon if fault in WEB_SIDE]
        if only_exports_wait:
            able = sorted((fault for fault in soon if fault not in NEED_EXPORTS), key=IN_A_HUNDRED.get)
        if not able:
            return None
        self.to_come.remove(able[0])
        return able[0]
