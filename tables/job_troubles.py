"""Tells of jobs that hang or keep failing, as one trouble for each kind of job."""

import re
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Now

from tables import troubles
from tables.models import Job

PREFIX = "job "
TOLD_FOR = timedelta(days=1)
"""After its last try, if nothing makes up for a failed job."""
ERROR = re.compile(r"\w+: \[Errno \d+\] (?P<cause>[^:]+).*|(?P<kind>\w+): .*", re.DOTALL)


def review() -> None:
    found = {PREFIX + name: _sentence(name, error) for name, error in _ailing().values_list("name", "error")}
    for key, text in found.items():
        troubles.report(key, text)
    for trouble in troubles.standing():
        if trouble.key.startswith(PREFIX) and trouble.key not in found:
            troubles.heal(trouble.key)


def _ailing() -> QuerySet[Job]:
    """A periodic job, or one that a person asked for, is made up for by a later one of its kind that is done."""
    to_do = [Job.Status.WAITING, Job.Status.RUNNING, Job.Status.FAILED]
    lately = Job.objects.filter(status__in=to_do, touched_at__gt=Now() - TOLD_FOR).exclude(error="")
    worn_out = Q(attempts__gte=Job.MOST_ATTEMPTS)
    refused = Q(status=Job.Status.FAILED, asked_by=None)  # a person is shown why their own request was
    later = Job.objects.filter(name=OuterRef("name"), status=Job.Status.DONE, pk__gt=OuterRef("pk"))
    repeats = Q(key__startswith="tick:") | Q(asked_by__isnull=False)
    made_up_for = Q(Exists(later), repeats, status=Job.Status.FAILED)
    return lately.filter(worn_out | refused | Q(error=Job.HUNG)).exclude(made_up_for).order_by("pk")


def _sentence(name: str, error: str) -> str:
    """An exception's own words may quote a person's details, which must not enter the journal."""
    if error == Job.HUNG:
        return f"The job {name} hung, and was given up. If it does not finish when run again, restart the worker."
    if found := ERROR.fullmatch(error):
        error = f"{found['cause'] or found['kind']}."
    return f"The job {name} has failed: {error} Mend the cause; the worker's log says more."
