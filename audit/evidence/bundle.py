"""Writes an evidence bundle: an unbroken run of each stream from seal to seal, and what it takes to check them."""

from binascii import hexlify
from collections.abc import Iterator
from datetime import date
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import Max, Min

from audit.evidence import journal_rows, keys, manifest, seal_files, signed
from audit.evidence.chain import Chain
from audit.evidence.files import durably
from audit.evidence.manifest import Manifest
from audit.evidence.seal_files import Sealed
from audit.evidence.seals import seal_now
from audit.evidence.signed import EMPTY, Head, Heads, Kind, Seal
from audit.evidence.verdict import Broken, Progress, quietly
from audit.own_days import of_days
from payouts import Invalid
from tables import clock
from tables.facts.house import RuleSetSaved
from tables.journal.encoding import canonical, decode
from tables.models import HOUSE, Casino, Record, Slip, Table, record_id


def write_bundle(
    path: Path, first: date | None = None, last: date | None = None, progress: Progress = quietly
) -> Manifest:
    """Seal, then write a bundle that holds at least these gaming days. The caller records the export."""
    if first and last and first > last:
        raise Invalid(f"The first day, {first}, is after the last, {last}.")
    needed = _needed(first, last)
    if not needed:
        raise Invalid("There are no records on those days.")
    newest = seal_now()
    lines = [(seal, line) for seal, line in seal_files.openings() if seal.number <= newest.number]
    openings = [seal for seal, _ in lines]
    start, end = _span(needed, openings, newest, whole=not last)
    key = keys.find(newest.key_after)
    if not key:
        raise Invalid("The signing key has just been replaced. Try again.")
    casino = Casino.objects.get()
    first_seal = start.opening.number if start else 1
    signers = dict.fromkeys(seal.key for seal in openings)
    loose = {
        manifest.HANDOVERS: b"".join(line for seal, line in lines if seal.kind == Kind.HANDOVER),
        manifest.PUBLIC_KEYS: "".join(map(keys.as_pem, signers)).encode(),
        manifest.RULE_SETS: _rule_sets(),
    }
    statement = Manifest(
        v=1,
        casino=casino.uid,
        at=clock.now(),
        key=keys.public(key),
        name=casino.name,
        currency=casino.currency,
        simulated=casino.simulated,
        first_seal=first_seal,
        after=start.seal.number if start else 0,
        through=end.seal.number,
        seal_hash=end.seal.hash,
        tables={str(id): code for id, code in Table.objects.values_list("id", "code") if id in end.heads},
        files={name: sha256(data).hexdigest() for name, data in loose.items()},
        first_day=first,
        last_day=last,
    )
    with durably(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as bundle:
        for name, data in {manifest.MANIFEST: signed.sign(statement, key), **loose}.items():
            bundle.writestr(name, data)
        with bundle.open(manifest.SEALS, "w", force_zip64=True) as member:
            member.writelines(islice(seal_files.lines(first_seal), statement.through - first_seal + 1))
        _write_streams(bundle, start.heads if start else {}, end.heads, progress)
    return statement


def _rule_sets() -> bytes:
    records = Record.objects.filter(stream=HOUSE, kind=RuleSetSaved.kind)
    return canonical({str(record.id): decode(record.body).facts["rules"] for record in records})


def _needed(first: date | None, last: date | None) -> dict[int, tuple[int, int]]:
    """The first and last `seq` of each stream that has records of these days, such as their counts and corrections."""
    if not (first or last):
        return {stream: (1, head.length) for stream, head in journal_rows.heads().items()}
    records = Record.objects.filter(of_days(first, last))
    spans = {
        stream: (low, high) for stream, low, high in records.values_list("stream").annotate(Min("seq"), Max("seq"))
    }
    # Only a slip's request has its amount, and that may have been made before a roll-over.
    slips = Slip.objects.filter(period__day__range=(first or date.min, last or date.max))
    for stream, requested in slips.values_list("table").annotate(Min("id")):
        low, high = spans[stream]
        spans[stream] = (min(low, requested - record_id(stream, 0)), high)
    return spans


def _span(
    needed: dict[int, tuple[int, int]], openings: list[Seal], newest: Seal, *, whole: bool
) -> tuple[Sealed | None, Sealed]:
    """The last seal before any needed record, and the first that covers them all (the newest, if `whole`)."""
    restores = [seal for seal in openings if seal.lost]

    def stands(number: int, heads: Heads) -> bool:
        losses = (loss for seal in restores if seal.number > number for loss in seal.losses.items())
        return all(heads.get(stream, EMPTY).length <= loss.kept for stream, loss in losses)

    def precedes(number: int, heads: Heads) -> bool:
        return stands(number, heads) and all(heads.get(id, EMPTY).length < low for id, (low, _) in needed.items())

    def covers(heads: Heads) -> bool:
        return all(heads.get(id, EMPTY).length >= high for id, (_, high) in needed.items())

    start = None
    begin = max((seal.number for seal in openings if precedes(seal.number, seal.heads)), default=1)
    for state in _states(begin, newest.number):
        number = state.seal.number
        may_end = number == newest.number or not whole
        if precedes(number, state.heads):
            start = state
        elif may_end and stands(number, state.heads) and covers(state.heads):
            return start, state
    raise Broken("Some of those records contradict the seals, and cannot be sealed. Run `pitbook verify`.")


def _states(first: int, last: int) -> Iterator[Sealed]:
    for path in seal_files.files():
        if first <= int(path.stem) <= last:
            yield from (state for state in seal_files.states(path) if state.seal.number <= last)


def _write_streams(bundle: ZipFile, starts: Heads, ends: Heads, progress: Progress) -> None:
    runs = {id: (starts.get(id, EMPTY), end) for id, end in sorted(ends.items()) if end.length}
    done = 0
    total = sum(end.length - start.length for start, end in runs.values())
    for stream, (start, end) in runs.items():
        with bundle.open(manifest.member(stream), "w", force_zip64=True) as member:
            for count in _write_run(member, stream, start, end):
                done += count
                progress(done, total)


def _write_run(member: IO[bytes], stream: int, start: Head, end: Head) -> Iterator[int]:
    chain = Chain(stream, journal_rows.name(stream), start)
    for page in journal_rows.pages(stream, start.length, end.length):
        chain.follow(page)
        member.write(b"".join([manifest.RECORD % (hexlify(hash), body) for body, hash in page]))
        yield len(page)
    if chain.head != end:
        raise chain.broken(end.length, "is no longer as it was sealed. Run `pitbook verify`")
