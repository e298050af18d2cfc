"""Makes an export's file: it seals, writes, records the hash, and only then puts the file in its place."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from audit.evidence.bundle import write_bundle
from audit.evidence.files import durably
from audit.evidence.seals import seal_now
from audit.evidence.signed import Seal
from audit.evidence.verdict import Broken
from audit.exports.order import BUNDLE, Order
from audit.formats import FORMATS
from audit.formats.heading import Heading
from audit.reports import REPORTS
from audit.reports.names import staff_names
from audit.reports.phrases import OMISSIONS
from audit.reports.query import Query
from audit.reports.sheet import Row, Sheet
from audit.rollups import Progress
from tables import clock, wall_clock
from tables.actions.exports import record_export
from tables.actor import Actor
from tables.facts.exports import Exported
from tables.wording import words

ROWS_TO_A_WORD = 2000
"""How often progress is told."""


def make_file(
    order: Order, path: Path, *, by: Actor, progress: Progress, asked: int | None = None, piped: bool = False
) -> Exported:
    """If it fails, whatever was at `path` is left as it was."""
    with TemporaryDirectory(dir=path.parent, prefix=f".{path.name[:40]}.", suffix=".part") as folder:
        draft = Path(folder, "draft")
        if order.report == BUNDLE:
            seal: int | None = write_bundle(draft, order.query["from"], order.query["to"], progress).through
        else:
            seal = _write_report(order, draft, by, progress, piped)
        filters = order.query.given
        fact = record_export(
            draft, by=by, report=order.report, format=order.format, filters=filters, seal=seal, asked=asked
        )
        draft.replace(path)
    return fact


def heading(query: Query, by: Actor, seal: Seal | None = None) -> Heading:
    rests_on = "none, as the journal could not be sealed"
    if seal:
        made = wall_clock.written(seal.at, ZoneInfo(query.casino.time_zone))
        rests_on = f"no. {seal.number} of {made}, SHA-256 {seal.hash}"
    return Heading(query.casino, _covers(query), staff_names().get(by.id, "Pitbook"), clock.now(), rests_on)


def watched(sheet: Sheet, progress: Progress) -> Sheet:
    def rows() -> Iterator[Row]:
        for done, row in enumerate(sheet.rows):
            if done % ROWS_TO_A_WORD == 0:
                progress(done, sheet.count)
            yield row

    return replace(sheet, rows=rows())


def _write_report(order: Order, path: Path, by: Actor, progress: Progress, piped: bool) -> int | None:
    try:
        seal = seal_now()
    except Broken:  # which has raised an alert, and is when an auditor most needs the reports
        seal = None
    report = REPORTS[order.report]
    format = FORMATS[order.format]
    sheet = watched(report.sheet(order.query, progress), progress)
    with durably(path) as out:
        if not piped:
            out.write(format.mark)
        format.write(sheet, heading(order.query, by, seal), out)
    return seal.number if seal else None


def _covers(query: Query) -> str:
    shown = {name: value for name, value in query.values.items() if name not in ("from", "to", "by", "span")}
    if "person" in shown:
        shown["person"] = staff_names()[shown["person"]]
    if "kind" in shown:
        shown["kind"] = words(shown["kind"]).lower()
    if "omit" in shown:
        shown["leaving out"] = OMISSIONS[shown.pop("omit")]
    for name in shown.keys() & {"since", "until"}:
        shown[name] = wall_clock.written(shown[name], ZoneInfo(query.casino.time_zone))
    return ", ".join([_days(query), *(f"{name} {value}" for name, value in shown.items())])


def _days(query: Query) -> str:
    first = query["from"]
    last = query["to"]
    if query["span"]:
        return f"the {query['span']} to {last or query.casino.calendar.today()}"
    if first and first == last:
        return f"gaming day {first}"
    if first and last:
        return f"gaming days {first} to {last}"
    if first:
        return f"gaming days from {first}"
    if last:
        return f"gaming days up to {last}"
    return "all gaming days"
