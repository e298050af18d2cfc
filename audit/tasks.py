"""The Celery jobs. Each only calls the module that does the work."""

from functools import partial

from audit import odds, rollups
from tables.jobs import job, report_progress
from tables.models import Job


@job("audit.work_out_odds")
def work_out_odds(row: Job) -> None:
    odds.work_out(**row.arguments)


@job(odds.CHANGES)
def work_out_changes(row: Job) -> None:
    odds.work_out_changes(**row.arguments)


@job("audit.roll_up")
def roll_up(row: Job) -> dict[str, int]:
    return {"records": rollups.catch_up(partial(report_progress, row))}
