"""The auditor's routes: ask for a verification, and see the latest ones."""

from datetime import datetime
from typing import Any

from msgspec import Struct

from audit import nightly
from audit.evidence import store
from audit.evidence.verdict import Broken
from tables.actions.verifications import JOB, ask_for_verification
from tables.actor import Actor, Role
from tables.api.routes import Act, Read
from tables.models import Job

MOST = 30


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
    result: dict[str, Any]
    error: str


class Verifications(Struct, frozen=True):
    verifications: list[Verification]
    last_seal: SealView | None
    seal_error: str


def verifications(*, by: Actor) -> Verifications:
    """The latest verifications, newest first, and the last seal."""
    jobs = Job.objects.filter(name__in=[JOB, nightly.JOB]).order_by("-id")[:MOST]
    rows = [
        Verification(j.key, j.name != JOB, j.asked_by_id, j.queued_at, j.status, j.progress, j.result, j.error)
        for j in jobs
    ]
    try:
        last = store.latest()
    except Broken as error:
        return Verifications(rows, None, error.message)
    view = SealView(last.seal.number, last.seal.hash, last.seal.at, last.seal.key) if last else None
    return Verifications(rows, view, "")


EVIDENCE = [Read("verifications", verifications, (Role.AUDITOR,)), Act("verifications", ask_for_verification)]
