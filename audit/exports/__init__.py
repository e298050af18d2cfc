"""Exports made in the background. An export is its job's row, and its file lies in the data folder."""

from collections.abc import Mapping
from datetime import date
from functools import partial
from pathlib import Path
from shutil import rmtree
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from audit.exports.files import make_file
from audit.exports.order import Order, read_order
from payouts import Invalid
from tables.actions.exports import note_request
from tables.actor import SYSTEM, Actor
from tables.errors import Denied
from tables.jobs import queue, report_progress
from tables.models import Job

JOB = "audit.export"
PACK = "pack:"
"""It begins the key of a job in a day's pack, and the file's name follows."""
IN_A_PACK = Q(name=JOB, key__startswith=PACK)


def ask(report: str, format: str, filters: Mapping[str, str | None], *, by: Actor) -> Job:
    """Record the request, and queue its job under that record's id."""
    order = read_order(report, format, filters, by)
    with transaction.atomic():
        asked = note_request(by=by, report=order.report, format=order.format, filters=order.query.given)
        return _queue(str(asked), order, asked_by=by.id, asked=asked)


def file_pack(day: date) -> list[Job]:
    """Queue a gaming day's pack of reports, unless that has been done."""
    return [_queue(PACK + order.file_name, order, pack=str(day)) for order in pack_of(day)]


def pack_of(day: date) -> list[Order]:
    that_day = {"from": str(day), "to": str(day)}
    pack = [
        ("hold", "pdf", {**that_day, "by": "day"}),
        ("hold", "xlsx", {**that_day, "by": "day"}),
        ("hold", "pdf", {"to": str(day), "span": "month"}),
        ("hold", "pdf", {"to": str(day), "span": "year"}),
        *((report, "pdf", that_day) for report in ("exceptions", "slips", "penetration")),
    ]
    return [read_order(report, format, filters, SYSTEM) for report, format, filters in pack]


def make(job: Job) -> dict[str, Any]:
    """Do an export's job. One whose file is made already is left as it is."""
    if job.result and file_of(job).exists():
        return dict(job.result)
    given = job.arguments
    by = job.asked_by.actor if job.asked_by else SYSTEM
    try:
        order = read_order(given["report"], given["format"], given["filters"], by)
    except Denied:
        raise Invalid("The one who asked for it may no longer read it.") from None
    # A name of its own for each run, so that a second one cannot replace the file that the first recorded.
    path = folder() / f"{job.pk}-{uuid4().hex[:8]}-{order.file_name}"
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    fact = make_file(order, path, by=by, progress=partial(report_progress, job), asked=given.get("asked"))
    job.result = {"file": path.name, "sha256": fact.sha256, "size": fact.size, "seal": fact.seal}
    job.save(update_fields=["result"])
    for left in folder().glob(f".{job.pk}-*.part"):  # by a run whose worker died
        rmtree(left, ignore_errors=True)
    return dict(job.result)


def folder() -> Path:
    return Path(settings.PITBOOK_DATA, "exports")


def file_of(job: Job) -> Path:
    return folder() / str(job.result["file"])


def _queue(key: str, order: Order, **more: Any) -> Job:
    return queue(
        JOB,
        key,
        **more,
        report=order.report,
        format=order.format,
        filters=order.query.given,
        file_name=order.file_name,
    )
