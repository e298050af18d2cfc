"""Follows one stream of the database, and holds its books against its records."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol
from uuid import UUID

from audit.evidence import journal_rows, record_check
from audit.evidence.bookmarks import Place
from audit.evidence.chain import Chain
from audit.evidence.rebuilt import RebuiltBooks
from audit.evidence.seal_check import SealCheck
from audit.evidence.signed import EMPTY, Head
from audit.evidence.verdict import Verdict
from tables.facts import Fact
from tables.journal.encoding import Body
from tables.models import HOUSE, Casino, Record, Table
from tables.models.fields import RECORDS_IN_A_STREAM

WINDOW = 20_000
"""The rows that this many records made are compared in one snapshot."""

Take = Callable[[Body, Fact], None]


class Run(Protocol):
    """The verification of which a stream's is a part."""

    scratch: sqlite3.Connection
    casino: UUID
    seals: SealCheck
    verdict: Verdict

    def report(self) -> None: ...


class StreamCheck:
    """Records never change, so they are read at leisure. Rows do, so they are compared in short snapshots."""

    def __init__(self, run: Run, id: int, name: str, take: Take, start: Place | None = None) -> None:
        """With a `start`, the records up to it are taken to be as they were found then."""
        self.run = run
        self.id = id
        self.take = take
        self.start = Head(start.length, start.hash) if start else EMPTY
        self.chain = Chain(id, name, self.start, run.seals.points(id, self.start.length))
        self.books = RebuiltBooks(id, name, run.scratch, start)
        self.seqs = Record.objects.filter(stream=id).order_by("seq").values_list("seq", flat=True)

    def check(self) -> None:
        first = self.seqs.first()
        if first is not None and first < 1:
            raise self.chain.broken(first, "was added")
        if not journal_rows.holds(self.id, self.start):
            raise self.chain.broken(self.start.length, "is no longer as it was verified")
        self.catch_up(self.run.report)
        self.chain.end()
        self.compare()
        self.run.verdict.streams += 1

    def compare(self) -> None:
        with self.now():
            self._require_all_that_the_books_count()
            self.books.compare_owner()
            self.books.compare_carried()
        first = self.start.length + 1 if self.start.length else 0
        starts = range(first, self.chain.length + 2, WINDOW)
        for start in starts:
            end = RECORDS_IN_A_STREAM if start == starts[-1] else start + WINDOW
            with self.now():
                self.books.compare_rows(start, end - 1)
            self.run.report()
        with self.now():
            self.books.ratings.compare()

    @contextmanager
    def now(self) -> Iterator[None]:
        """A snapshot of the database, with the rebuilt books brought up to the same moment."""
        with journal_rows.snapshot():
            self.catch_up()
            yield

    def catch_up(self, report: Callable[[], None] = lambda: None) -> None:
        chain = self.chain
        verdict = self.run.verdict
        last = self.seqs.last() or 0
        sealed = self.run.seals.heads.get(self.id, EMPTY).length
        for page in self._pages(last):
            for row, (body, fact) in zip(page, record_check.facts(chain, page, self.run.casino), strict=True):
                self._check_columns(row[2:], body, fact)
                self._apply(body, fact)
                if body.seq > sealed:
                    verdict.unsealed += 1
            self.books.owner.length = chain.length
            self.books.owner.head = chain.hash
            self.books.shelve()
            verdict.records += len(page)
            report()
        self.books.ratings.end_moment()
        if chain.length < last:
            raise chain.broken(chain.length + 1, f"is missing, though there is a record {last}")

    def _require_all_that_the_books_count(self) -> None:
        owner = (Casino if self.id == HOUSE else Table).objects.filter(pk=self.id)
        counted = owner.values_list("length", flat=True).first() or 0
        if max(counted, 1) > self.chain.length:
            raise self.chain.cut_short("the books count it")

    def _pages(self, last: int) -> Iterator[journal_rows.Page]:
        try:
            yield from journal_rows.pages(self.id, self.chain.length, last, look_up=True)
        except (ValueError, TypeError) as error:  # SQLite stores anything in any column
            raise self.chain.broken(self.chain.length + 1, f"or one soon after cannot be read: {error}") from None

    def _check_columns(self, columns: tuple[object, ...], body: Body, fact: Fact) -> None:
        said = (body.seq, body.kind, body.at, body.day, body.by, getattr(fact, "round", None))
        if columns == said:
            return
        for name, has, says in zip(journal_rows.LOOK_UP, columns, said, strict=True):
            if has != says:
                fault = f"was changed: its column `{name}` has {has}, but its body says {says}"
                raise self.chain.broken(body.seq, fault)

    def _apply(self, body: Body, fact: Fact) -> None:
        try:
            self.books.apply(body.stamp, fact)
        except (LookupError, AssertionError, AttributeError, TypeError, ValueError) as error:
            raise self.chain.broken(body.seq, f"does not fit the records before it: {error!r}") from None
        self.take(body, fact)
