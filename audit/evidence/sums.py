"""Holds a table's roll-ups against its records, as far as their cursor says that they have come."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cache
from math import isclose
from typing import Any

from django.db.models import FloatField

from audit.evidence.bookmarks import Rolled
from audit.evidence.comparing import read, show, values_of
from audit.evidence.verdict import Broken
from audit.models import BetRollup, Cursor, DealerRollup, HourRollup, Rollup, ShiftRollup, ShoeRollup
from audit.rollups import BATCH
from audit.rollups.presence import Presence
from audit.rollups.tally import tally
from tables.models import Table

KEYS: dict[type[Rollup], tuple[str, ...]] = {
    ShiftRollup: ("period_id", "shift", "late"),
    BetRollup: ("period_id", "shift", "late", "rule_set_id", "bet"),
    HourRollup: ("period_id", "hour", "minimum"),
    DealerRollup: ("day", "dealer_id"),
    ShoeRollup: ("shoe_id",),
}
"""What tells one of a table's rows from another. The first rises with time."""

RECENT = 3
"""A bookmark carries the sums of so many periods, days and shoes."""

Key = tuple[Any, ...]


class Sums:
    def __init__(self, stream: int, name: str, start: Rolled | None = None) -> None:
        """From a `start`, only the rows that were recent then and those made since are compared."""
        self._stream = stream
        self._name = name
        self._begin(start or Rolled())

    def _begin(self, start: Rolled) -> None:
        self._seq = start.seq
        self._presence = Presence.from_json(start.presence)
        self._sums: dict[type[Rollup], dict[Key, Counter[str]]] = {model: defaultdict(Counter) for model in KEYS}
        self._first: dict[type[Rollup], Any] = {}
        for model, names in KEYS.items():
            for key, sums in start.sums.get(model.__name__, ()):
                self._sums[model][values_of(model, names, key)].update(sums)
            if self._sums[model]:
                self._first[model] = min(key[0] for key in self._sums[model])

    def follow(self, report: Callable[[int], None] = lambda records: None) -> None:
        """Sum the records up to the cursor. It goes back when the roll-ups are rebuilt."""
        cursor = self._cursor()
        length = Table.objects.values_list("length", flat=True).get(pk=self._stream)  # later, as it only grows
        if not (isinstance(cursor.seq, int) and 0 <= cursor.seq <= length):
            raise self._broken(f"they claim to hold {show(cursor.seq)} records, of {length}")
        if cursor.seq < self._seq:
            self._begin(Rolled())
        while self._seq < cursor.seq:
            last = min(self._seq + BATCH, cursor.seq)
            for (model, key), sums in tally(self._stream, self._seq, last, self._presence).items():
                named = dict(key)
                self._sums[model][tuple(named[name] for name in KEYS[model])].update(sums)
            report(last - self._seq)
            self._seq = last

    def compare(self, hours_from: datetime | None) -> bool:
        """In a snapshot. Hours that began before `hours_from` may differ: it says whether all of them agreed."""
        self.follow()
        if self._cursor().presence != self._presence.as_json():
            raise self._broken(f"their cursor does not have the table as it stood at record {self._seq}")
        agreed = True
        for model in KEYS:
            for key, fault in self._faults(model):
                if model is HourRollup and hours_from and key[1] < hours_from:
                    agreed = False
                    continue
                row = ", ".join(f"{name} {show(value)}" for name, value in zip(KEYS[model], key, strict=True))
                raise self._broken(f"the {model._meta.verbose_name} of {row} {fault}")
        return agreed

    def bookmark(self) -> Rolled:
        recent = {}
        for model in KEYS:
            sums = self._expected(model)
            latest = sorted({key[0] for key in sums})[-RECENT:]
            recent[model.__name__] = [(list(key), dict(sums[key])) for key in sums if key[0] in latest]
        return Rolled(self._seq, self._presence.as_json(), recent)

    def _expected(self, model: type[Rollup]) -> dict[Key, Counter[str]]:
        """Of an earlier row, only what was added since the start is known."""
        first = self._first.get(model)
        return {key: sums for key, sums in self._sums[model].items() if first is None or key[0] >= first}

    def _faults(self, model: type[Rollup]) -> Iterator[tuple[Key, str]]:
        expected = self._expected(model)
        rows = model._default_manager.filter(table=self._stream).order_by("id")
        if model in self._first:
            rows = rows.filter(**{f"{KEYS[model][0]}__gte": self._first[model]})
        figures = _figures(model)
        for row in read(rows.values_list(*KEYS[model], *figures)):
            key = row[: -len(figures)]
            sums = expected.pop(key, None)
            if sums is None:
                yield key, "is not in the journal"
                continue
            for name, has in zip(figures, row[len(key) :], strict=True):
                if not _agrees(has, sums[name], model._meta.get_field(name)):
                    yield key, f"has {name} {show(has)}, but the journal gives {sums[name]}"
        yield from ((key, "is in the journal, but is gone") for key in expected)

    def _cursor(self) -> Cursor:
        found = read(Cursor.objects.filter(stream=self._stream))
        return found[0] if found else Cursor()

    def _broken(self, fault: str) -> Broken:
        return Broken(f"The roll-ups of {self._name} were changed: {fault}. `pitbook rebuild` makes them again.")


@cache
def _figures(model: type[Rollup]) -> tuple[str, ...]:
    keys = {"id", "table_id", *KEYS[model]}
    return tuple(field.attname for field in model._meta.concrete_fields if field.attname not in keys)


def _agrees(has: object, due: int, field: object) -> bool:
    """A float that has passed 2^53 has lost its last digits, which are far below a hundredth of the currency."""
    if isinstance(field, FloatField) and isinstance(has, float):
        return isclose(has, due, rel_tol=1e-12, abs_tol=100)
    return has == due
