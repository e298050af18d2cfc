"""The job that deletes old exports' files, finished jobs and dead sign-ins, once a casino has said how old."""

from datetime import date, datetime, timedelta

from django.db.models import QuerySet

from audit import exports, nightly
from tables import steady, strays
from tables.actions import pruning
from tables.actor import SYSTEM
from tables.models import Casino, Job

MOST_EXPORTS = 200
"""In one run, whose record names each."""


def prune() -> dict[str, int]:
    """Says how many of each went. What is left of a backlog waits for the next run."""
    casino = Casino.objects.first()
    before = casino and _first_day_kept(casino)
    if not (casino and before):
        return {}
    cutoff = casino.calendar.starts(before)[0]
    old = list(_old_exports(cutoff)[:MOST_EXPORTS])
    for job in old:  # first, so that a run which is cut short leaves no file that nothing would look for again
        for file in exports.folder().glob(f"{job.pk}-*"):
            file.unlink(missing_ok=True)
    finished = list(_old_jobs(cutoff).values_list("pk", flat=True)[: pruning.MOST])
    gone = pruning.prune(by=SYSTEM, before=before, exports=old, jobs=finished)
    return {"exports": len(gone.exports), "jobs": gone.jobs, "sign_ins": gone.sign_ins}


def _first_day_kept(casino: Casino) -> date | None:
    """None while pruning is off or any clock is in doubt. A day is added for a leap too small to be noticed."""
    if not casino.prune_days:
        return None
    found = steady.look()
    strays.compare("worker")
    if found.doubted or strays.stray():
        return None
    return casino.calendar.place(found.ago(timedelta(days=casino.prune_days) + steady.LEAP))[0]


def _old_exports(cutoff: datetime) -> QuerySet[Job]:
    done = Job.objects.filter(name=exports.JOB, status=Job.Status.DONE, touched_at__lt=cutoff)
    return done.exclude(exports.IN_A_PACK).exclude(result__has_key="pruned").order_by("pk")


def _old_jobs(cutoff: datetime) -> QuerySet[Job]:
    """The last night that was done stays, with those after it, since the next goes on from there."""
    finished = Job.objects.filter(status__in=[Job.Status.DONE, Job.Status.FAILED], touched_at__lt=cutoff)
    nights = Job.objects.filter(name=nightly.JOB, status=Job.Status.DONE).order_by("key")
    last_night = nights.values_list("key", flat=True).last() or ""
    return finished.exclude(name=exports.JOB).exclude(name=nightly.JOB, key__gte=last_night)
