"""What must hold once the faults are over. Each check yields its complaints."""

import time
from collections import Counter
from hashlib import sha256
from itertools import zip_longest

from audit import exports, rollups
from audit.reports import REPORTS
from tables import clock
from tables.journal import encoding
from tables.models import HOUSE, Job, Record, Slip
from tests.drills.table import SHOWN

CATCH_UP = 120
BY_JOBS = ["alert_raised", "exception_noted"]


def journal(drill):
    """Each table's stream is what it was promised: nothing lost, twice, out of order or half done."""
    for table in drill.tables:
        opened = drill.opened[table.code]
        records = Record.objects.filter(stream=opened.id, seq__gt=opened.length).exclude(kind__in=BY_JOBS)
        bodies = [encoding.decode(record.body) for record in records.order_by("seq")]
        found = [(body.kind, body.facts.get(SHOWN.get(body.kind))) for body in bodies]
        for number, (promised, recorded) in enumerate(zip_longest(table.promised, found), 1):
            if promised != recorded:
                yield f"{table.code}'s act {number} was acknowledged as {promised}, but the journal has {recorded}."
                break
    if (numbers := sorted(Slip.objects.values_list("number", flat=True))) != list(range(1, len(numbers) + 1)):
        yield f"The slips' numbers have a gap or a repeat: {numbers}."
    if (asked := Record.objects.filter(stream=HOUSE, kind="export_asked").count()) != len(drill.exports):
        yield f"{len(drill.exports)} exports were asked for, but the journal has {asked}."


def jobs(drill):
    """Nothing is nudged here: beat, the sweep and the worker must do it all."""
    deadline, last = time.monotonic() + CATCH_UP, Job.objects.latest("id").id
    unfinished = Job.objects.filter(id__lte=last).exclude(status=Job.Status.DONE)
    ticked = Job.objects.filter(id__gt=last, key__startswith="tick:", status=Job.Status.DONE)
    while unfinished.exclude(status=Job.Status.FAILED).exists() or rollups.behind() or not ticked.exists():
        if time.monotonic() > deadline:
            yield f"After {CATCH_UP} s the roll-ups lack {rollups.behind()} records, and {ticked.count()} ticks came."
            break
        drill.site.supervise()
        time.sleep(0.2)
    for job in unfinished.all():
        yield f"Job {job.id} ({job.name}) is {job.status} after {job.attempts} attempts. {job.error}"
    drill.site.beat.stop()
    drill.site.worker.stop()


def export_files(drill):
    records = Record.objects.filter(stream=HOUSE, kind="exported")
    recorded = Counter(encoding.decode(record.body).facts["sha256"] for record in records)
    done = Job.objects.filter(name=exports.JOB, status=Job.Status.DONE)
    for job in done:
        if not recorded[sha256(exports.file_of(job).read_bytes()).hexdigest()]:
            yield f"The file of export {job.id} is not one that the journal records."
        for path in set(exports.folder().glob(f"*{job.id}-*")) - {exports.file_of(job)}:
            if path.name.lstrip(".").startswith(f"{job.id}-"):
                yield f"Export {job.id} left {path.name} behind."


def chains(drill):
    """The chains, the seals, and the books against a rebuild from the journal."""
    if (done := drill.site.pitbook("verify")).returncode:
        yield done.stderr.strip()


def reports(drill):
    now = clock.now()
    before = _reports(now)
    if not all(before[name][0] for name in ("hold", "penetration", "rounds", "dealers", "slips")):
        yield "A report that should have rows is empty."
    if (done := drill.site.pitbook("rebuild")).returncode:
        yield done.stderr.strip()
    for name, after in _reports(now).items():
        if after != before[name]:
            yield f"The {name} report differs after a rebuild."


def _reports(now):
    with clock.replaced(lambda: now):  # an open table's hours go on until now
        sheets = {name: report.sheet(report.query({}), rollups.unwatched) for name, report in REPORTS.items()}
        return {name: ([*_cells(sheet)], sheet.total) for name, sheet in sheets.items()}


def _cells(sheet):
    return ([row.get(column.key) for column in sheet.columns] for row in sheet.rows)


CHECKS = [jobs, journal, export_files, chains, reports]
