"""A report's definition: who may read it, which filters it takes, and what makes its sheet."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from inspect import getdoc

from audit import rollups
from audit.reports.query import Filter, Query, read_query
from audit.reports.sheet import Sheet
from tables.actor import Role

AUDITORS = (Role.AUDITOR,)
THE_FLOOR = (Role.AUDITOR, Role.PIT_BOSS)

LITTLE_WORK = 20_000
"""Records that a request will wait to have rolled up."""


@dataclass(frozen=True)
class Report:
    name: str
    title: str
    make: Callable[[Query], Sheet]
    filters: tuple[Filter, ...]
    roles: tuple[Role, ...]
    rolled_up: bool = False

    @property
    def description(self) -> str:
        return getdoc(self.make) or ""

    def query(self, given: Mapping[str, str | None]) -> Query:
        return read_query(self.filters, given)

    def sheet(self, query: Query, progress: rollups.Progress = rollups.unwatched) -> Sheet:
        """The report as of now, however much has to be rolled up first."""
        if self.rolled_up:
            rollups.catch_up(progress)
        return self.make(query)

    def sheet_at_once(self, query: Query) -> Sheet:
        """The same for a request. If the roll-ups are far behind it says so, and does not wait."""
        if not self.rolled_up or (behind := rollups.behind()) <= LITTLE_WORK:
            return self.sheet(query)
        sheet = self.make(query)
        warning = f"Not up to date: {behind:,} records are still to be rolled up. Try again shortly."
        return replace(sheet, notes=[warning, *sheet.notes])
