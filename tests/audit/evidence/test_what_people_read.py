"""Edits to what reports read, or to what lets someone in, are named. What an honest casino does raises no alarm."""

import json
from functools import partial
from hashlib import sha256

import pytest
from django.db.models import F

from audit import exports, odds, rollups
from audit.evidence.sums import Sums
from audit.evidence.verdict import Broken
from audit.evidence.verify import verify_database
from audit.models import BetRollup, Cursor, DealerRollup, HourRollup, ShiftRollup, ShoeRollup
from tables import jobs
from tables.actions import access, house, people, remedies, seats, service_tokens
from tables.actions.exports import record_export
from tables.actor import SYSTEM, Actor
from tables.digests import digest
from tables.facts.house import DevicePaired, TokenIssued
from tables.journal.transaction import writing
from tables.models import Alias, Device, Job, Match, Odds, RatingChange, Sitting, Staff, Token, record_id
from tables.procedures.tokens import new_token
from tests.audit.evidence.tampering import undone
from tests.floor import PIN, WIN


def is_named(fault, edit):
    with undone():
        edit()
        with pytest.raises(Broken, match=fault):
            verify_database()


def test_roll_ups_and_odds(floor, time):
    time.passes(minutes=5)
    floor.deal(WIN)
    remedies.record_payout("BJ1", 1, by=floor.approved, reason="A test", paid={1: 15_00}, recovered=False)
    odds.work_out(floor.table().rule_set_id)
    rollups.catch_up()
    is_named("has played_win 0, but the journal gives -1500", lambda: ShiftRollup.objects.update(played_win=0))
    is_named("has wrong_payouts 0, but the journal gives 1", lambda: DealerRollup.objects.update(wrong_payouts=0))
    is_named(r"shoe rollup of shoe_id \d+ has dealt 2", lambda: ShoeRollup.objects.update(dealt=F("dealt") / 2))
    is_named("hour rollup .* is gone", lambda: HourRollup.objects.all().delete())
    is_named("they claim to hold 999 records", lambda: Cursor.objects.update(seq=999))
    planted = {"day": time.now.date(), "dealer_id": floor.dealer2.id, "voids": 9}
    is_named("dealer rollup .* is not in the journal", lambda: DealerRollup.objects.create(table_id=1, **planted))
    is_named("added for stream 7", lambda: DealerRollup.objects.create(table_id=7, **planted))
    analysis = Odds.objects.get().analysis
    is_named("The odds of rule set", lambda: Odds.objects.update(analysis=analysis | {"edge_percent": 2.0}))

    del analysis["side_bets"]["21+3"]["covariance"]  # as release 0.1.0 stored it
    Odds.objects.update(analysis=analysis)
    rollups.rebuild()
    assert not verify_database().warnings


def test_roll_ups_that_move_or_start_again_during_a_verification(floor, time):
    def start_again():
        Cursor.objects.update(seq=0, presence={})
        for model in ShiftRollup, DealerRollup, HourRollup, ShoeRollup, BetRollup:
            model.objects.all().delete()

    def deal():
        time.passes(minutes=20)
        floor.deal(WIN)

    def deal_and_roll_up():
        deal()
        rollups.catch_up()

    for meanwhile in deal, deal_and_roll_up, start_again:
        deal_and_roll_up()
        sums = Sums(1, "BJ1")
        sums.follow()
        meanwhile()
        assert sums.compare(hours_from=None)
    assert not verify_database().warnings


def test_hours_from_before_a_move_to_a_half_hour_zone(floor, time):
    time.passes(hours=1)
    floor.deal(WIN)
    rollups.catch_up()
    house.change_settings(by=floor.admin, time_zone="Asia/Kolkata")
    time.passes(hours=2)
    floor.deal(WIN)
    rollups.catch_up()
    assert "before the time zone was changed" in verify_database().warnings[0]
    is_named("hour rollup", lambda: HourRollup.objects.filter(rounds=1).update(handle=0))


def test_tokens_and_devices(floor, time):
    tablet, code = access.add_device(by=floor.admin, table=floor.table(), name="Tablet")
    access.pair_device(by=floor.admin, pairing_code=code)
    at_tablet = Actor(None, "tablet", tablet.pk, tablet.table_id)
    sign_in, _ = access.sign_in_at_tablet(by=at_tablet, badge="dealer", pin=PIN)
    system, _ = service_tokens.issue_service_token(by=floor.admin, system="Loyalty", role="observer")
    own = digest("A secret of the editor's own")
    for token in sign_in, system, access.issue_token(by=floor.admin, staff=sign_in.staff)[0]:
        row = Token.objects.filter(pk=token.pk)
        is_named(f"Token {token.pk} was given another secret", partial(row.update, digest=own))
    is_named(f"Device {tablet.pk} was given another secret", lambda: Device.objects.update(secret=own))
    access.revoke_token(system.pk, by=floor.admin)
    access.revoke_device(tablet.pk, by=floor.admin)
    is_named(f"Token {system.pk} was revived", lambda: Token.objects.update(revoked=False))
    is_named("has revoked False, but the journal gives True", lambda: Device.objects.update(revoked=False))
    is_named(r"Token \d+ was added", lambda: new_token(Staff.objects.get(username="admin")))
    is_named(f"Token {sign_in.pk} was changed: it has expires None", lambda: Token.objects.update(expires=None))
    spare = {"name": "Spare", "table_id": 1, "code_expires": time.now, "secret": "0" * 64}
    is_named(r"Device \d+ was added", lambda: Device.objects.create(**spare))

    time.passes(days=1)
    people.save_staff(floor.dealer.id, by=floor.admin, pin="1357")  # which revokes an expired sign-in with no record
    verify_database()
    Token.objects.all().delete()  # as pruning would
    verify_database()


