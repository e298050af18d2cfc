"""Tries again the failed jobs that nobody would ask for a second time: packs, the last night's work, and odds."""

from django.db.models import Exists, OuterRef, Q

from audit import exports, nightly, odds
from tables import jobs
from tables.models import Job

JOB = "audit.retry"


def retry_failed() -> int:
    later = Job.objects.filter(name=nightly.JOB, status=Job.Status.DONE, key__gt=OuterRef("key"))
    nights = Q(~Exists(later), name=nightly.JOB)
    of_odds = Q(name__in=["audit.work_out_odds", odds.CHANGES])
    return jobs.retry(Job.objects.filter(exports.IN_A_PACK | nights | of_odds))
