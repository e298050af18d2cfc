"""Imports a file of any kind, once every row has been found sound."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from hashlib import sha256

from casino.imports import storing
from casino.imports.batch import Batch, Kind
from casino.imports.counts import COUNTS
from casino.imports.exclusions import EXCLUSIONS
from casino.imports.history import HISTORY
from casino.imports.players import PLAYERS
from casino.imports.rows import Contents, Conventions, read
from casino.imports.sheets import NAME_ENCODING
from casino.imports.staff import STAFF
from casino.imports.tables import TABLES
from payouts import Invalid
from tables.actions.imports import note_import
from tables.actor import Actor
from tables.permissions import require_role, require_signer
from tables.selectors.matches import count_waiting

KINDS = {kind.name: kind for kind in (STAFF, TABLES, PLAYERS, EXCLUSIONS, COUNTS, HISTORY)}
MOST_LISTED = 20
SAMPLE_NAMES = 5


def import_file(
    kind: Kind,
    raw: bytes,
    *,
    by: Actor,
    dry_run: bool = False,
    conventions: Conventions | None = None,
    supersede: str = "",
    before_parts: Callable[[], None] = lambda: None,
) -> Batch:
    """Nothing is stored if the batch has faults, unless it `is_begun`.

    Raises `Invalid` if the file as a whole cannot be read.
    `supersede` is the reason for which history may replace the figures of imported days. The actor's key goes on
    the record of the import, which is then written even if the file held nothing new.
    `before_parts` is called if it is to be stored in parts, since a process that is killed then cannot say so.
    """
    require_role(by, kind.roles)
    if by.second:
        require_signer(by, by.second, kind.roles)
    if supersede and kind is not HISTORY:
        raise Invalid("Only history can supersede what was imported.")
    contents = read(raw, kind.columns, conventions or Conventions(), kind.most_rows)
    batch = Batch(contents, replace(by, key=None) if by.key else by, dry_run, supersede.strip())
    may_go_in_parts = len(contents.rows) > storing.MOST_TOGETHER and not dry_run
    with storing.alone(kind) if may_go_in_parts else nullcontext():
        kind.take(batch)
        if (batch.writes or by.key) and not (dry_run or batch.faults):
            storing.store(batch, kind, by=by, note=partial(_note, batch, kind, raw, by), before_parts=before_parts)
    if kind.of_players and not (dry_run or batch.faults):
        batch.possible_matches = count_waiting()
    batch.faults.sort()
    return batch


def _note(batch: Batch, kind: Kind, raw: bytes, by: Actor) -> None:
    note_import(
        by=by,
        of=kind.name,
        rows=len(batch.contents.rows),
        added=batch.added,
        sha256="" if kind.personal else sha256(raw).hexdigest(),
        barred=batch.barred,
        updated=batch.updated,
        superseded=batch.superseded,
        known=batch.known,
    )


def summary(batch: Batch) -> str:
    if batch.faults and batch.is_begun:
        return (
            "Only part of the file was imported, because something changed meanwhile."
            " Put 1 row right and import the file again, which adds the rest."
        )
    if batch.faults:
        return f"Nothing was imported: {_rows(len({fault.place for fault in batch.faults}))} to put right."
    if batch.dry_run:
        first = f"Dry run: {_rows(batch.added)} to add"
        others = {"to bar": batch.barred, "to update": batch.updated, "to supersede": batch.superseded}
    else:
        first = f"{_rows(batch.added)} added"
        others = {"barred": batch.barred, "updated": batch.updated, "superseded": batch.superseded}
    done = ", ".join([first, *(f"{count:,} {what}" for what, count in others.items() if count)])
    return f"{done}, {batch.known:,} there already.{_waiting(batch.possible_matches)}"


def _waiting(matches: int) -> str:
    if not matches:
        return ""
    if matches == 1:
        return " 1 possible match waits in the inbox."
    return f" {matches:,} possible matches wait in the inbox."


def remarks(batch: Batch) -> list[str]:
    """What was assumed or passed over, so that nothing is left out unseen."""
    contents = batch.contents
    found = [_code_page(contents)] if contents.code_page else []
    lists: dict[str, Sequence[object]] = {
        "Columns not read": [column.label for column in contents.preview if column.unread],
        "Sheets not read": contents.unread_sheets,
        "Skipped as totals or notes": contents.skipped,
        **batch.noted,
    }
    return found + [f"{remark}: {_listed(things)}." for remark, things in lists.items() if things]


def _code_page(contents: Contents) -> str:
    """A wrong code page shows only in the accents, so the person is given some to look at."""
    columns = [column for column in contents.preview if not column.unread]
    texts = (str(cell) for column in columns for cell in (*column.cells, column.label))
    accented = list(dict.fromkeys(text[:100] for text in texts if not text.isascii()))
    giving = f", giving {'; '.join(accented[:SAMPLE_NAMES])}" if accented else ""
    return f"The file is not Unicode. It was read as {contents.code_page}{giving}. If that is wrong, {NAME_ENCODING}"


def _listed(things: Sequence[object]) -> str:
    listed = ", ".join(map(str, things[:MOST_LISTED]))
    more = len(things) - MOST_LISTED
    return f"{listed} and {more:,} more" if more > 0 else listed


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"
