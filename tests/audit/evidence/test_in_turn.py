"""The nightly verification reads what is new, and each stream's history in turn."""

import sqlite3
from contextlib import closing
from datetime import date, timedelta
from itertools import pairwise

import pytest

from audit import exports, nightly, rollups
from audit.evidence import access as access_check
from audit.evidence import bookmarks, comparing, exported, seal_files
from audit.evidence.bookmarks import TURN, is_due
from audit.evidence.seals import seal_now
from audit.evidence.verdict import Broken
from audit.evidence.verify import Verification, verify_in_turn
from audit.models import Bookmark, ShiftRollup
from tables import jobs
from tables.actions import access, people, pruning, remedies, seats
from tables.actor import SYSTEM, Actor
from tables.models import Casino, Clearance, Device, Job, Player, Record, Round, RuleSet, Sitting, Staff, Table, Token
from tables.procedures.tokens import new_token
from tests.audit.evidence.tampering import bodies, chained, store, undone
from tests.floor import LOSE, PIN, WIN


@pytest.fixture
def verified(played, time):
    """BJ1's two rounds were verified last night."""
    rollups.catch_up()
    assert verify_in_turn().covered == "Covered: all of history."
    time.passes(days=1)
    return played


def test_every_stream_has_one_turn_in_a_cycle_and_a_missed_one_is_made_up():
    days = [date(2026, 3, 10) + timedelta(days=n) for n in range(TURN + 1)]
    for stream in range(2 * TURN):
        assert sum(is_due(stream, last, today) for last, today in pairwise(days)) == 1
        assert is_due(stream, days[0], days[-1])
        assert is_due(stream, days[1], days[0])  # the clock had been ahead
    assert sum(is_due(stream, days[0], days[1]) for stream in range(2 * TURN)) == 2


def test_a_night_reads_only_what_is_new_though_it_changes_older_rows(verified, time):
    seats.sit("BJ1", 1, by=verified.dealer)
    verified.deal("TS 9D")
    seal_now()
    verify_in_turn()

    before = Record.objects.count()
    verified.enter("TH stand 9C")
    seats.leave("BJ1", 1, by=verified.dealer)
    remedies.correct_round("BJ1", 1, by=verified.approved, reason="A test", difference="paid_now", play=LOSE)
    verified.roll_over()
    verified.deal(WIN)
    rollups.catch_up()
    Job.objects.all().delete()  # as pruning would
    verdict = verify_in_turn()
    assert (verdict.records, verdict.rounds) == (Record.objects.count() - before, 2)
    assert (verdict.seals, verdict.whole) == (1, False)
    assert "lets someone in. Older history was last verified on 2026-03-10" in verdict.covered

    time.passes(days=3)
    verified.deal(WIN)
    verify_in_turn()
    seats.note_chips("BJ1", Sitting.objects.get().id, by=verified.pit, chips_in=100_00)  # no longer carried
    assert verify_in_turn().records == 1


def test_an_edit_to_the_new_days_shows_that_night(verified):
    verified.deal(WIN)
    rollups.catch_up()
    edits = [
        (Round.objects.filter(number=3), {"played_win": 1}),
        (Table.objects.all(), {"max_bet": 1}),
        (verified.table().periods.all(), {"opener": 1}),
        (ShiftRollup.objects.all(), {"handle": 1}),
    ]
    for rows, change in edits:
        with undone():
            rows.update(**change)
            with pytest.raises(Broken, match=f"has {next(iter(change))} 1"):
                verify_in_turn()


def test_an_edit_to_old_history_shows_in_its_turn_or_when_asked_and_then_every_night(verified, time):
    Round.objects.filter(number=1).update(played_win=1)
    assert nightly.check(in_turn=True)["summary"][0].startswith("Intact in what was covered")
    with undone():
        assert not nightly.check()["intact"]
        assert not nightly.check(in_turn=True)["intact"]
    time.passes(days=TURN - 1)  # and no night ran
    assert "has played_win 1" in nightly.check(in_turn=True)["summary"][0]


def test_only_the_nightly_verification_makes_bookmarks(played):
    with closing(sqlite3.connect("")) as scratch:
        whole = Verification(scratch)
        assert whole.check().whole
    assert whole.reached == {}


def test_old_seals_are_read_in_the_houses_turn(verified, time):
    seal_now()
    verify_in_turn()
    oldest = seal_files.files()[0]
    oldest.write_bytes(oldest.read_bytes().replace(b"T20:", b"T19:"))
    verify_in_turn()
    time.passes(days=TURN)
    with pytest.raises(Broken, match="Seal 1 was changed"):
        verify_in_turn()


def test_a_changed_or_borrowed_bookmark_is_not_believed(verified):
    Round.objects.filter(number=1).update(played_win=1)
    genuine = Bookmark.objects.get(stream=1).signed
    for forged in genuine[:-1], Bookmark.objects.get(stream=0).signed:
        Bookmark.objects.filter(stream=1).update(signed=forged)
        with pytest.raises(Broken, match="has played_win 1"):
            verify_in_turn()


@pytest.fixture
def tablet(verified):
    device, code = access.add_device(by=verified.admin, table=verified.table(), name="Tablet")
    access.pair_device(by=verified.admin, pairing_code=code)
    return Actor(None, "tablet", device.pk, device.table_id)


