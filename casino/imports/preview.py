"""How a file's columns were understood, and the questions that must be answered before it is read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from casino.imports import doubts
from casino.imports.cells import tidy
from casino.imports.headings import IGNORE, SEARCHED_LINES, Column, Header, key, labels
from payouts import Invalid
from payouts.errors import quote
from tables.names import words

SAMPLES = 3
SECRETS = {"pin", "password"}


@dataclass
class FileColumn:
    """A column as the file has it, over all of its sheets."""

    label: str
    meaning: str | None  # a `Column`'s name, `IGNORE`, or none that is known
    headed: bool
    cells: list[object] = field(default_factory=list)  # the filled ones
    may_hold: str | None = None

    @property
    def samples(self) -> list[str]:
        if self.unread and SECRETS.intersection(words(self.label)):
            return []
        return [_shown(cell) for cell in list(dict.fromkeys(self.cells))[:SAMPLES]]

    @property
    def key(self) -> str:
        return key(self.label)

    @property
    def unread(self) -> bool:
        return self.meaning in (None, IGNORE)


class Unclear(Invalid):
    """The file can be read once someone says what its columns are."""

    def __init__(self, message: str, preview: Sequence[FileColumn]) -> None:
        super().__init__(message)
        self.preview = preview

    @property
    def heading(self) -> str:
        """One to show in an example of the answer."""
        return next((column.label for column in self.preview if column.may_hold), "HEADING")


class Preview:
    """Gathers the columns of each sheet, and their cells."""

    def __init__(self, headers: Sequence[Header]) -> None:
        self.headers = headers
        self._by_heading: dict[tuple[str, str | None], FileColumn] = {}

    def columns_of(self, header: Header) -> list[FileColumn]:
        found = []
        for at, label in enumerate(labels(header.cells)):
            column = FileColumn(label, header.meanings.get(at), headed=tidy(header.cells[at]) != "")
            found.append(self._by_heading.setdefault((key(label), column.meaning), column))
        return found

    @property
    def columns(self) -> list[FileColumn]:
        return [column for column in self._by_heading.values() if column.headed or column.cells]

    def require_clear(self, columns: Sequence[Column], chosen: Mapping[str, str]) -> None:
        of_people = any(column.name == "name" for column in columns)
        for column in self.columns:
            if column.meaning is None:
                column.may_hold = doubts.may_hold(column.label, column.cells, of_people=of_people)
        questions = self._unknown(chosen) or self._lacking(columns) or self._twice(columns) or self._doubts()
        if questions:
            raise Unclear(questions, self.columns)

    def _unknown(self, chosen: Mapping[str, str]) -> str:
        headings = {heading for heading, _ in self._by_heading}
        unknown = [quote(heading) for heading in chosen if key(heading) not in headings]
        return f"No column is headed {' or '.join(unknown)}." if unknown else ""

    def _lacking(self, columns: Sequence[Column]) -> str:
        header = self.headers[0]
        if not header.missing:
            return ""
        needs = f"This kind of file needs {needed(columns)}."
        if not header.places:
            return f"No headings were found in the first {SEARCHED_LINES} lines. {needs}"
        where = f" of sheet {header.sheet.name}" if header.sheet.name else ""
        return f"The headings{where} lack {', '.join(header.missing)}. {needs}"

    def _twice(self, columns: Sequence[Column]) -> str:
        lists = {column.name for column in columns if column.several}
        for header in self.headers:
            meanings = list(header.meanings.values())
            undecided = {key(tidy(cell)) for at, cell in enumerate(header.cells) if at not in header.meanings}
            for name, at in header.places.items():
                if meanings.count(name) > 1 and name not in lists:
                    return f"Two columns are read as {name}. Pass one over."
                if (heading := key(tidy(header.cells[at]))) and heading in undecided:
                    return f"Two columns are headed {name}. Pass one over, by its number, as in 'column 4'."
        return ""

    def _doubts(self) -> str:
        doubtful = [f"{quote(column.label)} may hold {column.may_hold}" for column in self.columns if column.may_hold]
        if not doubtful:
            return ""
        return f"Nothing was imported, because of columns that would not be read: {'; '.join(doubtful[:10])}."


def needed(columns: Sequence[Column]) -> str:
    """As in `table, drop, opener and closer (or win)`."""
    by_stand_in: dict[str, list[str]] = {}
    for column in columns:
        if column.required:
            by_stand_in.setdefault(column.unless, []).append(column.name)
    always = by_stand_in.pop("", [])
    return ", ".join([*always, *(f"{' and '.join(names)} (or {other})" for other, names in by_stand_in.items())])


def _shown(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)[:60]
