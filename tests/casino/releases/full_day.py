"""Days with every act and every kind of fact in them, and their jobs done, for a release to store."""

from datetime import date

import django

django.setup()

from audit import clock_watch, exports, nightly, odds, rollups
from audit.evidence import seal_files, seals
from tables import clock, jobs, troubles
from tables.actions import access, buy_ins, house, imports, people, pruning, remedies, rounds, seats
from tables.actor import SYSTEM
from tables.facts import KINDS
from tables.journal.encoding import decode
from tables.models import Job, Record, Staff
from tables.procedures.past_days import PastDay, PastTotals
from tests.drills.every_act import play_the_day
from tests.floor import BLACKJACK, PASSWORD, WIN, Floor, Time, refused, signed

WHY = {"reason": "A test"}


def every_act(floor, time):
    def do(step):
        time.passes(seconds=10)
        return step.send().json()

    play_the_day(floor, time, do)
    remedies.void_round("BJ1", 4, by=floor.approved, reason="Misdeal")
    access.sign_in(username="pit", password=PASSWORD)
    with refused("wrong_password"):
        access.sign_in(username="pit", password="another")
    house.change_settings(by=floor.admin, card_hours=12, sign_to_lift_bar=True)
    tray = {"opener": 1000_00, "fills": 200_00, "credits": 0, "closer": 900_00}
    imports.import_days("R1", by=floor.admin, days=[PastDay(day=date(2025, 3, 9), drop=500_00, **tray)])
    imports.supersede_days("R1", by=floor.admin, days=[PastTotals(day=date(2025, 3, 10), drop=200_00, win=1)], **WHY)


def other_play(floor, time):
    player = people.save_player(by=floor.pit, name="Made-up Παίκτης", card="3").pk
    floor.add_table("CR1", {"game": "home_pontoon"}, fee=1_00, shuffle="each_round", dealt_from="hand")
    floor.open("CR1", floor.hire("dealer3", games=["Home Pontoon"]))
    buy_ins.buy_in("CR1", by=floor.pit, amount=50_00, player=player)
    seats.sit("CR1", 1, by=floor.pit, player=player)
    floor.deal("AS 9C KH 9H", code="CR1", banker=3)

    floor.add_table("BJ3", BLACKJACK, fewer_taps="hits")
    floor.open("BJ3", floor.dealer2)
    floor.deal("5H 6H 6C stand KS 8D", [{"seat": 1, "main": "25", "side": {"21+3": "5"}}], code="BJ3")
    behind = people.save_player(by=floor.pit, name="Made-up Bystander", card="4").pk
    bets = [{"seat": 1, "main": "25", "riders": [{"kind": "bystander", "amount": "10", "player": behind}]}]
    floor.deal("TS 9D 2H", bets, code="BJ3")
    rounds.enter("BJ3", 2, by=floor.dealer2, step=3, entries=["5C", "undo"], imply="hits")
    remedies.close_round("BJ3", 2, by=signed(floor.dealer2, floor.pit), net={1: 35_00}, behind={"1:1": 10_00}, **WHY)
    floor.deal("TS", bets, code="BJ3")
    remedies.suspend_entry("BJ3", by=floor.pit, **WHY)
    time.passes(minutes=30)
    for code in "CR1", "BJ3":
        floor.close(code=code)
    house.save_rule_set(by=floor.admin, name="BJ3 rules", rules=BLACKJACK | {"decks": 8})
    floor.open("BJ3", floor.dealer2)
    floor.close(code="BJ3")


def a_clock_ahead(floor, time):
    clock_watch.watch()
    time.passes(days=5)
    floor.roll_over()
    seats.sit("BJ1", 2, by=floor.dealer, description="Green hat")
    buy_ins.buy_in("BJ1", by=floor.dealer, amount=100_00, seat=2)
    floor.deal(WIN)
    time.passes(minutes=30)
    clock_watch.watch()
    time.passes(days=-5)
    clock_watch.watch()
    time.passes(minutes=30)
    floor.close()


def a_lost_seal(floor):
    seals.seal_now()
    newest = seal_files.files()[-1]
    kept = newest.read_bytes()
    troubles.report("disk", "A made-up disk is full.")
    troubles.heal("disk")
    seals.seal_now()
    newest.write_bytes(kept)
    seals.declare_seals_lost("A made-up disk failed.", floor.admin)


def jobs_done(floor):
    odds.work_out(floor.table().rule_set_id)
    rollups.catch_up()
    assert nightly.run(date(2026, 3, 10))["intact"]
    for export in Job.objects.filter(name=exports.JOB):
        jobs.run(export.pk, exports.make)
    asked = Job.objects.filter(name=exports.JOB).exclude(exports.IN_A_PACK).get()
    exports.file_of(asked).unlink()
    pruning.prune(by=SYSTEM, before=date(2026, 3, 11), exports=[asked], jobs=[])


def kinds_lacking():
    """Of each kind, the newest version counts."""
    newest = dict(sorted(KINDS))
    stored = {type(decode(record.body).fact) for record in Record.objects.all()}
    return [kind for kind, version in newest.items() if KINDS[kind, version] not in stored]


with clock.replaced(time := Time()):
    floor = Floor.with_open_table(time_zone="Europe/Athens")
    every_act(floor, time)
    other_play(floor, time)
    a_clock_ahead(floor, time)
    a_lost_seal(floor)
    jobs_done(floor)
    Staff.objects.update(password="!", pin="")
    seals.seal_now()
    assert not kinds_lacking(), f"Give these days a record of: {kinds_lacking()}"
