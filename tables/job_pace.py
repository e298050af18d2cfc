"""Spreads a periodic job over its period.

Run flat out, it takes a core from the taps for a second, and its part in the database does so at full priority.
"""

from collections.abc import Callable
from time import monotonic, sleep

from tables.jobs import report_progress
from tables.models import Job

REST = 9
"""As a multiple of the step before it. On a busy machine a step takes longer, and so does its rest."""
LONGEST_REST_SECONDS = 0.5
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
        if done < total:
            to_spare = began + seconds * done / total - now
            sleep(max(0, min(REST * (now - woke), LONGEST_REST_SECONDS, to_spare)))
        woke = monotonic()

    return after_a_step
