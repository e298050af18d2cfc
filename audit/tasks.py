"""The Celery jobs. Each only calls the module that does the work."""

from datetime import date
from functools import partial
from typing import Any

from audit import clock_watch, exports, nightly, odds, pruning, retries, rollups
from audit.evidence.seals import seal_at_leisure
from audit.evidence.verdict import Broken, VerificationResult
from audit.protection.job import watch
from audit.reports import swings
from tables.actions import verifications
from tables.job_pace import unhurried
from tables.jobs import job, report_progress
from tables.models import Casino, Job


@job("audit.work_out_odds", long=True)
def work_out_odds(row: Job) -> None:
    odds.work_out(row.arguments["rule_set"])


@job(odds.CHANGES, long=True)
def work_out_changes(row: Job) -> None:
    odds.work_out_changes(row.arguments["rule_set"])


@job("audit.roll_up")
def roll_up(row: Job) -> dict[str, int]:
    return {"records": rollups.catch_up(unhurried(row, seconds=10))}


@job("audit.seal")
def seal(row: Job) -> dict[str, Any] | None:
    if not Casino.objects.exists():
        return None
    try:
        return {"seal": seal_at_leisure(unhurried(row, seconds=10)).number}
    except Broken as error:  # which stands as a trouble already, and the next minute's job tries again
        return {"unsealed": error.message}


@job(verifications.JOB, long=True)
def verify(row: Job) -> VerificationResult:
    return nightly.check(progress=partial(report_progress, row))


@job("audit.queue_nightly")
def queue_nightly(row: Job) -> None:
    nightly.queue_if_due()


@job(nightly.JOB, long=True)
def run_nightly(row: Job) -> VerificationResult:
    return nightly.run(date.fromisoformat(row.key), partial(report_progress, row))


@job(exports.JOB, long=True)
def export(row: Job) -> dict[str, Any]:
    return exports.make(row)


@job("audit.watch_clock")
def watch_clock(row: Job) -> None:
    clock_watch.watch()


@job(retries.JOB)
def retry(row: Job) -> dict[str, int]:
    return {"retried": retries.retry_failed()}


@job("audit.prune")
def prune(row: Job) -> dict[str, int]:
    return pruning.prune()


@job("audit.flag_swings")
def flag_swings(row: Job) -> dict[str, int]:
    return {"exceptions": swings.flag_swings()}


@job("audit.protect_games")
def protect_games(row: Job) -> dict[str, int]:
    return watch(unhurried(row, seconds=25))
