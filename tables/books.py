"""The rows that a stream's facts change, held in memory while the facts are applied."""

from collections.abc import Collection, Iterator
from datetime import date, datetime
from typing import Any, NamedTuple, Self, TypeVar, cast

from django.db.models import Model

from tables.models import HOUSE, Casino, FloorException, Period, Round, Seat, Shoe, Stream, Table, record_id
from tables.models.table import MOST_SEATS

M = TypeVar("M", bound=Model)


class Stamp(NamedTuple):
    """Where and when a fact was recorded, and by whom."""

    stream: int
    seq: int
    at: datetime
    day: date
    shift: int
    by: int | None
    approver: int | None
    device: int | None

    @property
    def id(self) -> int:
        return record_id(self.stream, self.seq)


class Books:
    """Touches no database, so applying a whole stream to a fresh one rebuilds that stream's rows."""

    stamp: Stamp

    def __init__(self, owner: Stream) -> None:
        self.owner = owner
        self.rows: dict[tuple[type[Model], int], Model] = {(type(owner), owner.id): owner}

    @classmethod
    def blank(cls, stream: int) -> "Books":
        return cls(Casino(id=HOUSE) if stream == HOUSE else Table(id=stream))

    def at(self, stamp: Stamp) -> Self:
        """Turn to the record whose fact is to be applied next."""
        self.stamp = stamp
        return self

    def get(self, model: type[M], id: int) -> M:
        if (model, id) not in self.rows:
            self.rows[model, id] = self.load(model, id)
        return cast(M, self.rows[model, id])

    def want(self, model: type[Model], ids: Collection[int]) -> None:
        """These rows are about to be got, so books that read a database may read them together."""

    def load(self, model: type[M], id: int) -> M:
        raise LookupError(f"No earlier record made {model.__name__} {id}.")

    def add(self, model: type[M], **fields: Any) -> M:
        """Make a row, under the id of the record that is being applied."""
        if isinstance(self.owner, Table):
            fields["table_id"] = self.owner.id
        row = model(**{"id": self.stamp.id, **fields})
        self.rows[model, row.pk] = row
        return row

    def note_exception(self, kind: str, text: str, **fields: Any) -> None:
        """Enter the record that is being applied as an exception."""
        stamp = self.stamp
        who = {"by_id": stamp.by, "approver_id": stamp.approver}
        self.add(FloorException, kind=kind, text=text, at=stamp.at, **{"day": stamp.day, **who, **fields})

    @property
    def table(self) -> Table:
        assert isinstance(self.owner, Table)
        return self.owner

    @property
    def period(self) -> Period | None:
        return self.get(Period, self.table.period_id) if self.table.period_id else None

    @property
    def shoe(self) -> Shoe | None:
        return self.get(Shoe, self.table.shoe_id) if self.table.shoe_id else None

    @property
    def round(self) -> Round | None:
        return self.get(Round, self.table.round_id) if self.table.round_id else None

    def seat(self, number: int) -> Seat:
        return self.get(Seat, Seat.id_of(self.owner.id, number))

    def seats(self) -> Iterator[Seat]:
        return map(self.seat, range(1, MOST_SEATS + 1))
