"""What a report is asked for: the values of its filters."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from django.db.models import Q

from tables.models import Casino


@dataclass(frozen=True)
class Query:
    """The filters' values, by name. One that was not given is None.

    A page, a PDF and a workbook are `for_people`. There a report may give the known part of a figure that is null to
    a program, leave out a sum that would mislead, and add columns.
    """

    casino: Casino
    values: Mapping[str, Any] = field(default_factory=dict)
    for_people: bool = False

    def __getitem__(self, name: str) -> Any:
        return self.values.get(name)

    @property
    def given(self) -> dict[str, str]:
        """The values as text. They name people by id, so they are fit for a record."""
        return {name: _as_text(value) for name, value in self.values.items()}

    def where(self, day: str = "day", **paths: str) -> Q:
        """The gaming days asked for, and for each filter named here, its value at that path."""
        lookups = {"from": f"{day}__gte", "to": f"{day}__lte", **paths}
        return Q(**{path: self[name] for name, path in lookups.items() if self[name] is not None})

    def but(self, changes: Mapping[str, Any]) -> "Query":
        return replace(self, values={**self.values, **changes})


def _as_text(value: object) -> str:
    return value.isoformat() if isinstance(value, date) else str(value)
