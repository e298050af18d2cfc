"""Seals: when they are made, and what happens after a crash, a new key or a restore."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from audit.evidence import journal_rows, keys, seal_files
from audit.evidence.bundle import write_bundle
from audit.evidence.seals import declare_loss, lost_since_last_seal, replace_key, seal_at_leisure, seal_now
from audit.evidence.signed import Kind, Loss
from audit.evidence.verdict import Broken, quietly
from audit.evidence.verify import verify_database
from audit.evidence.verify_bundle import verify_bundle
from payouts import Invalid
from tables import troubles
from tables.actions import house
from tables.actor import SYSTEM
from tables.models import Alert
from tests.audit.evidence import independent, tampering
from tests.floor import BLACKJACK, LOSE, WIN


def test_a_seal_lists_what_changed_and_once_a_day_everything(floor, time):
    first = seal_now()
    assert seal_now() == first
    floor.deal(WIN)
    second = seal_now()
    time.passes(days=1)
    third = seal_now()
    assert [(s.number, s.kind, list(s.heads)) for s in (first, second, third)] == [
        (1, Kind.ALL, [0, 1]),
        (2, Kind.CHANGES, [1]),
        (3, Kind.ALL, [0, 1]),
    ]
    assert (second.previous, third.previous, third.time) == (first.hash, second.hash, time.now)


def test_sealing_reads_only_the_newest_file(played, time):
    time.passes(days=1)
    seal_now()
    seal_files.files()[0].write_bytes(b"unreadable\n")
    played.deal(WIN)
    assert seal_now().number == 4


def test_a_seal_torn_by_a_crash_is_written_again(played):
    with seal_files.files()[-1].open("ab") as file:
        file.write(b'{"signature":"12' + b"3" * 2000)
    assert verify_database().seals == 2
    played.deal(WIN)
    seal_now()
    assert verify_database().seals == 3


def test_a_stream_that_contradicts_its_seal_is_not_sealed_over(played):
    sealed = seal_files.latest().heads[1]
    rewritten = tampering.chained(raw.replace(b'"TS"', b'"KS"') for raw in tampering.bodies())
    tampering.store(rewritten, mend_head=True)
    played.deal(WIN)
    seal_now()
    assert list(seal_now().heads) == [0]
    assert seal_files.latest().heads[1] == sealed
    assert f"Record {sealed.length} of stream 1 (table BJ1) is no longer as it was sealed" in Alert.objects.get().text


@pytest.mark.parametrize("page", [3, journal_rows.PAGE])
def test_a_new_record_that_was_changed_is_not_sealed(floor, monkeypatch, page):
    monkeypatch.setattr(journal_rows, "PAGE", page)
    floor.deal(WIN)
    tampering.store([(raw.replace(b'"TS"', b'"KS"'), hash) for raw, hash in tampering.chained(tampering.bodies())])
    assert list(seal_now().heads) == [0]
    assert "of stream 1 (table BJ1) was changed" in Alert.objects.get().text


def test_either_key_verifies_after_a_handover(played, tmp_path):
    old = seal_now().key
    write_bundle(earlier := tmp_path / "earlier.zip")
    new = replace_key().key
    assert keys.held() == [new] != [old]
    write_bundle(later := tmp_path / "later.zip")
    for verify in verify_database, lambda given: verify_bundle(later, given)[1]:
        assert verify([old]).signer.endswith("to which the key given handed over.")
        assert "Seals signed by an earlier key, which was not given: 3." in verify([new]).signer
        assert verify([old, new]).signer.endswith("the key given.")
    assert independent.verify(later, old) == independent.verify(later, new)
    with pytest.raises(Broken, match="neither the key given"):
        verify_bundle(earlier, [new])


def test_a_lost_key_stops_sealing_until_that_is_declared(played):
    old = seal_now().key
    with pytest.raises(Invalid, match="No key is lost"):
        replace_key(lost=True)
    keys.destroy(old)
    with pytest.raises(Broken, match="pitbook key --replace --lost"):
        seal_now()
    assert "Nothing is being sealed" in Alert.objects.get().text
    assert "Nothing is being sealed" in troubles.standing()[0].text
    new = replace_key(lost=True).key
    assert "the signing key was lost" in verify_database([new]).warnings[0]
    with pytest.raises(Broken, match="neither the key given"):
        verify_database([old])


@pytest.mark.parametrize("rounds_since", [0, 3])
def test_streams_go_on_after_a_declared_loss(played, tmp_path, rounds_since):
    played.deal(WIN)
    backed_up, own = played.table().length, seal_files.latest().heads[0].length
    with transaction.atomic():
        played.deal(WIN)
        played.add_table("BJ2", BLACKJACK)
        key = seal_now().key
        transaction.set_rollback(True)
    for _ in range(rounds_since):
        played.deal(LOSE)
    kept = backed_up + 6 if rounds_since else backed_up
    assert lost_since_last_seal() == {0: Loss(own, own + 2), 1: Loss(kept, backed_up + 7), 2: Loss(0, 2)}
    with pytest.raises(Broken, match="the end was cut off"):
        verify_database()

    declare_loss("Restored last night's backup", SYSTEM)
    assert lost_since_last_seal() == {}
    assert f"records {kept + 1} to {backed_up + 7} of stream 1 lost" in verify_database([key]).warnings[1]
    played.deal("KS 9H QS stand KD")
    played.add_table("BJ3", BLACKJACK)
    write_bundle(path := tmp_path / "bundle.zip")
    in_bundle, in_database = verify_bundle(path, [key])[1], verify_database([key])
    assert (in_bundle.warnings, in_database.unsealed) == (in_database.warnings, 0)
    assert independent.verify(path, key) == in_database.records


def test_no_loss_can_be_declared_where_there_is_none(played):
    with pytest.raises(Invalid, match="No sealed record is lost"):
        declare_loss("Just in case", SYSTEM)


def test_two_sealers_and_a_verifier_beside_a_table_that_deals(live_floor):
    def deal():
        for number in range(12):
            house.save_rule_set(by=SYSTEM, name="BJ1 rules", rules=BLACKJACK | {"max_hands": 2 + number % 2})
            live_floor.deal("T{0} 9{0} J{0} stand Q{0}".format("SHDC"[number % 4]))

    def repeat(work):
        try:
            work()
            while work is not deal and not dealing.done():
                work()
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        dealing = pool.submit(repeat, deal)
        others = [pool.submit(repeat, work) for work in (seal_now, seal_now, verify_database)]
        for future in dealing, *others:
            future.result()
    verdict = verify_database([seal_now().key])
    assert (verdict.rounds, verdict.findings, verdict.unsealed, Alert.objects.count()) == (12, [], 0, 0)


def test_a_sealer_that_rests_keeps_no_other_waiting_and_goes_on_from_their_seal(played, monkeypatch):
    monkeypatch.setattr(seal_files, "LOCK_SECONDS", 0)
    played.deal(WIN)

    def meanwhile(done, total):
        if done == total - 1:
            played.deal(LOSE)
            assert seal_now().number == 3
            played.deal(WIN)

    seal = seal_at_leisure(meanwhile)
    assert (seal.number, seal.heads[1].length) == (4, played.table().length)
    assert verify_database().seals == 4


def test_what_it_has_followed_it_does_not_read_again(played):
    played.deal(WIN)
    length = played.table().length
    seal = seal_at_leisure(lambda done, total: played.deal(LOSE))
    assert (seal.number, seal.kind, seal.heads[1].length) == (3, Kind.CHANGES, length)
    assert seal_now().heads[1].length == played.table().length
    assert verify_database().seals == 4


def test_and_it_raises_the_alert_for_a_stream_that_contradicts_its_seal(played):
    tampering.store(tampering.chained(raw.replace(b'"TS"', b'"KS"') for raw in tampering.bodies()), mend_head=True)
    assert seal_at_leisure(quietly).number == 2
    assert "no longer being sealed" in Alert.objects.get(kind="evidence").text


def test_but_it_follows_nothing_while_the_seals_are_missing(played):
    for path in seal_files.files():
        path.unlink()
    followed = []
    with pytest.raises(Broken, match="holds no seals"):
        seal_at_leisure(lambda done, total: followed.append(done))
    assert followed == []
