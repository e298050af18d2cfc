"""One import under way: its rows, and what has become of each."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from casino.imports.cells import fold
from casino.imports.headings import Column
from casino.imports.rows import Contents, Fault, Place, Row
from payouts import Invalid, Refusal, money
from tables.actor import Actor, Role
from tables.errors import Missing

REPEATS = "Repeats of an earlier row, taken once"
NAMESAKES = "Namesakes of another row, taken as other people"


class Differs(Invalid):
    """A row that contradicts what is stored. `flag` names the choice, if any, that would let it in."""

    def __init__(self, message: str, flag: str = "") -> None:
        super().__init__(message)
        self.flag = flag


@dataclass
class Batch:
    contents: Contents
    by: Actor
    dry_run: bool
    supersede: str = ""  # the reason, if imported days that differ are to be superseded
    added: int = 0
    known: int = 0
    superseded: int = 0
    barred: int = 0  # rows that bar people who are on file
    updated: int = 0  # rows that add to what is known of a barred person
    possible_matches: int = 0  # that wait once it is stored
    noted: dict[str, list[Place]] = field(default_factory=dict)  # by what there is to say of them
    writes: list[tuple[Place, Callable[[], object]]] = field(default_factory=list)
    is_begun: bool = False  # it goes in parts, and some are stored

    @property
    def rows_to_store(self) -> int:
        return self.added + self.barred + self.updated + self.superseded

    @property
    def faults(self) -> list[Fault]:
        return self.contents.faults

    @contextmanager
    def at(self, place: Place) -> Iterator[None]:
        """An objection within the block is a fault of this row, and the import goes on to find the others."""
        try:
            yield
        except Differs as error:
            self.faults.append(Fault(place, error.message, error.flag))
        except (Invalid, Refusal, Missing) as error:
            self.faults.append(Fault(place, error.message))

    def note(self, place: Place, remark: str) -> None:
        self.noted.setdefault(remark, []).append(place)

    def pass_over(self, place: Place, remark: str) -> None:
        """Count a row as known, and say why it adds nothing."""
        self.known += 1
        self.note(place, remark)

    def store(self) -> None:
        for place, write in self.writes:
            with self.at(place):
                write()

    def distinct(
        self, key: Callable[[dict[str, Any]], Hashable], what: str, rows: Sequence[Row] | None = None
    ) -> Iterator[Row]:
        """All the rows or those given, each subject once. A second row about it must say the same."""
        seen: dict[Hashable, Row] = {}
        unread = self.contents.unread_cells
        for row in self.contents.rows if rows is None else rows:
            first = seen.setdefault(key(row.values), row)
            if first is row:
                yield row
            elif first.values == row.values and unread.get(first.place, []) == unread.get(row.place, []):
                self.pass_over(row.place, REPEATS)
            else:
                self.faults.append(Fault(row.place, f"It has the same {what} as {first.place}, but differs from it."))

    def agree(
        self, what: str, given: Mapping[str, Any], stored: Mapping[str, Any], amounts: Sequence[str] = ()
    ) -> None:
        """Count a row as known, if each thing that it says is what is stored."""
        differences = []
        for name in given:
            if _plain(given[name]) != _plain(stored[name]):
                show = _show_amount if name in amounts else _show
                differences.append(f"{name} {show(stored[name])}, not {show(given[name])}")
        if differences:
            raise Differs(f"{what} is stored with {'; '.join(differences)}.")
        self.known += 1


def _plain(value: object) -> object:
    return fold(value) if isinstance(value, str) else value


def _show_amount(amount: int | None) -> str:
    return "unknown" if amount is None else money.text(amount)


def _show(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        value = ", ".join(value)
    return str(value or "empty")


@dataclass(frozen=True)
class Kind:
    name: str
    about: str
    columns: Sequence[Column]
    take: Callable[[Batch], None]  # checks every row and lists the batch's writes, holding no lock
    roles: tuple[Role, ...] = (Role.ADMIN,)
    most_rows: int = 5_000
    personal: bool = False
    of_players: bool = False  # so it may give rise to possible matches
    writes_to_tables: bool = False  # to the streams of those in its `table` column
