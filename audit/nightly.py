"""The verification that follows each gaming day, or that an auditor asks for, and the alerts that it raises."""

from datetime import date, datetime, timedelta
from hashlib import sha256

from audit.evidence import bookmarks, keys, seal_files
from audit.evidence.noted import SealsMissing
from audit.evidence.seals import raise_alert
from audit.evidence.verdict import Broken, Progress, VerificationResult, quietly
from audit.evidence.verify import verify_database, verify_in_turn
from audit.exports import file_pack
from tables import clock, jobs, steady, troubles
from tables.actions.oversight import flag
from tables.actor import SYSTEM
from tables.clock import DAY
from tables.facts.oversight import AlertRaised
from tables.models import HOUSE, Casino, Job, Record, record_id
from tables.selectors.scope import code_of

JOB = "audit.nightly"
GRACE = timedelta(hours=1)
"""For the tables to be rolled over once the day has ended."""
TROUBLE = "verification"
FAILED = (
    "Verification failed, so the books may have been tampered with. `pitbook verify` and an auditor's Evidence page"
    " name the fault. This stands until the night's verification passes, or one that an auditor asks for."
)
"""The fault's own words may quote a row, which is not for an administrator's every page."""


def queue_if_due() -> Job | None:
    """Queue the job for the last gaming day that is over. Its key keeps it to once a day."""
    casino = Casino.objects.first()
    if not casino:
        return None
    today, _ = casino.calendar.place(steady.reckon().for_jobs - GRACE)
    day = today - DAY
    if day < _first_day():
        return None
    return jobs.queue(JOB, day.isoformat())


def run(day: date, progress: Progress = quietly) -> VerificationResult:
    """Verify once, then file the pack of each day up to `day` that no finished job has covered."""
    casino = Casino.objects.get()
    done = Job.objects.filter(name=JOB, status=Job.Status.DONE, key__lt=day.isoformat()).order_by("key")
    result = check(in_turn=True, progress=progress)
    first = _day_after(done.last())
    if first is None:
        first = day if casino.simulated else min(day, _first_day())
    days = [first + DAY * offset for offset in range((day - first).days + 1)]
    for each in days:
        file_pack(each)
    return result | {"days": [each.isoformat() for each in days]}


def check(
    *, in_turn: bool = False, settle_since: datetime | None = None, progress: Progress = quietly
) -> VerificationResult:
    """Verify the database against the key that signs here. Returns a job's result.

    `in_turn` spares the history whose turn it is not. After a fault, the next such run spares none.
    """
    with seal_files.pause():  # or a key just made could be seen before the seal that it signs
        held = keys.held()
    try:
        if in_turn:
            verdict = verify_in_turn(held, progress=progress)
        else:
            verdict = verify_database(held, settle_since=settle_since, progress=progress)
    except Broken as error:
        bookmarks.forget()
        fault = sha256(error.message.encode()).hexdigest()
        raise_alert(f"verify:{clock.now().date()}:{fault}", f"Verification failed. {error.message}")
        if not isinstance(error, SealsMissing):  # sealing's own trouble, which ends as soon as they are back
            troubles.report(TROUBLE, FAILED)
        return {"intact": False, "summary": [error.message]}
    troubles.heal(TROUBLE)
    for finding in verdict.findings:
        id = record_id(finding.stream, finding.seq)
        alert = AlertRaised(topic="settles_otherwise", text=finding.text, subject=str(id), round=finding.round)
        flag(code_of(id), by=SYSTEM, finding=alert)
    return {"intact": True, "summary": list(verdict.lines()), **verdict.as_json()}


def _first_day() -> date:
    return Record.objects.values_list("day", flat=True).get(stream=HOUSE, seq=1)


def _day_after(job: Job | None) -> date | None:
    return date.fromisoformat(job.key) + DAY if job else None
