"""Deleting finished jobs and dead sign-ins, on the record. Which jobs may go is for `audit` to say."""

from collections.abc import Sequence
from datetime import date

from django.contrib.sessions.models import Session

from tables.actor import Actor
from tables.facts.pruning import Pruned
from tables.journal.transaction import writing
from tables.models import Casino, Job, Token
from tables.permissions import allowed

MOST = 2000
"""Of each kind in one turn, so that the house is not held for long."""


@allowed()
def prune(*, by: Actor, before: date, exports: Sequence[Job], jobs: Sequence[int]) -> Pruned:
    """Delete these jobs, and the sign-ins that ran out before a gaming day. The `exports` have lost their files.

    An export keeps its row, which has its hash and answers a request that is sent again.
    """
    cutoff = Casino.objects.get().calendar.starts(before)[0]
    tokens = list(Token.objects.filter(device__isnull=False, expires__lt=cutoff).values_list("pk", flat=True)[:MOST])
    sessions = list(Session.objects.filter(expire_date__lt=cutoff).values_list("pk", flat=True)[:MOST])
    ids = [job.pk for job in exports]
    fact = Pruned(before=before, exports=ids, jobs=len(jobs), sign_ins=len(tokens) + len(sessions))
    if fact == Pruned(before=before):
        return fact
    for job in exports:
        job.result["pruned"] = True
    with writing(None, by=by) as write:
        Job.objects.bulk_update(exports, ["result"])
        Job.objects.filter(pk__in=jobs).delete()
        Token.objects.filter(pk__in=tokens).delete()
        Session.objects.filter(pk__in=sessions).delete()
        write(fact)
    return fact
