"""Taking in a table's days from before Pitbook, and noting an import on the house's stream."""

from collections.abc import Sequence

from payouts import Refusal
from tables.actor import Actor, Role
from tables.clock import DAY
from tables.facts.imports import DayImported, DayTotalsImported, FileImportedWithCounts, ImportedDaySuperseded
from tables.journal.transaction import writing
from tables.journal.turns import holding as holding  # release 0.1.0 had it here
from tables.permissions import allowed
from tables.preconditions import require_past, require_reason
from tables.procedures.past_days import PastDay, PastTotals, figures
from tables.selectors.periods import closed_days


@allowed(Role.ADMIN)
def import_days(code: str, *, by: Actor, days: Sequence[PastDay | PastTotals]) -> None:
    """Give a table closed and counted periods for days on which it has none. It may be open meanwhile."""
    with writing(code, by=by) as write:
        write.lock_house()  # so that no day closes meanwhile
        table = write.table
        calendar = write.casino.calendar
        today = write.clock_day
        closed = closed_days()
        booked = set(table.periods.values_list("day", flat=True))
        for past in days:
            require_past(past.day, today, closed)
            if past.day in booked:
                raise Refusal("day_booked", f"{table.code} has figures for {past.day} already.")
            booked.add(past.day)
            fact = DayImported if isinstance(past, PastDay) else DayTotalsImported
            write(
                fact(
                    number=int(f"{past.day:%Y%m%d}"),
                    day=past.day,
                    game=past.game or table.game,
                    opened_at=calendar.starts(past.day)[0],
                    closed_at=calendar.starts(past.day + DAY)[0],
                    **figures(past),
                )
            )


@allowed(Role.ADMIN)
def supersede_days(code: str, *, by: Actor, days: Sequence[PastDay | PastTotals], reason: str) -> None:
    """Give imported days their right figures. Each is an exception, and the old figures stay on the record."""
    reason = require_reason(reason)
    with writing(code, by=by) as write:
        write.lock_house()  # so that no day closes meanwhile
        today = write.clock_day
        closed = closed_days()
        imported = {period.day: period for period in write.table.periods.filter(imported=True)}
        for past in days:
            require_past(past.day, today, closed)
            period = imported.get(past.day)
            if not period:
                raise Refusal("not_imported", f"{write.table.code} has no imported figures for {past.day}.")
            game = past.game or period.game
            write(ImportedDaySuperseded(period=period.id, day=past.day, game=game, reason=reason, **figures(past)))


@allowed(Role.ADMIN, Role.CASHIER, Role.PIT_BOSS)
def note_import(*, by: Actor, of: str, rows: int, added: int, sha256: str = "", **others: int) -> None:
    """Record that a file was imported, beside the records that it gave. `others` count the rows not added."""
    with writing(None, by=by) as write:
        write.approver = by.second.id if by.second else None
        write(FileImportedWithCounts(of=of, rows=rows, added=added, sha256=sha256, **others))
