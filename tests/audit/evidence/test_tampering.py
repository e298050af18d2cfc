"""Each kind of tampering is caught and named, in the database and in a bundle."""

import shutil
from datetime import date

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgspec import structs

from audit.evidence import keys, seal_files, signed
from audit.evidence.bundle import write_bundle
from audit.evidence.files import seals_folder
from audit.evidence.manifest import RECORD
from audit.evidence.seals import seal_now
from audit.evidence.verdict import Broken
from audit.evidence.verify import verify_database
from audit.evidence.verify_bundle import verify_bundle
from audit.models import NotedSeal
from tables.models import Alert, Dealer, Period, Pit, Record, Round, Seat, Staff, Table
from tests.audit.evidence import tampering
from tests.conftest import drop_guards
from tests.floor import WIN

BJ1 = r"of stream 1 \(table BJ1\)"


def first_card(rows):
    return next(index for index, (raw, _) in enumerate(rows) if b'"entry":"TS"' in raw)


def changed(rows, at):
    rows[at] = rows[at][0].replace(b'"TS"', b'"KS"'), rows[at][1]
    return rf"Record {at + 1} {BJ1} was changed"


def missing(rows, at):
    del rows[at]
    return rf"Record {at + 1} {BJ1} is missing"


def added(rows, at):
    rows.insert(at, (rows[at][0].replace(b'"TS"', b'"KS"'), bytes(32)))
    return rf"Record {at + 1} {BJ1} has another record added"


def reordered(rows, at):
    rows[at], rows[at + 1] = rows[at + 1], rows[at]
    return rf"Record {at + 1} {BJ1} is out of order"


def cut_off(rows, at):
    del rows[-2:]
    return rf"Record {len(rows) + 1} {BJ1} is missing, though seal 2 covers it: the end was cut off"


def emptied(rows, at):
    rows.clear()
    return rf"Record 1 {BJ1} is missing.* the whole stream is gone"


def rewritten(rows, at):
    rows[:] = tampering.chained(raw.replace(b'"TS"', b'"KS"') for raw, _ in rows)
    return rf"Record 1 {BJ1} or a later one up to \d+ was rewritten: seal 1 differs"


EACH = pytest.mark.parametrize("tamper", [changed, missing, added, reordered, cut_off, emptied, rewritten])


@EACH
def test_in_the_database(played, tamper):
    rows = tampering.chained(tampering.bodies())
    named = tamper(rows, first_card(rows))
    tampering.store(rows, mend_head=True)
    with pytest.raises(Broken, match=named):
        verify_database()


@EACH
def test_in_a_bundle(played, tmp_path, tamper):
    write_bundle(path := tmp_path / "bundle.zip")
    rows = tampering.chained(tampering.bodies())
    named = tamper(rows, first_card(rows))
    stream = b"".join(RECORD % (hash.hex().encode(), raw) for raw, hash in rows)
    tampering.repack(path, tampering.members(path) | {"streams/1.jsonl": stream})
    with pytest.raises(Broken, match=named):
        verify_bundle(path)


def test_an_untouched_database_is_intact(played):
    played.deal(WIN)
    verdict = verify_database()
    assert (verdict.records, verdict.streams, verdict.seals) == (Record.objects.count(), 2, 2)
    assert (verdict.unsealed, verdict.rounds, verdict.findings, verdict.signer_checked) == (7, 3, [], False)


def test_a_chain_and_its_seals_made_anew_pass_only_without_the_key(played, tmp_path):
    kept = keys.held()
    shutil.rmtree(seals_folder())
    NotedSeal.objects.all().delete()
    with pytest.raises(Broken, match="the seals are missing"):
        verify_database(kept)
    write_bundle(path := tmp_path / "bundle.zip")
    assert "not checked" in verify_database().signer == verify_bundle(path)[1].signer
    assert "The seals are gone" in Alert.objects.get().text
    with pytest.raises(Broken, match=r"Seal 1 is signed by key .* forged"):
        verify_database(kept)
    with pytest.raises(Broken, match=r"vouches for seal 1, is signed by key .* forged"):
        verify_bundle(path, kept)


