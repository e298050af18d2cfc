"""The auditor's routes: ask for a verification, and see the latest ones."""

from datetime import datetime

from msgspec import Struct

from audit import nightly
from audit.evidence import noted, seal_files
from audit.evidence.verdict import Broken, VerificationResult
from tables.actions.verifications import JOB, ask_for_verification
from tables.actor import Actor, Role
from tables.api.lists import Listing
from tables.api.routes import Act
from tables.models import Job
from tables.selectors.paging import Page, cut

USUAL = 30


class SealView(Struct, frozen=True):
    number: int
    hash: str
    at: datetime
    key: str


class Verification(Struct, frozen=True):
    """`key` is the id of the record that asked for it, or a nightly one's gaming day.

    Once it is done, `result` has `intact` and, in `summary`, what `pitbook verify` would print.
    """

    key: str
    nightly: bool
    asked_by: int | None
    queued_at: datetime
    status: str
    progress: int
    result: VerificationResult
    error: str


class Verifications(Struct, frozen=True):
    verifications: list[Verification]
    last_seal: SealView | None
    seal_error: str


def verifications(*, by: Actor, page: Page | None = None) -> Verifications:
    """The latest verifications, newest first, and the last seal."""
    jobs = cut(Job.objects.filter(name__in=[JOB, nightly.JOB]), page, "-id", usual=USUAL)
    rows = [_verification(job) for job in jobs]
    try:
        noted.require_seals()
        last = seal_files.latest()
    except (Broken, OSError) as error:
        return Verifications(rows, last_seal=None, seal_error=str(error))
    if not last:
        return Verifications(rows, last_seal=None, seal_error="")
    seal = last.seal
    return Verifications(rows, last_seal=SealView(seal.number, seal.hash, seal.at, seal.key), seal_error="")


def _verification(job: Job) -> Verification:
    return Verification(
        key=job.key,
        nightly=job.name == nightly.JOB,
        asked_by=job.asked_by_id,
        queued_at=job.queued_at,
        status=job.status,
        progress=job.progress,
        result=job.result,
        error=job.error,
    )


EVIDENCE = [
    Listing("verifications", verifications, (Role.AUDITOR,)),
    Act("ask_for_verification", "verifications", ask_for_verification),
]
