"""Spreads a periodic job over its period.

Run flat out, it takes a core from the taps for a second, and its part in the database does so at full priority.
"""

from collections.abc import Callable
from time import monotonic, sleep

from tables.jobs import report_progress
from tables.models import Job

REST = 6
"""The longest rest, as a multiple of the step before it."""
REPORT_SECONDS = 1


def unhurried(row: Job, *, seconds: float) -> Callable[[int, int], None]:
    """In place of `report_progress`. It rests after each step, unless the job would then take more than `seconds`."""
    began = woke = reported = monotonic()

    def after_a_step(done: int, total: int) -> None:
        nonlocal woke, reported
        now = monotonic()
        if now - reported >= REPORT_SECONDS:
            report_progress(row, done, total)
            reported = now
        due = began + seconds * done / max(total, done, 1)
        sleep(max(0, min(REST * (now - woke), due - now)))
        woke = monotonic()

    return after_a_step