def sign_in(tablet):
    return access.sign_in_at_tablet(by=tablet, badge="dealer", pin=PIN)[0]


def made(job):
    jobs.run(job.pk, exports.make)
    job.refresh_from_db()
    return job


def house_was_read_whole(verdict):
    return verdict.records >= Casino.objects.get().length


def shows_that_night(fault, edit):
    with undone():
        edit()
        with pytest.raises(Broken, match=fault):
            verify_in_turn()


def test_a_night_reads_no_more_of_the_house_as_its_history_grows(verified, tablet, time, monkeypatch):
    def counted(query):
        found = comparing.read(query)
        rows.extend(found)
        return found

    rows = []
    monkeypatch.setattr(access_check, "read", counted)
    monkeypatch.setattr(exported, "read", counted)
    verify_in_turn()
    nights = []
    for day in range(4):
        before = Record.objects.count()
        rows.clear()
        sign_in(tablet)
        people.save_player(by=verified.pit, name=f"Test Player {day}")
        made(exports.ask("hold", "csv", {}, by=verified.auditor))
        time.passes(days=1)
        verdict = verify_in_turn()
        assert (verdict.records, verdict.warnings) == (Record.objects.count() - before, [])
        carried = bookmarks.load(Casino.objects.get().uid, time.now.date())[0].standing
        nights.append((verdict.records, len(rows), len(carried.access.tokens), len(carried.exports.asked)))
    assert nights == [nights[0]] * 4


def test_what_lets_someone_in_is_checked_every_night_however_old(verified, tablet, time):
    expired = sign_in(tablet)
    live, revoked = (access.issue_token(by=verified.admin, staff=expired.staff)[0] for _ in range(2))
    access.revoke_token(revoked.pk, by=verified.admin)
    lost, _ = access.add_device(by=verified.admin, table=verified.table(), name="Lost")
    access.revoke_device(lost.pk, by=verified.admin)
    barred = people.save_player(by=verified.pit, name="Test Player", bar="barred")
    for _ in range(2):
        time.passes(days=3)
        sign_in(tablet)
        verify_in_turn()
    assert verify_in_turn().records == 0

    def row(of):
        return type(of).objects.filter(pk=of.pk)

    shows_that_night("was revived", lambda: row(revoked).update(revoked=False))
    shows_that_night("has expires None", lambda: row(expired).update(expires=None))
    shows_that_night("another secret", lambda: row(live).update(digest="0" * 64))
    shows_that_night(r"Token \d+ was added", lambda: new_token(expired.staff))
    shows_that_night("has revoked False", lambda: row(lost).update(revoked=False))
    shows_that_night("another secret", lambda: Device.objects.filter(pk=tablet.device).update(secret="0" * 64))
    shows_that_night("The role of", lambda: Staff.objects.filter(username="dealer").update(role="admin"))
    shows_that_night("The bar on", lambda: Player.objects.update(bar=""))
    cleared = {"id": 1, "player": barred, "listed": barred, "at": time.now}
    shows_that_night("clearance 1 is not in the journal", lambda: Clearance.objects.create(**cleared))
    shows_that_night("has lockout_tries 20", lambda: Casino.objects.update(lockout_tries=20))
    shows_that_night("has options", lambda: RuleSet.objects.update(options="{}"))


def test_an_export_is_checked_the_night_that_it_is_made_and_then_in_the_houses_turn(verified, time):
    asked = exports.ask("hold", "csv", {}, by=verified.auditor)
    pack = next(job for job in exports.file_pack(time.now.date()) if job.arguments["format"] == "xlsx")
    verify_in_turn()
    for job in asked, pack:
        file = exports.file_of(made(job))
        genuine = file.read_bytes()
        file.write_bytes(b"Other figures")
        shows_that_night(f"The file of export {job.pk}", lambda: None)
        file.write_bytes(genuine)
        assert not house_was_read_whole(verify_in_turn())
    shows_that_night("no record asks for it", lambda: jobs.queue(exports.JOB, "7", **asked.arguments))

    file.write_bytes(b"Other figures")
    verify_in_turn()
    time.passes(days=TURN)
    shows_that_night(f"The file of export {pack.pk}", lambda: None)


def test_an_old_record_of_the_house_is_read_in_its_turn(verified, time):
    first, *others = chained(bodies(0))
    store([(first[0] + b" ", first[1]), *others], 0)
    verify_in_turn()
    time.passes(days=TURN)
    shows_that_night(r"Record 1 of stream 0 \(the house\) was changed", lambda: None)


def test_a_bookmark_of_the_house_that_does_not_fit_raises_no_alarm(verified, tablet, time, settings):
    sign_in(tablet)
    time.passes(days=2)
    with undone():
        people.save_player(by=verified.pit, name="Test Player")
        verify_in_turn()
        ahead = Bookmark.objects.get(stream=0)
    ahead.save()  # of records that a restore lost
    assert house_was_read_whole(verify_in_turn())

    time.passes(days=-2)  # so the sign-in works again, though it is not carried
    assert house_was_read_whole(verify_in_turn())

    time.passes(days=2)
    pruning.prune(by=SYSTEM, before=time.now.date(), exports=[], jobs=[])
    assert not Token.objects.filter(device=tablet.device)
    rollups.rebuild()
    assert not house_was_read_whole(verify_in_turn())

    settings.SECRET_KEY = "another " * 8
    assert verify_in_turn().whole
