"""Verifies the database: its chains against the seals, its books against its records, and its rounds."""

import sqlite3
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db import connection

from audit.evidence import journal_rows, noted, record_check, seal_files
from audit.evidence.chain import Chain
from audit.evidence.house import House
from audit.evidence.rebuilt import RebuiltBooks, booked_models
from audit.evidence.seal_check import SealCheck
from audit.evidence.settling import Settler
from audit.evidence.signed import EMPTY
from audit.evidence.verdict import Broken, Progress, Verdict, quietly
from tables.facts import Fact
from tables.journal import guards
from tables.journal.encoding import Body
from tables.models import HOUSE, Casino, Record, Table, record_id
from tables.models.fields import RECORDS_IN_A_STREAM

WINDOW = 20_000
"""The rows that this many records made are compared in one snapshot."""


def verify_database(
    keys: Collection[str] = (), *, settle_since: datetime | None = None, progress: Progress = quietly
) -> Verdict:
    """Raises `Broken` at the first fault. `keys` are the public keys that the caller trusts."""
    with closing(sqlite3.connect("")) as scratch:
        verification = Verification(scratch, keys, progress)
        verification.check_seals()
        verification.check_streams(settle_since)
        verification.check_house_lists()
        verification.check_guards()
        verification.check_exports()
    return verification.verdict


class Verification:
    """The steps of one verification, in their order. Each raises `Broken` at the first fault."""

    def __init__(self, scratch: sqlite3.Connection, keys: Collection[str] = (), progress: Progress = quietly) -> None:
        self.scratch = scratch
        self.progress = progress
        self.verdict = Verdict()
        self.seals = SealCheck(scratch, self.verdict, keys)
        self.house = House()
        self.casino = Casino.objects.get().uid
        self.total = sum(head.length for head in journal_rows.heads().values())

    def check_seals(self) -> None:
        """The seals are read first: whatever they cover was committed before they were made."""
        for seal in self.seals.read(seal_files.lines()):
            if seal.number % 1000 == 0:
                self.report()
        noted.require_seals()
        last = self.seals.last
        if not last:
            self.seals.check_signer(None, "No seal")
            return
        self.seals.check_signer(last.key, f"Seal {last.number}")
        if last.casino != self.casino:
            raise Broken(f"The seals are those of the casino {last.casino}, but the database's is {self.casino}.")

    def check_streams(self, settle_since: datetime | None = None) -> None:
        """Follow each stream's chain, hold its books against its records, and settle its rounds again."""
        tables = self.house.tables
        self._house_stream.check()
        for stream in sorted((tables.keys() | self.seals.heads.keys()) - {HOUSE}):
            if stream not in tables and not self.seals.heads[stream].length:
                continue  # a restore lost it whole
            name = journal_rows.label(stream, tables.get(stream))
            settler = Settler(name, self._rules_of, self.verdict, settle_since)
            _Stream(self, stream, name, settler.take).check()
        self.verdict.books_checked = True

    def check_house_lists(self) -> None:
        with self._house_stream.now():
            self.house.compare()
            _require_no_strays({HOUSE, *self.house.tables})

    def check_guards(self) -> None:
        if missing := guards.missing(connection):
            raise Broken(f"The journal is unguarded: {missing[0]} is gone. `pitbook migrate` puts that trigger back.")

    def check_exports(self) -> None:
        self.verdict.warnings += noted.declared_losses()
        newest = seal_files.latest()
        seal_count = newest.seal.number if newest else 0
        if self.house.seal_relied_on > seal_count:
            self.verdict.warnings.append(f"An export rests on seal {self.house.seal_relied_on}, which is gone.")

    def report(self) -> None:
        self.progress(self.verdict.records, max(self.total, self.verdict.records))

    @cached_property
    def _house_stream(self) -> "_Stream":
        return _Stream(self, HOUSE, journal_rows.label(HOUSE, None), self.house.take)

    def _rules_of(self, rule_set: int) -> dict[str, Any] | None:
        if rule_set not in self.house.rule_sets:  # it may have been saved since the house was read
            self._house_stream.catch_up()
        return self.house.rule_sets.get(rule_set)


class _Stream:
    """Records never change, so they are read at leisure. Rows do, so they are compared in short snapshots."""

    def __init__(self, whole: Verification, id: int, name: str, take: Callable[[Body, Fact], None]) -> None:
        self.whole = whole
        self.id = id
        self.take = take
        self.chain = Chain(id, name, points=whole.seals.points(id))
        self.books = RebuiltBooks(id, name, whole.scratch)
        self.seqs = Record.objects.filter(stream=id).order_by("seq").values_list("seq", flat=True)

    def check(self) -> None:
        first = self.seqs.first()
        if first is not None and first < 1:
            raise self.chain.broken(first, "was added")
        self.catch_up(self.whole.report)
        self.chain.end()
        with self.now():
            self._require_all_that_the_books_count()
            self.books.compare_owner()
        starts = range(0, self.chain.length + 1, WINDOW)
        for start in starts:
            end = RECORDS_IN_A_STREAM if start == starts[-1] else start + WINDOW
            with self.now():
                self.books.compare_rows(start, end - 1)
            self.whole.report()
        if self.id != HOUSE:  # the house's are caught up again later
            self.books.forget()
        self.whole.verdict.streams += 1

    @contextmanager
    def now(self) -> Iterator[None]:
        """A snapshot of the database, with the rebuilt books brought up to the same moment."""
        with journal_rows.snapshot():
            self.catch_up()
            yield

    def catch_up(self, report: Callable[[], None] = lambda: None) -> None:
        chain = self.chain
        verdict = self.whole.verdict
        last = self.seqs.last() or 0
        sealed = self.whole.seals.heads.get(self.id, EMPTY).length
        for page in self._pages(last):
            for row, (body, fact) in zip(page, record_check.facts(chain, page, self.whole.casino), strict=True):
                self._check_columns(row[2:], body, fact)
                self._apply(body, fact)
                if body.seq > sealed:
                    verdict.unsealed += 1
            self.books.owner.length = chain.length
            self.books.owner.head = chain.hash
            self.books.shelve()
            verdict.records += len(page)
            report()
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
            fact.apply(self.books.at(body.stamp))
        except (LookupError, AssertionError, AttributeError, TypeError, ValueError) as error:
            raise self.chain.broken(body.seq, f"does not fit the records before it: {error!r}") from None
        self.take(body, fact)


def _require_no_strays(listed: set[int]) -> None:
    for stream in journal_rows.streams():
        if stream not in listed:
            first = Record.objects.filter(stream=stream).order_by("seq").values_list("seq", flat=True).first()
            raise Broken(f"Record {first} of stream {stream} was added: the house lists no such table.")
    ids = record_id(HOUSE, 0), record_id(max(listed) + 1, 0) - 1  # tables are numbered without a gap
    for model in booked_models():
        stray = model._default_manager.exclude(pk__range=ids).values_list("pk", flat=True).first()
        if stray is not None:
            raise Broken(f"The books were changed: {model._meta.verbose_name} {stray} is not in the journal.")