@pytest.mark.parametrize(("kind", "named"), [("changes", "Seal 3 is forged"), ("key_lost", "Seal 3 is signed by")])
def test_a_seal_added_under_another_key(played, kind, named):
    last, forger = seal_now(), keys.make()
    more = {"number": 3, "previous": last.hash, "key": keys.public(forger), "kind": signed.Kind(kind)}
    forged = structs.replace(last, streams={str(id): head for id, head in seal_files.latest().heads.items()}, **more)
    seal_files.append(forged, signed.sign(forged, forger))
    with pytest.raises(Broken, match=named):
        verify_database([last.key])


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        (lambda seals: [seals[0].replace(b"T20:", b"T19:"), seals[1]], "Seal 1 was changed or forged"),
        (lambda seals: seals[1:], "Seal 1 is missing"),
    ],
)
def test_a_changed_or_missing_seal(played, tmp_path, edit, named):
    write_bundle(path := tmp_path / "bundle.zip")
    seals = b"".join(edit(list(seal_files.lines())))
    seal_files.files()[0].write_bytes(seals)
    tampering.repack(path, tampering.members(path) | {"seals.jsonl": seals})
    for verify in verify_database, lambda: verify_bundle(path):
        with pytest.raises(Broken, match=named):
            verify()


@pytest.mark.parametrize(
    ("rows", "change", "named"),
    [
        (Period.objects, {"played_win": 1}, r"period \d+ has played_win 1, but the journal gives 0"),
        (Round.objects.filter(number=1), {"net": {"1": 5}}, r"round \d+ has net \{'1': 5\}"),
        (Table.objects, {"max_bet": 7}, "table 1 has max_bet 7"),
        (Seat.objects.filter(number=9), None, "seat 19 is in the journal, but is gone"),
        (Round.objects.filter(number=1), None, r"round \d+ is in the journal, but is gone"),
        (Pit.objects, {"name": "Other"}, r"\(the house\) were changed: pit \d+ has name 'Other'"),
        (Staff.objects.filter(username="dealer2"), {"role": "admin"}, "have admin, True, but .* gives dealer, True"),
        (Dealer.objects, {"expires": date(2100, 1, 1)}, r"licence of dealer \d+ was changed"),
    ],
)
def test_a_changed_row_of_the_books(played, rows, change, named):
    rows.update(**change) if change else rows.all().delete()
    with pytest.raises(Broken, match=named):
        verify_database()


@pytest.mark.parametrize("id", [-1, 9_999_999_999, 19_999_999_999, 70_000_000_001])
def test_a_row_added_to_the_books(played, id):
    period = Period.objects.get()
    period.id, period.number = id, 99
    period.save()
    with pytest.raises(Broken, match=f"period {id} is not in the journal"):
        verify_database()


def test_a_changed_look_up_column_and_then_the_missing_trigger(played):
    drop_guards()
    with pytest.raises(Broken, match="unguarded"):
        verify_database()
    Record.objects.filter(stream=1, seq=4).update(day=date(2020, 1, 1))
    with pytest.raises(Broken, match=f"Record 4 {BJ1} was changed: its column `day` has 2020-01-01"):
        verify_database()


@pytest.mark.parametrize(("stream", "seq"), [(1, 0), (1, 90_000), (7, 1)])
def test_a_record_put_outside_every_chain(played, stream, seq):
    record = Record.objects.get(stream=1, seq=1)
    record.stream, record.seq = stream, seq
    record.save(force_insert=True)
    with pytest.raises(Broken, match=f"Record {seq} of stream {stream}.* was added|there is a record {seq}"):
        verify_database()


def test_an_unsealed_end_that_was_cut_off_shows_against_the_books(floor):
    rows = tampering.chained(tampering.bodies())
    tampering.store(rows[:-1])
    with pytest.raises(Broken, match=f"Record {len(rows)} {BJ1} is missing, though the books count it"):
        verify_database()


def test_a_record_added_after_a_bundles_last_seal(played, tmp_path):
    write_bundle(path := tmp_path / "bundle.zip")
    sealed = len(tampering.bodies())
    played.deal()
    files, (raw, hash) = tampering.members(path), tampering.chained(tampering.bodies())[-1]
    files["streams/1.jsonl"] += RECORD % (hash.hex().encode(), raw)
    with pytest.raises(Broken, match=f"Record {sealed + 1} {BJ1} was added"):
        verify_bundle(tampering.repack(path, files))


def test_the_real_key_does_not_sign_on_from_a_forged_handover_to_it(played):
    last, forger = seal_now(), Ed25519PrivateKey.generate()
    more = {"number": 3, "previous": last.hash, "key": keys.public(forger), "next_key": last.key}
    forged = structs.replace(last, kind=signed.Kind.HANDOVER, **more)
    seal_files.append(forged, signed.sign(forged, forger))
    with pytest.raises(Broken, match="Seal 3 is forged"):
        seal_now()
