"""Verifies the database: its chains against the seals, its rounds, and all that follows from its records."""

import sqlite3
from collections.abc import Collection, Mapping
from contextlib import closing, suppress
from copy import deepcopy
from datetime import date, datetime
from functools import cached_property
from typing import Any

from django.db import connection
from msgspec import structs

from audit.evidence import bookmarks, journal_rows, noted, players, seal_files, signed
from audit.evidence.access import Access
from audit.evidence.bookmarks import TURN, Place, Rolled, Standing
from audit.evidence.exported import ExportedFiles, has_its_file
from audit.evidence.house import House
from audit.evidence.orphans import require_no_orphans
from audit.evidence.seal_check import SealCheck
from audit.evidence.settling import Settler
from audit.evidence.signed import Kind, Seal
from audit.evidence.stored_odds import check_odds
from audit.evidence.stream_check import StreamCheck
from audit.evidence.sums import Sums
from audit.evidence.verdict import Broken, Progress, Verdict, quietly
from tables import clock
from tables.facts import Fact
from tables.journal import guards
from tables.journal.encoding import Body
from tables.models import HOUSE, Casino, Odds, Player


def verify_database(
    keys: Collection[str] = (), *, settle_since: datetime | None = None, progress: Progress = quietly
) -> Verdict:
    """Check everything. Raises `Broken` at the first fault. `keys` are the public keys that the caller trusts."""
    with closing(sqlite3.connect("")) as scratch:
        return Verification(scratch, keys, progress).check(settle_since)


def verify_in_turn(keys: Collection[str] = (), *, progress: Progress = quietly) -> Verdict:
    """Check what is new since the last such run, and from their start the streams whose turn it is.

    Every step leans on the house. So if any fails, all are taken again without its bookmark, and that alone decides.
    """
    starts = bookmarks.load(Casino.objects.get().uid, clock.now().date())
    if HOUSE in starts:
        with suppress(Broken):
            return _verify_from(starts, keys, progress)
        del starts[HOUSE]
    return _verify_from(starts, keys, progress)


def _verify_from(starts: Mapping[int, Place], keys: Collection[str], progress: Progress) -> Verdict:
    with closing(sqlite3.connect("")) as scratch:
        verification = Verification(scratch, keys, progress, starts)
        verdict = verification.check()
    bookmarks.save(verification.casino, verification.reached)
    return verdict


