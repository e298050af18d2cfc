"""Holds each export's job, and the file that it offers, against the records that asked for it and made it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from hashlib import file_digest
from pathlib import PurePath
from typing import Any

from django.db.models import Q, QuerySet
from msgspec import Struct

from audit import exports
from audit.evidence.comparing import read, require_same
from audit.evidence.verdict import Broken
from audit.exports.order import file_name
from tables.facts import Fact
from tables.facts.exports import ExportAsked, Exported
from tables.journal.encoding import Body
from tables.models import Job


class Pending(Struct, frozen=True):
    """What the house's bookmark carries: the last job that was compared, and those yet to make their file."""

    last_job: int
    jobs: list[int]
    asked: dict[str, dict[str, Any]]


class ExportedFiles:
    """Pruning takes an export's file, but never its job."""

    def __init__(self, start: Pending | None = None) -> None:
        """From a `start`, it compares the jobs that were pending then, are new, or are named by a new record."""
        self._start = start
        self._asked = dict(start.asked) if start else {}  # the arguments that each request gives its job, by its key
        self._made: dict[str, list[Exported]] = defaultdict(list)
        self._unasked: dict[str, set[str]] = defaultdict(set)  # the files of packs and commands, by their last day
        self._jobs: list[Job] = []

    def take(self, body: Body, fact: Fact) -> None:
        match fact:
            case ExportAsked():
                who = {"asked": body.stamp.id, "asked_by": body.by, "pack": None}
                self._asked[str(body.stamp.id)] = _order(fact) | who
            case Exported():
                self._made[fact.sha256].append(fact)
                if not fact.asked and "to" in fact.filters:
                    self._unasked[fact.filters["to"]].add(file_name(fact.report, fact.format, fact.filters))

    def compare(self) -> list[Job]:
        """In a snapshot, to which the house has been followed. Returns the jobs that have made their file."""
        made = []
        self._jobs = read(self._rows())
        for job in self._jobs:
            try:
                self._compare_order(job)
                if job.result or job.status == Job.Status.DONE:
                    self._compare_result(job)
                    made.append(job)
            except (LookupError, TypeError, AttributeError):
                raise Broken(f"Export {job.pk} was changed: its job cannot be read.") from None
        return made

    def to_carry(self) -> Pending:
        """After `compare`."""
        last_job = max([self._start.last_job if self._start else 0, *(job.pk for job in self._jobs)])
        pending = [job for job in self._jobs if not job.result and job.status != Job.Status.FAILED]
        asked = {job.key: self._asked[job.key] for job in pending if job.key in self._asked}
        return Pending(last_job, [job.pk for job in pending], asked)

    def warnings(self) -> Iterator[str]:
        """Of the jobs that `compare` did not find. They cannot be put back, so this must not fail for good."""
        if gone := self._asked.keys() - {job.key for job in self._jobs}:
            yield f"Exports whose jobs are gone: {len(gone):,}, from the house's record {min(gone, key=int)} on."
        if days := list(self._short_packs()):
            yield f"Daily packs with jobs that are gone: {len(days):,}, from {min(days)} on."

    def _rows(self) -> QuerySet[Job]:
        rows = Job.objects.filter(name=exports.JOB).order_by("id")
        if not self._start:
            return rows
        packs = [exports.PACK + name for names in self._unasked.values() for name in names]
        named = Q(key__in=[*self._asked, *packs])
        return rows.filter(Q(id__in=self._start.jobs) | Q(id__gt=self._start.last_job) | named)

    def _short_packs(self) -> Iterator[str]:
        """A command's file is recorded like a pack's, and has no job. So only a day with all of a pack's counts."""
        listed = {job.arguments["file_name"] for job in self._jobs if not job.arguments.get("asked")}
        for day, names in self._unasked.items():
            if names <= listed:
                continue
            with suppress(ValueError):  # a command's day is as it was typed
                pack = {order.file_name for order in exports.pack_of(date.fromisoformat(day))}
                if pack <= names and pack - listed:
                    yield day

    def _compare_order(self, job: Job) -> None:
        given = job.arguments
        name = file_name(given["report"], given["format"], given["filters"])
        recorded: dict[str, Any]
        if job.key in self._asked:
            recorded = self._asked[job.key]
        elif job.key == exports.PACK + name:
            recorded = {"asked": None, "asked_by": None, "pack": given["filters"]["to"]}
        elif job.key == f"early:{job.pk}":  # withdrawn from a pack that a wrong clock filed
            recorded = {"asked": None, "asked_by": None, "pack": None}
        else:
            raise Broken(f"Export {job.pk} was added or changed: no record asks for it, and it is in no day's pack.")
        require_same(f"Export {job.pk}", given | {"asked_by": job.asked_by_id}, recorded | {"file_name": name})

    def _compare_result(self, job: Job) -> None:
        file = job.result["file"]
        if PurePath(file).name != file or not file.startswith(f"{job.pk}-"):
            raise Broken(f"Export {job.pk} was changed: it names a file that is not its own.")
        for fact in self._made.get(job.result["sha256"], ()):
            ordered = _order(fact) | {"asked": fact.asked}
            is_its_own = all(job.arguments.get(name) == value for name, value in ordered.items())
            if is_its_own and (job.result["size"], job.result.get("seal")) == (fact.size, fact.seal):
                return
        raise Broken(f"Export {job.pk} was changed: the house's journal records no such file for it.")


def has_its_file(job: Job) -> bool:
    """Raises `Broken` if it has another."""
    try:
        with exports.file_of(job).open("rb") as file:
            digest = file_digest(file, "sha256").hexdigest()
    except FileNotFoundError:
        return False
    if digest != job.result["sha256"]:
        raise Broken(f"The file of export {job.pk}, {job.result['file']}, was changed: its record has another hash.")
    return True


def _order(fact: ExportAsked | Exported) -> dict[str, Any]:
    return {"report": fact.report, "format": fact.format, "filters": fact.filters}
