"""What a bundle holds, and how files that are no bundle are refused."""

import random
from datetime import date
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest

from audit.evidence import keys
from audit.evidence.bundle import write_bundle
from audit.evidence.seals import replace_key, seal_now
from audit.evidence.verdict import Broken
from audit.evidence.verify_bundle import verify_bundle
from payouts import Invalid
from tables.models import Record
from tests.audit.evidence import independent
from tests.audit.evidence.tampering import members, repack
from tests.floor import WIN


@pytest.fixture
def bundle(played, tmp_path):
    write_bundle(path := tmp_path / "bundle.zip")
    return path


def test_a_bundle_is_sealed_first_and_checked_without_a_query(played, tmp_path, django_assert_num_queries):
    played.deal(WIN)
    stated = write_bundle(path := tmp_path / "bundle.zip")
    with django_assert_num_queries(0):
        verdict = verify_bundle(path, [stated.key])[1]
    assert (verdict.seals, verdict.rounds, verdict.signer_checked) == (3, 3, True)
    assert verdict.records == independent.verify(path, stated.key) == Record.objects.count()


def test_one_day_runs_from_seal_to_seal_and_may_start_in_mid_round(floor, time, tmp_path):
    key = seal_now().key
    floor.deal("TS 9D")
    seal_now()
    with pytest.raises(Invalid, match="no records on those days"):
        write_bundle(tmp_path / "none.zip", date(2026, 3, 11))
    floor.enter("TH stand 9C")
    for _ in range(2):
        time.passes(days=1)
        floor.roll_over()
        floor.deal(WIN)
        seal_now()
    replace_key()
    stated = write_bundle(path := tmp_path / "day.zip", date(2026, 3, 11), date(2026, 3, 11))
    verdict = verify_bundle(path, [key])[1]
    assert (stated.first_seal, stated.after, stated.through) == (1, 2, 4)
    assert (verdict.rounds, verdict.rounds_begun_earlier, verdict.findings) == (2, 1, [])
    assert independent.verify(path, key) == verdict.records < Record.objects.filter(stream=1).count()


def test_a_bundle_zipped_again_in_a_folder_reads_the_same(bundle):
    before = verify_bundle(bundle)
    files = {f"evidence/{name}": data for name, data in members(bundle).items()}
    litter = {"evidence/": b"", "evidence/.DS_Store": b"x", "__MACOSX/evidence/._manifest.json": b"x"}
    assert verify_bundle(repack(bundle, litter | files, ZIP_STORED)) == before


@pytest.mark.parametrize(
    ("name", "edit", "named"),
    [
        ("manifest.json", None, "not a Pitbook bundle"),
        ("manifest.json", lambda data: data.replace(b"Test Casino", b"Best Casino"), "manifest was changed"),
        ("manifest.json", lambda data: b"[" * 100_000, "manifest cannot be read"),
        ("seals.jsonl", lambda data: data.splitlines()[0], "Seal 2 is missing: the seals were cut off"),
        ("rule-sets.json", lambda data: data.replace(b"6", b"8"), "rule-sets.json was changed"),
        ("streams/1.jsonl", None, r"Record 1 of stream 1 \(table BJ1\) is missing: the whole stream is gone"),
        ("streams/1.jsonl", lambda data: data[:-20], r"Record \d+ .* was changed"),
        ("streams/1.jsonl", lambda data: b"x" * 5_000_000, "too long to be real"),
        ("streams/1.jsonl", lambda data: bytes(20_000_000), "zip bomb"),
        ("streams/2.jsonl", lambda data: b"", "was added to the bundle"),
    ],
)
def test_a_member_that_is_wrong_is_named(bundle, name, edit, named):
    files = members(bundle)
    data = files.pop(name, b"")
    with pytest.raises(Broken, match=named):
        verify_bundle(repack(bundle, files | ({name: edit(data)} if edit else {})))


def test_a_method_whose_swelling_cannot_be_bounded_is_refused(bundle):
    with pytest.raises(Broken, match="other than deflate"):
        verify_bundle(repack(bundle, members(bundle), ZIP_BZIP2))


def test_damage_anywhere_is_refused_or_harmless(bundle):
    whole, intact, chance, refused = bundle.read_bytes(), verify_bundle(bundle), random.Random(1), 0
    for turn in range(200):
        at = chance.randrange(len(whole) - 500 * (turn % 2), len(whole)) if turn % 2 else chance.randrange(len(whole))
        bundle.write_bytes(whole[:at] + bytes([whole[at] ^ 0xFF]) + (whole[at + 1 :] if turn % 10 else b""))
        try:
            assert verify_bundle(bundle) == intact
        except Broken:
            refused += 1
    assert refused > 100


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_a_public_key_is_read_however_it_was_saved(tmp_path, encoding):
    key, path = keys.public(keys.make()), tmp_path / "key"
    for text in keys.as_pem(key), f"Our key:\r\n{keys.as_pem(key)}".replace("\n", " \r\n"), key.upper():
        path.write_bytes(text.encode(encoding))
        assert keys.read_public(path) == [key]
    path.write_text("no key")
    with pytest.raises(Invalid, match="holds no Ed25519 public key"):
        keys.read_public(path)
