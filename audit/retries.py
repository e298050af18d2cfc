"""Tries again the failed jobs that nobody would ask for a second time: packs, the last night's work, and odds."""

from django.db.models import Exists, OuterRef, Q

from audit import exports, nightly, odds
from tables import jobs
from tables.models import Job

JOB = "audit.retry"


def retry_failed() -> int:
    later = Job.objects.filter(name=nightly.JOB, status=Job.Status.DONE, key__gt=OuterRef("key"))
    packs = Q(name=exports.JOB, key__startswith="pack:")
    nights = Q(~Exists(later), name=nightly.JOB)
    return jobs.retry(Job.objects.filter(packs | nights | Q(name__in=["audit.work_out_odds", odds.CHANGES])))
