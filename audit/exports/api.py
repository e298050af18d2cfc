"""The routes that ask for an export, follow it and download it."""

from datetime import date, datetime
from hashlib import file_digest

from django.http import FileResponse
from msgspec import Struct

from audit import exports
from audit.exports.order import open_to
from audit.formats import FORMATS
from audit.reports.api import filter_fields, filters_given
from tables.actor import Actor
from tables.api.answers import Answer
from tables.api.fields import Id, Text
from tables.api.lists import Listing
from tables.api.routes import Act, Download, Read
from tables.errors import Denied, Missing, Problem
from tables.models import Job
from tables.permissions import SEE_REPORTS
from tables.selectors.paging import Page, cut
from tables.selectors.scope import MOST_LISTED

BUNDLE = "application/zip"
MEDIA_TYPES = [*(format.media_type for format in FORMATS.values()), BUNDLE]


class ExportReceipt(Struct, frozen=True):
    id: int
    file_name: str


class ExportView(Struct, frozen=True):
    """`status` is waiting, running, done or failed. `pack` is the gaming day whose pack it is part of.

    One that was `pruned` has no file any more.
    """

    id: int
    report: str
    format: str
    filters: dict[str, str]
    file_name: str
    pack: date | None
    asked_by: str | None
    asked_at: datetime
    status: str
    progress: int
    error: str
    sha256: str | None
    size: int | None
    seal: int | None
    pruned: bool = False


def ask_for_export(*, by: Actor, report: str, format: str = "", **filters: str | None) -> Job:
    """Have a report made as json, csv, csv-semicolon, xlsx or pdf. The evidence bundle's `report` is `bundle`."""
    return exports.ask(report, format, filters_given(filters), by=by)


def list_exports(*, by: Actor, before: int | None = None, page: Page | None = None) -> list[ExportView]:
    """The latest exports that the caller may read, newest first, or those `before` an id."""
    jobs = Job.objects.filter(name=exports.JOB, arguments__report__in=open_to(by)).select_related("asked_by")
    if before:
        jobs = jobs.filter(id__lt=before)
    return [_view(job) for job in cut(jobs, page, "-id", usual=MOST_LISTED)]


def read_export(export: int, *, by: Actor) -> ExportView:
    """How far an export has come."""
    return _view(_job(export, by))


def download_export(export: int, *, by: Actor) -> FileResponse:
    """An export's file, if it still has the hash that was recorded."""
    job = _job(export, by)
    if job.status != Job.Status.DONE:
        raise Problem("not_ready", f"Export {export} has no file: it is {job.status}. {job.error}".strip())
    if "pruned" in job.result:
        was = f"it was pruned for its age, and had the SHA-256 {job.result['sha256']}"
        raise Missing(f"file left of export {export}: {was}. Ask for it again")
    try:
        file = exports.file_of(job).open("rb")
    except FileNotFoundError:
        raise Missing(f"file left of export {export}. Ask for it again") from None
    if file_digest(file, "sha256").hexdigest() != job.result["sha256"]:
        file.close()
        raise Problem("file_changed", f"The file of export {export} has been changed since it was made.")
    file.seek(0)
    format = FORMATS.get(job.arguments["format"])
    return FileResponse(
        file,
        as_attachment=True,
        filename=job.arguments["file_name"],
        content_type=format.media_type if format else BUNDLE,
        headers={"Cache-Control": "no-store"},
    )


def _job(id: int, by: Actor) -> Job:
    job = Job.objects.filter(name=exports.JOB, id=id).first()
    if not job:
        raise Missing(f"export {id}")
    if job.arguments["report"] not in open_to(by):
        raise Denied("wrong_role", "That export is of a report that your role may not read.")
    return job


def _view(job: Job) -> ExportView:
    given = job.arguments
    return ExportView(
        id=job.id,
        report=given["report"],
        format=given["format"],
        filters=given["filters"],
        file_name=given["file_name"],
        pack=date.fromisoformat(given["pack"]) if "pack" in given else None,
        asked_by=job.asked_by.name if job.asked_by else None,
        asked_at=job.queued_at,
        status=job.status,
        progress=job.progress,
        error=job.error,
        sha256=job.result.get("sha256"),
        size=job.result.get("size"),
        seal=job.result.get("seal"),
        pruned="pruned" in job.result,
    )


def _receipt(job: Job) -> ExportReceipt:
    return ExportReceipt(job.id, job.arguments["file_name"])


ASKED = Answer(ExportReceipt, lambda record: _receipt(Job.objects.get(name=exports.JOB, key=str(record.id))))

EXPORT_ROUTES = [
    Act(
        "ask_for_export",
        "exports",
        ask_for_export,
        answer=ASKED,
        roles=SEE_REPORTS,
        report=Text(40),
        format=Text(20, required=False),
        **filter_fields(),
    ),
    Listing("exports", list_exports, SEE_REPORTS, before=Id(required=False)),
    Read("exports/<n:export>", read_export, SEE_REPORTS),
    Download("exports/<n:export>/file", download_export, SEE_REPORTS, MEDIA_TYPES),
]