class Verification:
    """The steps of one verification, in their order. Each raises `Broken` at the first fault.

    A table in `starts` is checked from there. If anything then seems wrong, it is checked again from its first record,
    which alone decides. The house's start also spares old seals, exports, odds and players, and dead tokens.
    Given `starts`, even none, it leaves the next night's in `reached`.
    """

    def __init__(
        self,
        scratch: sqlite3.Connection,
        keys: Collection[str] = (),
        progress: Progress = quietly,
        starts: Mapping[int, Place] | None = None,
    ) -> None:
        self.scratch = scratch
        self.progress = progress
        self.starts = dict(starts or {})
        self.reached: dict[int, Place] = {}
        self.verdict = Verdict()
        self.seals = SealCheck(scratch, self.verdict, keys)
        standing = self.starts[HOUSE].standing if HOUSE in self.starts else None
        self.house = standing.house if standing else House()
        self.access = Access(standing.access if standing else None)
        self.exported = ExportedFiles(standing.exports if standing else None)
        self.casino = Casino.objects.get().uid
        self.today: date = clock.now().date()
        skipped = sum(place.length for place in self.starts.values())
        self.total = sum(head.length for head in journal_rows.heads().values()) - skipped
        self._is_in_turn = starts is not None
        self._followed: set[int] = set()
        self._opening: Seal | None = None
        self._summed = 0

    def check(self, settle_since: datetime | None = None) -> Verdict:
        self.check_seals()
        self.check_streams(settle_since)
        self.check_house_lists()
        self.check_guards()
        self.check_odds()
        self.check_rollups()
        self.check_exports()
        self._say_what_was_covered()
        return self.verdict

    def check_seals(self) -> None:
        """The seals are read first: whatever they cover was committed before they were made."""
        first = self._first_seal()
        for seal in self.seals.read(seal_files.lines(first), first):
            if seal.kind != Kind.CHANGES:
                self._opening = seal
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
        self.house_stream.check()
        for stream in sorted((tables.keys() | self.seals.heads.keys()) - {HOUSE}):
            if stream not in tables and not self.seals.heads[stream].length:
                continue  # a restore lost it whole
            if stream in self.starts:
                before = deepcopy(self.verdict)
                with suppress(Broken):
                    self._check_table(stream, settle_since)
                    continue
                self.verdict = before
                self.total += self.starts.pop(stream).length
            self._check_table(stream, settle_since)
        self.verdict.books_checked = True

    def check_house_lists(self) -> None:
        with self.house_stream.now():
            self.house.compare()
            self.access.compare()
            require_no_orphans({HOUSE, *self.house.tables})
        self.verdict.warnings += self.access.warnings()
        players.check_aliases(Player.objects.exclude(bar="") if HOUSE in self.starts else Player.objects.all())
        players.check_matches()

    def check_guards(self) -> None:
        if missing := guards.missing(connection):
            raise Broken(f"The journal is unguarded: {missing[0]} is gone. `pitbook migrate` puts that trigger back.")

    def check_odds(self) -> None:
        stored = Odds.objects.filter(rule_set__replaced_by=None) if HOUSE in self.starts else Odds.objects.all()
        check_odds(stored, self.report)

    def check_rollups(self) -> None:
        for stream in sorted(self._followed):
            if stream in self.starts:
                with suppress(Broken):
                    self._check_sums(stream, self.starts[stream].rolled)
                    continue
            self._check_sums(stream, None)

    def check_exports(self) -> None:
        with self.house_stream.now():
            made = self.exported.compare()
            self.verdict.warnings += self.exported.warnings()
        gone = []
        for count, job in enumerate(made, 1):
            if not has_its_file(job):
                gone.append(job)
            if count % 100 == 0:
                self.report()
        if packs := [job.arguments["pack"] for job in gone if "pack" in job.arguments]:
            self.verdict.warnings.append(f"Files of daily packs that are gone: {len(packs):,}, from {min(packs)} on.")
        self.verdict.warnings += noted.declared_losses()
        newest = seal_files.latest()
        seal_count = newest.seal.number if newest else 0
        if self.house.seal_relied_on > seal_count:
            self.verdict.warnings.append(f"An export rests on seal {self.house.seal_relied_on}, which is gone.")
        if self._is_in_turn:
            self._reach_house()

    def report(self) -> None:
        """Each record is read once to be followed, and once more to be summed."""
        done = self.verdict.records + self._summed
        self.progress(done // 2, max(self.total, done // 2))

    @cached_property
    def house_stream(self) -> StreamCheck:
        return StreamCheck(self, HOUSE, self._name(HOUSE), self._take_house, self.starts.get(HOUSE))

    def _first_seal(self) -> int:
        """The one that began the newest file at the house's start."""
        start = self.starts.get(HOUSE)
        if not start:
            return 1
        line = next(seal_files.lines(start.seal), b"")
        if signed.read(line, Seal, f"Seal {start.seal}").hash != start.seal_hash:
            raise Broken(f"Seal {start.seal} is no longer as it was verified.")
        return start.seal

    def _check_table(self, stream: int, settle_since: datetime | None) -> None:
        name = self._name(stream)
        settler = Settler(name, self._rules_of, self.verdict, settle_since)
        table = StreamCheck(self, stream, name, settler.take, self.starts.get(stream))
        try:
            if latest := table.books.round:
                settler.resume(latest)
            table.check()
            self._followed.add(stream)
            if self._is_in_turn:
                self._reach(table)
        finally:
            table.books.forget()

    def _check_sums(self, stream: int, start: Rolled | None) -> None:
        name = self._name(stream)
        sums = Sums(stream, name, start)
        sums.follow(self._note_summed)
        with self.house_stream.now():
            agreed = sums.compare(self.house.hours_from)
        if not agreed:
            self.verdict.warnings.append(
                f"Hours of {name} from before the time zone was changed cannot be checked until `pitbook rebuild`."
            )
        if self._is_in_turn:
            self.reached[stream] = structs.replace(self.reached[stream], rolled=sums.bookmark())

    def _note_summed(self, records: int) -> None:
        self._summed += records
        self.report()

    def _reach_house(self) -> None:
        seal = {"seal": self._opening.number, "seal_hash": self._opening.hash} if self._opening else {}
        standing = Standing(self.house, self.access.to_carry(), self.exported.to_carry())
        self._reach(self.house_stream, standing=standing, **seal)

    def _reach(self, stream: StreamCheck, **more: Any) -> None:
        whole_on = self.starts[stream.id].whole_on if stream.id in self.starts else self.today
        head = stream.chain.head
        rows = stream.books.to_carry()
        self.reached[stream.id] = Place(whole_on=whole_on, length=head.length, hash=head.hash, rows=rows, **more)

    def _say_what_was_covered(self) -> None:
        starts = {stream: place for stream, place in self.starts.items() if stream in self.reached}
        if not starts:
            self.verdict.covered = "Covered: all of history."
            return
        whole = sorted(self.house.tables[stream] for stream in self.reached.keys() - starts.keys() - {HOUSE})
        old = whole if HOUSE in starts else [*whole, "the house, with its seals, exports and players"]
        oldest = min(place.whole_on for place in starts.values())
        self.verdict.whole = False
        in_turn = f" In their turn, from the beginning: {', '.join(old)}." if old else ""
        self.verdict.covered = (
            f"Covered: what is new since the last night, and all that lets someone in.{in_turn}"
            f" Older history was last verified on {oldest} or later, and has its turn every {TURN} days."
        )

    def _take_house(self, body: Body, fact: Fact) -> None:
        self.house.take(body, fact)
        self.access.take(body, fact)
        self.exported.take(body, fact)

    def _name(self, stream: int) -> str:
        return journal_rows.label(stream, self.house.tables.get(stream))

    def _rules_of(self, rule_set: int) -> dict[str, Any] | None:
        if rule_set not in self.house.rule_sets:  # it may have been saved since the house was read
            self.house_stream.catch_up()
        return self.house.rule_sets.get(rule_set)
