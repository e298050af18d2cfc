"""What must hold once the faults are over. Each check yields its complaints."""

import errno
import os
import time
from collections import Counter
from datetime import timedelta
from hashlib import sha256
from itertools import zip_longest

from django.db.models import Q

from audit import exports, nightly, rollups
from audit.reports import REPORTS
from tables import clock
from tables.journal import encoding
from tables.models import HOUSE, Casino, Job, Period, Record, Slip
from tests.drills.drill import next_tick
from tests.drills.table import SHOWN

CATCH_UP = 120
BY_JOBS = ["alert_raised", "exception_noted", "clock_was_ahead", "period_rebooked", "cash_redated"]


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
    """Nothing is nudged here: beat, the sweep and the worker must do it all.

    An export that someone asked for may have failed on a full disk, since they can ask again. A pack may not.
    """
    deadline, last = time.monotonic() + CATCH_UP, Job.objects.latest("id").id
    no_room = Q(status=Job.Status.FAILED, id__in=drill.exports, error__contains=os.strerror(errno.ENOSPC))
    unfinished = Job.objects.filter(id__lte=last).exclude(status=Job.Status.DONE).exclude(no_room)
    ticked = Job.objects.filter(id__gt=last, key__startswith="tick:", status=Job.Status.DONE)
    while unfinished.exclude(status=Job.Status.FAILED).exists() or rollups.behind() or not ticked.exists():
        if time.monotonic() > deadline:
            yield f"After {CATCH_UP} s the roll-ups lack {rollups.behind()} records, and {ticked.count()} ticks came."
            break
        drill.site.supervise()
        time.sleep(0.2)
    for job in unfinished.all():
        yield f"Job {job.id} ({job.name}) is {job.status} after {job.attempts} attempts. {job.error}"


def troubles(drill):
    deadline = time.monotonic() + CATCH_UP
    while (standing := drill.troubles(drill.auditor)) and time.monotonic() < deadline:
        time.sleep(0.5)
    for key, text in standing.items():
        yield f"The trouble {key!r} still stands: {text}"
    drill.site.beat.stop()
    drill.site.worker.stop()


def no_early_nights(drill):
    """No night or pack is of a day that is yet to come, whatever the clock says."""
    today, _ = Casino.objects.get().calendar.place(drill.site.clock.true_time())
    for job in Job.objects.filter(name=nightly.JOB, key__gte=str(today)):
        yield f"The night after {job.key} was verified on {today}."
    for job in Job.objects.filter(name=exports.JOB, arguments__pack__gte=str(today)):
        yield f"{job.key} was filed on {today}."


def no_early_periods(drill):
    """The floor goes by the clock, so this holds only once the clock is right."""
    casino, now = Casino.objects.get(), drill.site.clock.true_time()
    latest, _ = casino.calendar.place(now + timedelta(minutes=casino.early_count_minutes))
    for period in Period.objects.filter(day__gt=latest):
        yield f"Period {period.number} of {period.table.code} is booked to {period.day}, after {latest}."


def nights(drill):
    """The day comes to its end. Every day of the drill must then have its pack, after a night that found it intact."""
    calendar, told = Casino.objects.get().calendar, drill.site.clock
    day, _ = calendar.place(told.shown_time())
    for moment in calendar.starts(day)[-1], calendar.starts(day + clock.DAY)[0] + 2 * nightly.GRACE:
        told.skip(max(moment - told.shown_time(), timedelta()))  # in two steps, since over a day would be a leap
        drill.await_done("a look at the clock", next_tick("audit.watch_clock", told.shown_time()))
    drill.await_done("the night's verification", Job.objects.filter(name=nightly.JOB, key=str(day)))
    for job in Job.objects.filter(name=nightly.JOB, result__intact=False):
        yield f"The night after {job.key} found: {job.result['summary']}"
    while day >= Record.objects.get(stream=HOUSE, seq=1).day:
        if not Job.objects.filter(name=exports.JOB, arguments__pack=str(day)).exists():
            yield f"{day} has no pack."
        day -= clock.DAY


def export_files(drill):
    records = Record.objects.filter(stream=HOUSE, kind="exported")
    recorded = Counter(encoding.decode(record.body).facts["sha256"] for record in records)
    done = Job.objects.filter(name=exports.JOB, status=Job.Status.DONE)
    if gone := len(drill.exports) - Job.objects.filter(id__in=drill.exports).count():
        yield f"The jobs of {gone} exports are gone."
    for job in done:
        if not recorded[sha256(exports.file_of(job).read_bytes()).hexdigest()]:
            yield f"The file of export {job.id} is not one that the journal records."
        for path in set(exports.folder().glob(f"*{job.id}-*")) - {exports.file_of(job)}:
            if path.name.lstrip(".").startswith(f"{job.id}-"):
                yield f"Export {job.id} left {path.name} behind."


def chains(drill):
    """The chains, the seals, and all that is held against them: books, roll-ups, tokens and exports."""
    if (done := drill.site.pitbook("verify")).returncode:
        yield done.stderr.strip()


def reports(drill):
    now = drill.site.clock.shown_time()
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


CHECKS = [jobs, troubles, no_early_nights, no_early_periods, journal, export_files, chains, reports]
