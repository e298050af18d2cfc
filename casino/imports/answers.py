"""What the routes of imports answer with."""

from django.http import HttpResponse
from msgspec import Struct

from casino.imports.batch import Batch, Kind
from casino.imports.headings import IGNORE
from casino.imports.importing import KINDS, remarks, summary
from casino.imports.preview import Unclear
from tables.api.answers import Answer
from tables.api.problems import BadRow, problem
from tables.facts.imports import FileImportedWithCounts
from tables.journal import encoding
from tables.models import Record
from tables.selectors.matches import count_waiting

MOST_NAMED = 1000
ADVICE = {
    "dates": "Give dates=day-first or dates=month-first.",
    "decimal": "Give decimal=point or decimal=comma.",
    "supersede": "If the file is right, give supersede=REASON.",
}


class Imported(Struct, frozen=True):
    """What became of the file's rows, or in a dry run what would. `known` were there already.

    `possible_matches` is how many now wait for a pit boss, after an import of players or exclusions. `remarks` say what
    was assumed or passed over. They are not kept, so a repeated request gets null.
    """

    kind: str
    dry_run: bool
    rows: int
    added: int
    barred: int
    updated: int
    superseded: int
    known: int
    possible_matches: int
    remarks: list[str] | None


def imported(batch: Batch, kind: Kind) -> Imported:
    return Imported(
        kind=kind.name,
        dry_run=batch.dry_run,
        rows=len(batch.contents.rows),
        added=batch.added,
        barred=batch.barred,
        updated=batch.updated,
        superseded=batch.superseded,
        known=batch.known,
        possible_matches=batch.possible_matches,
        remarks=remarks(batch),
    )


def _again(record: Record) -> Imported:
    fact = encoding.decode(record.body).fact
    assert isinstance(fact, FileImportedWithCounts)
    return Imported(
        kind=fact.of,
        dry_run=False,
        rows=fact.rows,
        added=fact.added,
        barred=fact.barred,
        updated=fact.updated,
        superseded=fact.superseded,
        known=fact.known,
        possible_matches=count_waiting() if KINDS[fact.of].of_players else 0,
        remarks=None,
    )


IMPORTED = Answer(Imported, _again)


def bad_rows(batch: Batch) -> HttpResponse:
    faults = batch.faults[:MOST_NAMED]
    rows = [BadRow(place.sheet, place.line, f"{cause} {ADVICE.get(flag, '')}".strip()) for place, cause, flag in faults]
    return problem(400, "bad_rows", f"{summary(batch)} The first is {faults[0].place}: {rows[0].detail}", rows=rows)


def unclear(question: Unclear, kind: Kind) -> HttpResponse:
    fields = ", ".join(column.name for column in kind.columns)
    advice = f"Say what a column is with column={question.heading}=FIELD, where FIELD is {fields} or {IGNORE}."
    return problem(400, "unclear_columns", f"{question.message} {advice}")
