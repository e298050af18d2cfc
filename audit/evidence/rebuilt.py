"""Books that are rebuilt on disk, so that years of them can be held against the live rows in little memory."""

import pickle
import sqlite3
from collections import defaultdict
from datetime import timedelta
from functools import cache, partial
from typing import Any, cast

from django.apps import apps
from django.db.models import Model, QuerySet

from audit.evidence.bookmarks import Carried, Place
from audit.evidence.comparing import read, show, values_of
from audit.evidence.rating_notes import RatingNotes
from audit.evidence.verdict import Broken
from tables.books import Books, M, Stamp
from tables.facts import Fact
from tables.journal.past_rounds import round_as_of
from tables.models import HOUSE, Booked, Clearance, Pit, Record, Round, RuleSet, Seat, Sitting, Stream, record_id

Values = tuple[Any, ...]

RECENT = timedelta(days=2)
"""A bookmark carries the rows that were touched within this time of a stream's last record, rounds aside."""
LASTING: tuple[type[Model], ...] = (Pit, RuleSet, Clearance)
"""The house's bookmark carries all of these, however old: games are paid by them, and people let in."""


class RebuiltBooks(Books):
    """From a `start`, they hold the rows that it carries and those made since.

    An older row that a record changes is borrowed from the database, and waits for the stream's turn to be compared.
    """

    def __init__(self, stream: int, name: str, scratch: sqlite3.Connection, start: Place | None = None) -> None:
        super().__init__(Books.blank(stream).owner)
        self._name = name
        self._scratch = scratch
        self._after = start.length if start else 0
        self._borrowed: dict[tuple[type[Model], int], Model] = {}
        self._carried: dict[type[Model], list[int]] = defaultdict(list)
        self._now = 0.0
        self.ratings = RatingNotes(stream, name, self._after, partial(super().get, Sitting))
        scratch.execute("CREATE TABLE IF NOT EXISTS books (model, id, touched, row, PRIMARY KEY (model, id))")
        for row in start.rows if start else ():
            self._take_up(row)
        self.rows = {(type(self.owner), stream): self.owner}

    def apply(self, stamp: Stamp, fact: Fact) -> None:
        self.ratings.turn_to(stamp, fact)
        fact.apply(self.at(stamp))

    def get(self, model: type[M], id: int) -> M:
        row = super().get(model, id)
        if isinstance(row, Sitting):
            self.ratings.touch(row, new=False)
        return row

    def add(self, model: type[M], **fields: Any) -> M:
        row = super().add(model, **fields)
        if isinstance(row, Sitting):
            self.ratings.touch(row, new=True)
        return row

    def load(self, model: type[M], id: int) -> M:
        if found := self._shelved(model, id, id):
            return model(*found[id])
        if record_id(self.owner.id, 0) < id <= record_id(self.owner.id, self._after):
            return cast(M, self._borrow(model, id))
        return super().load(model, id)

    def shelve(self) -> None:
        """Move every row but the stream's own out of memory."""
        self._now = self.stamp.at.timestamp()
        rows = [
            (key[0].__name__, key[1], self._now, pickle.dumps(_values(row)))
            for key, row in self.rows.items()
            if row is not self.owner and key not in self._borrowed
        ]
        self._scratch.executemany("REPLACE INTO books VALUES (?, ?, ?, ?)", rows)
        self.rows = {(type(self.owner), self.owner.id): self.owner}

    def to_carry(self) -> list[Carried]:
        """The stream's own row and its recent ones. Also a table's seats and what it has in play, or `LASTING`."""
        always: list[object]
        if self.owner.id == HOUSE:
            which = "model IN (?, ?, ?)"
            always = [model.__name__ for model in LASTING]
        else:
            which = "model = 'Seat' OR id IN (?, ?, ?, ?)"
            always = [self.table.period_id, self.table.shoe_id, self.table.round_id, self.table.assignment_id]
        query = f"SELECT model, touched, row FROM books WHERE {which} OR id >= ? AND touched >= ? AND model != 'Round'"
        recent = record_id(self.owner.id, 0), self._now - RECENT.total_seconds()
        found = self._scratch.execute(query, (*always, *recent))
        rows = [Carried(model, touched, list(pickle.loads(row))) for model, touched, row in found]
        return [Carried(type(self.owner).__name__, self._now, list(_values(self.owner))), *rows]

    def forget(self) -> None:
        self._scratch.execute("DELETE FROM books WHERE id >= ? OR model = 'Seat'", (record_id(self.owner.id, 0),))

    def compare_owner(self) -> None:
        """Hold the stream's own row and its seats against the database."""
        model = type(self.owner)
        id = self.owner.id
        self._compare(model, _live(model).filter(pk=id), {id: _values(self.owner)})
        seats = self._shelved(Seat, Seat.id_of(id, 0), Seat.id_of(id + 1, 0))
        self._compare(Seat, _live(Seat).filter(table=id), seats)

    def compare_rows(self, first: int, last: int) -> None:
        """Hold against the database the rows that these records made, as they stand now."""
        ids = record_id(self.owner.id, first), record_id(self.owner.id, last)
        for model in booked_models():
            self._compare(model, _live(model).filter(pk__range=ids), self._shelved(model, *ids))

    def compare_carried(self) -> None:
        for model, ids in self._carried.items():
            rebuilt = self._shelved(model, min(ids), max(ids))
            self._compare(model, _live(model).filter(pk__in=ids), rebuilt)
        if self.owner.id == HOUSE:
            earlier = record_id(HOUSE, 0), record_id(HOUSE, self._after)
            for model in LASTING:
                self._compare(model, _live(model).filter(pk__range=earlier), self._shelved(model, *earlier))

    def _take_up(self, carried: Carried) -> None:
        model: type[Model] = apps.get_model("tables", carried.model)
        values = values_of(model, _names(model), carried.values)
        row = model(*values)
        if isinstance(row, Stream):
            self.owner = row
            self._now = carried.touched
            return
        if model not in LASTING:
            self._carried[model].append(row.pk)
        shelved = carried.model, row.pk, carried.touched, pickle.dumps(values)
        self._scratch.execute("INSERT INTO books VALUES (?, ?, ?, ?)", shelved)

    def _borrow(self, model: type[Model], id: int) -> Model:
        if (model, id) not in self._borrowed:
            row = model._default_manager.filter(pk=id).first()
            if not row:
                raise LookupError(f"There is no {model.__name__} {id}.")
            if isinstance(row, Round):  # its period and ratings change by how it stood before
                row = round_as_of(Record(stream=self.owner.id, seq=self._after, round=row.number))
            self._borrowed[model, id] = row
        return self._borrowed[model, id]

    def _compare(self, model: type[Model], live: QuerySet[Model, Values], rebuilt: dict[int, Values]) -> None:
        def differs(id: int, fault: str) -> Broken:
            return Broken(f"The books of {self._name} were changed: {model._meta.verbose_name} {id} {fault}.")

        names = _names(model)
        for row in read(live):
            id = row[names.index("id")]
            twin = rebuilt.pop(id, None)
            if twin is None:
                raise differs(id, "is not in the journal")
            for name, has, recorded in zip(names, row, twin, strict=True):
                if has != recorded:
                    raise differs(id, f"has {name} {show(has)}, but the journal gives {show(recorded)}")
        if rebuilt:
            raise differs(min(rebuilt), "is in the journal, but is gone")

    def _shelved(self, model: type[Model], first: int, last: int) -> dict[int, Values]:
        query = "SELECT id, row FROM books WHERE model = ? AND id BETWEEN ? AND ?"
        return {id: pickle.loads(row) for id, row in self._scratch.execute(query, (model.__name__, first, last))}


def booked_models() -> list[type[Model]]:
    return [model for model in apps.get_app_config("tables").get_models() if issubclass(model, Booked)]


@cache
def _names(model: type[Model]) -> tuple[str, ...]:
    return tuple(field.attname for field in model._meta.concrete_fields)


@cache
def _live(model: type[Model]) -> QuerySet[Model, Values]:
    """A query to be filtered, never run as it is. Naming its columns costs more than a short run of it."""
    return model._default_manager.order_by("pk").values_list(*_names(model))


def _values(row: Model) -> Values:
    return tuple(map(row.__dict__.__getitem__, _names(type(row))))
