"""The Celery jobs. Each only calls the module that does the work."""

from audit import odds
from tables.jobs import job
from tables.models import Job


@job("audit.work_out_odds")
def work_out_odds(row: Job) -> None:
    odds.work_out(**row.arguments)


@job(odds.CHANGES)
def work_out_changes(row: Job) -> None:
    odds.work_out_changes(**row.arguments)