def test_tokens_and_devices_with_no_fingerprint_are_named_while_they_work(floor):
    tablet, _ = access.add_device(by=floor.admin, table=floor.table(), name="Tablet")
    with writing(None, by=SYSTEM) as write:  # as release 0.1.0 did
        token, _ = new_token(Staff.objects.get(username="pit"))
        write(TokenIssued(token=token.pk, staff=token.staff_id))
        Device.objects.update(code="", secret=digest("Its secret"))
        write(DevicePaired(device=tablet.pk, table=tablet.table_id))
    unchecked = "from before 0.2.0, whose secrets cannot be checked until they are replaced"
    assert verify_database().warnings == [f"Tokens {unchecked}: {token.pk}.", f"Devices {unchecked}: {tablet.pk}."]
    access.revoke_token(token.pk, by=floor.admin)
    access.revoke_device(tablet.pk, by=floor.admin)
    assert not verify_database().warnings


def test_odds_that_are_stored_after_their_rounds_were_rolled_up(floor):
    rules = floor.table().rule_set
    twin = house.save_rule_set(by=floor.admin, name="The same", rules=json.loads(rules.options))
    analysis = odds.work_out(twin.id).analysis
    del analysis["side_bets"]["21+3"]["covariance"]  # as release 0.1.0 stored it
    Odds.objects.update(analysis=analysis)
    floor.deal(
        "TS TH 9D KS KH stand stand 9C", bets=[{"seat": seat, "main": "10", "side": {"21+3": "25"}} for seat in (1, 2)]
    )
    rollups.catch_up()
    odds.work_out(rules.id)
    assert not verify_database().warnings


def test_a_barred_person_made_hard_to_find(floor):
    barred = people.save_player(by=floor.pit, name="Test Player", bar="barred")
    people.save_player(by=floor.pit, name="Test Player")
    is_named(f"Player {barred.pk} was changed", lambda: Alias.objects.filter(person=barred).delete())
    is_named("is gone, unanswered", lambda: Match.objects.all().delete())


def test_the_feed_of_ratings(floor, time):
    def sit_and_leave():
        for act in lambda: seats.sit("BJ1", 1, by=floor.dealer), lambda: seats.leave("BJ1", 1, by=floor.dealer):
            time.passes(minutes=1)
            act()
        return Sitting.objects.latest("id").id

    first = sit_and_leave()
    RatingChange.objects.update(seq=first - record_id(1, 0))  # as the upgrade that brought the feed notes it
    second = sit_and_leave()
    time.passes(minutes=1)
    seats.note_chips("BJ1", first, by=floor.pit, chips_in=100_00)
    verify_database()
    latest = RatingChange.objects.filter(seq=floor.table().length)
    is_named(f"it lacks the change to sitting {first}", latest.delete)
    is_named(f"does not change sitting {second}", lambda: latest.update(sitting=second))


def test_exports_and_packs(floor, time):
    asked = exports.ask("hold", "csv", {}, by=floor.auditor)
    pack = next(job for job in exports.file_pack(time.now.date()) if job.arguments["format"] == "xlsx")
    for job in asked, pack:
        jobs.run(job.pk, exports.make)
        job.refresh_from_db()
    assert not verify_database().warnings
    row = Job.objects.filter(pk=pack.pk)
    another_day = pack.arguments | {"pack": "2026-03-09"}
    is_named("it has pack '2026-03-09'", lambda: row.update(arguments=another_day))
    is_named("records no such file", lambda: row.update(result=asked.result | {"file": pack.result["file"]}))
    is_named("a file that is not its own", lambda: row.update(result=pack.result | {"file": "../secret-key"}))

    exports.file_of(pack).write_bytes(b"Other figures")
    is_named(f"The file of export {pack.pk}", lambda: None)
    forged = pack.result | {"sha256": sha256(b"Other figures").hexdigest(), "size": 13}
    is_named(f"Export {pack.pk} was changed", lambda: row.update(result=forged))

    exports.file_of(pack).unlink()
    exports.file_of(asked).unlink()  # as pruning would
    assert verify_database().warnings == ["Files of daily packs that are gone: 1, from 2026-03-10 on."]
    asked.delete()
    assert f"Exports whose jobs are gone: 1, from the house's record {asked.key} on." in verify_database().warnings


def test_a_pack_that_is_gone_is_told_from_a_commands_file(floor, time, tmp_path):
    def record(order):
        record_export(file, by=SYSTEM, report=order.report, format=order.format, filters=order.query.given)

    file = tmp_path / "report"
    file.write_bytes(b"Figures")
    first, *others = exports.pack_of(time.now.date())
    record(first)  # as `pitbook report` does
    assert not verify_database().warnings
    pack = exports.file_pack(time.now.date())
    for order in others:
        record(order)
    assert not verify_database().warnings
    pack[-1].delete()
    assert verify_database().warnings == ["Daily packs with jobs that are gone: 1, from 2026-03-10 on."]
