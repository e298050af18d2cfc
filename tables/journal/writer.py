"""One turn at a stream: it takes the lock, applies facts to the books, and stores both together."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date, datetime
from functools import cached_property
from typing import Any, Self, cast
from uuid import UUID

from django.db.models import Model, QuerySet

from payouts import Refusal
from tables import clock, steady
from tables.actor import Actor, Role, Signer
from tables.books import Books, M, Stamp
from tables.errors import FloorRefusal, Missing, Repeated
from tables.facts import Fact
from tables.journal import encoding, rating_changes, sql, tap_sql
from tables.models import HOUSE, Approval, Casino, Period, Record, Seat, Sitting, Stream, Table
from tables.permissions import SIGN, require_person, require_signer


def _wait_for(code: str | None, key: UUID | None) -> tuple[list[Model], bool]:
    """The table or the house, locked, before the rows of `tap_sql.in_play`."""
    found: Sequence[Stream]
    if code is None:
        found = sql.select(Casino, "id", HOUSE, lock=True)
    else:
        found = sql.select(Table, "code", code.upper(), lock=True)
    if not found:
        raise Missing("casino in this database yet" if code is None else f"table {code}")
    period, shoe, round = (getattr(found[0], name, None) for name in ("period_id", "shoe_id", "round_id"))
    rows, used = tap_sql.in_play(period, shoe, round, key)
    return [found[0], *rows], used


class Writer(Books):
    """Call it with each fact. The last one called with answers the request; `also` adds those around it."""

    def __init__(self, owner: Stream, by: Actor) -> None:
        super().__init__(owner)
        self.by = by
        self.now = clock.now()
        self.approver: int | None = None
        self._before: dict[tuple[type[Model], int], dict[str, Any]] = {}
        self._records: list[dict[str, Any]] = []
        self._facts: list[Fact] = []
        self._receipt: dict[str, Any] = {}

    @classmethod
    def take(cls, code: str | None, by: Actor) -> "Writer":
        """Wait for the table with this code, or for the house. Raises `Repeated` if the actor's key is used."""
        key = by.key.digest if by.key else None
        rows, used = (code and tap_sql.take_table(code.upper(), key)) or _wait_for(code, key)
        if used and by.key:
            raise Repeated(Record.objects.get(key=by.key.digest))
        return cls.of(rows, by)

    @classmethod
    def of(cls, rows: Sequence[Model], by: Actor) -> Self:
        write = cls(cast(Stream, rows[0]), by)
        for row in rows:
            write._keep(row)
        return write

    def beside(self, table: Table) -> "Writer":
        """A writer for the first records of a new table, in the house's turn. The caller saves it."""
        write = Writer(table, Actor(self.by.id, self.by.role))
        write._keep(self.casino)
        return write

    def lock_house(self) -> None:
        """Take the house's turn as well, before reading anything that other tables may be changing."""
        sql.select(Casino, "id", HOUSE, lock=True)

    @property
    def casino(self) -> Casino:
        return self.get(Casino, HOUSE)

    @property
    def day(self) -> date:
        return self._place()[0]

    @cached_property
    def clock_time(self) -> datetime:
        """It is `now`, unless this process's clock strays from the database's. It costs a query."""
        return steady.read_at(self.casino, self.now)

    @cached_property
    def clock_is_doubted(self) -> bool:
        return steady.reckon_at(self.casino, self.now).doubted

    @property
    def clock_day(self) -> date:
        """The gaming day by the clock, however early or late the table is rolled over."""
        return self.casino.calendar.place(self.clock_time)[0]

    def __call__(self, fact: Fact) -> int:
        id = self.also(fact)
        self._receipt = self._records[-1]
        return id

    def also(self, fact: Fact) -> int:
        """Append a fact and apply it. Returns the record's id, which is that of any row it made."""
        owner = self.owner
        by = self.by
        stamp = Stamp(owner.id, owner.length + 1, self.now, *self._place(), by.id, self.approver, by.device)
        body = encoding.encode(stamp, fact)
        owner.length = stamp.seq
        owner.head = encoding.link(owner.head, body)
        columns = {"kind": fact.kind, "round": getattr(fact, "round", None), "body": body, "hash": owner.head}
        self._records.append(dict(zip(Stamp._fields, stamp, strict=True), **columns, key=None, request=None))
        self._facts.append(fact)
        fact.apply(self.at(stamp))
        return stamp.id

    def require_signature(
        self,
        what: str,
        roles: Sequence[str] = (Role.PIT_BOSS,),
        *,
        code: str = "approval_needed",
    ) -> Signer:
        """The second person behind this act, who is named on the records that follow. `what` describes it.

        An approval that was asked for is good only while `what` is still what its approver was shown, and for
        some acts only until another round begins.
        """
        require_person(self.by, SIGN)  # before it can ask anyone
        signer = self.by.second
        if signer is None:
            raise FloorRefusal(code, what, needs=roles)
        require_signer(self.by, signer, roles)
        if signer.summary not in (None, what):
            raise FloorRefusal("summary_changed", what, needs=roles)
        if signer.approval:
            asked = self.get(Approval, signer.approval)
            if asked.summary != what:
                raise Refusal(
                    "approval_expired", "That request no longer says what would be done. Decline it and ask again."
                )
            if asked.is_overtaken(self.table):
                raise Refusal("approval_expired", "Play has moved on since that request. Decline it and ask again.")
        self.approver = signer.id
        return signer

    def save(self) -> None:
        changes = list(sql.inserts(Record, self.keyed_records()))
        new: dict[type[Model], list[dict[str, Any]]] = {}
        for key, row in self.rows.items():
            if key in self._before:
                changes += sql.updates(row, self._before[key])
            else:
                new.setdefault(type(row), []).append(row.__dict__)
                row._state.adding = False
        for model, rows in new.items():
            changes += sql.inserts(model, rows)
        sql.make(changes)
        rating_changes.note(self.owner, self._changed_ratings())

    def keyed_records(self) -> list[dict[str, Any]]:
        if self.by.key:
            self._receipt.update(key=self.by.key.digest, request=self.by.key.request)
        return self._records

    def _changed_ratings(self) -> Collection[int]:
        if self.owner.id == HOUSE:
            return rating_changes.of_changed_players(self._facts)
        sittings = {key: row for key, row in self.rows.items() if isinstance(row, Sitting)}
        changed = {row.id for key, row in sittings.items() if rating_changes.is_news(row, self._before.get(key))}
        if was := self._before.get((Table, self.owner.id)):
            changed |= rating_changes.moved_by_set_up(self.table, was)
        return changed

    def want(self, model: type[Model], ids: Collection[int]) -> None:
        for row in sql.select_each(model, [id for id in ids if (model, id) not in self.rows]):
            self._keep(row)

    def load(self, model: type[M], id: int) -> M:
        found = sql.select(model, model._meta.pk.column, id) if 0 <= id < 2**63 else []
        if not found:
            raise Missing(f"{model._meta.verbose_name} {id}")
        self._keep(found[0])
        return found[0]

    def own(self, model: type[M], id: int) -> M:
        """A row of this stream's books, by an id that came from outside."""
        row = self.get(model, id)
        if (row.__dict__["table_id"] or HOUSE) != self.owner.id:
            raise Missing(f"{model._meta.verbose_name} {id} here")
        return row

    def with_changes(self, stored: QuerySet[M], period: Period) -> list[M]:
        """Some of a period's rows as this turn has left them so far, and then those of their kind that it has added."""
        rows = [self.rows.get((stored.model, row.pk), row) for row in stored]
        added = [row for key, row in self.rows.items() if key[0] is stored.model and key not in self._before]
        return cast(list[M], rows + [row for row in added if vars(row)["period_id"] == period.id])

    def seats(self) -> Iterator[Seat]:
        if (Seat, Seat.id_of(self.owner.id, 9)) not in self.rows:
            for seat in sql.select(Seat, "table_id", self.owner.id):
                self._keep(seat)
        return super().seats()

    def _keep(self, row: Model) -> None:
        key = (type(row), row.pk)
        kept = self.rows.setdefault(key, row)
        if key not in self._before:
            self._before[key] = sql.snapshot(kept)

    def _place(self) -> tuple[date, int]:
        """The gaming day and shift of a record made now. At an open table they follow its period."""
        calendar = self.casino.calendar
        if isinstance(self.owner, Table) and (period := self.period):
            return period.day, period.shift or calendar.shift(period.day, self.now)
        return calendar.place(self.now)
