"""A report's definition: who may read it, which filters it takes, and what makes its sheet."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from inspect import getdoc

from audit import rollups
from audit.reports.filters import Filters
from audit.reports.names import listed
from audit.reports.query import Query
from audit.reports.sheet import Column, Sheet
from audit.reports.spans import Span
from tables.actor import Role

AUDITORS = (Role.AUDITOR,)
THE_FLOOR = (Role.AUDITOR, Role.PIT_BOSS, Role.OBSERVER)

LITTLE_WORK = 20_000
"""Records that a request will wait to have rolled up."""
BEHIND = Column("behind", "Tables whose sums are behind", printed=False)


@dataclass(frozen=True)
class Report:
    name: str
    title: str
    make: Callable[[Query], Sheet]
    filters: type[Filters]
    roles: tuple[Role, ...]
    rolled_up: bool = False
    opens_on: Span = Span.THIRTY_DAYS  # its page, when nothing is asked for

    @property
    def description(self) -> str:
        return getdoc(self.make) or ""

    def query(self, given: Mapping[str, str | None], *, for_people: bool = False) -> Query:
        return replace(self.filters.read(given), for_people=for_people)

    def sheet(self, query: Query, progress: rollups.Progress = rollups.unwatched) -> Sheet:
        """The report as of now, however much has to be rolled up first."""
        if self.rolled_up:
            try:
                rollups.catch_up(progress)
            except rollups.Stalled as stalled:
                return _behind(self.make(query), stalled.tables)
        return self.make(query)

    def sheet_at_once(self, query: Query) -> Sheet:
        """The same for a request. If the roll-ups are far behind it says so, and does not wait."""
        lags = rollups.lags() if self.rolled_up else []
        records = sum(lag.records for lag in lags)
        if records <= LITTLE_WORK:
            return self.sheet(query)
        sheet = self.make(query)
        warning = f"Not up to date: {records:,} records are still to be rolled up. Try again shortly."
        where = f"The sums of {listed(lag.table for lag in lags)} are behind."
        return replace(sheet, notes=[warning, where, *sheet.notes])


def _behind(sheet: Sheet, tables: Sequence[str]) -> Sheet:
    """It is said in a column too, since CSV has no notes."""
    codes = listed(tables)
    warning = f"Not up to date: the sums of {codes} are behind, because rolling up failed. The log says why."
    return replace(
        sheet,
        columns=[*sheet.columns, BEHIND],
        rows=({**row, BEHIND.key: codes} for row in sheet.rows),
        notes=[warning, *sheet.notes],
    )
