"""What comes in from a file: a table's days before Pitbook, and the house's note of each import."""

from datetime import date, datetime

from payouts import money
from tables.books import Books
from tables.facts.base import Fact, Money
from tables.models import Period


class DayImported(Fact, frozen=True, kw_only=True):
    """A closed and counted period. Its number is its date, as in 20250310, so the table's own count has no gap."""

    kind = "day_imported"

    number: int
    day: date
    game: str
    opened_at: datetime
    closed_at: datetime
    opener: Money
    fills: Money
    credits: Money
    closer: Money
    drop: Money

    def apply(self, books: Books) -> None:
        books.add(
            Period,
            number=self.number,
            day=self.day,
            game=self.game,
            pit_id=books.table.pit_id,
            opened_at=self.opened_at,
            closed_at=self.closed_at,
            imported=True,
            incomplete=True,
            opener=self.opener,
            fills=self.fills,
            credits=self.credits,
            closer=self.closer,
            buy_ins=self.drop,  # so that no variance is made up
            counted=self.drop,
        )


class DayTotalsImported(Fact, frozen=True, kw_only=True):
    """An imported day of which only the drop and the win are known."""

    kind = "day_totals_imported"

    number: int
    day: date
    game: str
    opened_at: datetime
    closed_at: datetime
    drop: Money
    win: Money

    def apply(self, books: Books) -> None:
        books.add(
            Period,
            number=self.number,
            day=self.day,
            game=self.game,
            pit_id=books.table.pit_id,
            opened_at=self.opened_at,
            closed_at=self.closed_at,
            imported=True,
            incomplete=True,
            opener=0,
            closer=0,
            buy_ins=self.drop,
            counted=self.drop,
            stated_win=self.win,
        )


class ImportedDaySuperseded(Fact, frozen=True, kw_only=True):
    """All of an imported day's figures, anew. It has a `win` only in place of the tray's figures."""

    kind = "imported_day_superseded"

    period: int
    day: date
    game: str
    drop: Money
    reason: str
    opener: Money = 0
    fills: Money = 0
    credits: Money = 0
    closer: Money = 0
    win: Money | None = None

    def apply(self, books: Books) -> None:
        period = books.get(Period, self.period)
        was = _in_words(period)
        period.game = self.game
        period.opener = self.opener
        period.fills = self.fills
        period.credits = self.credits
        period.closer = self.closer
        period.buy_ins = self.drop
        period.counted = self.drop
        period.stated_win = self.win
        text = f"The imported day {self.day} was {was}, and is now {_in_words(period)}: {self.reason}"
        books.note_exception("superseded", text)


def _in_words(period: Period) -> str:
    assert period.win is not None
    return f"{period.game} with a drop of {money.text(period.drop)} and a win of {money.text(period.win)}"


class FileImported(Fact, frozen=True, kw_only=True):
    """The file's name is not kept, since it may hold a person's."""

    kind = "file_imported"

    of: str
    rows: int
    added: int
    sha256: str = ""  # left out for a file about people, which may hold their secrets


class FileImportedWithCounts(FileImported, frozen=True, kw_only=True):
    """Version 2 says what became of the rows that were not added. `known` were there already."""

    kind = "file_imported"
    version = 2

    barred: int = 0
    updated: int = 0
    superseded: int = 0
    known: int = 0
