"""A day with every act in it, and its jobs done, for a release to store."""

from datetime import date

import django

django.setup()

from audit import exports, nightly, odds, rollups
from audit.evidence.seals import seal_now
from tables import clock, jobs, troubles
from tables.actions import people, remedies, seats
from tables.models import Job, Staff
from tests.drills.every_act import play_the_day
from tests.floor import Floor, Time

with clock.replaced(time := Time()):

    def do(step):
        time.passes(seconds=10)
        return step.send().json()

    floor = Floor.with_open_table(time_zone="Europe/Athens")
    play_the_day(floor, time, do)
    remedies.void_round("BJ1", 4, by=floor.approved, reason="Misdeal")
    player = people.save_player(by=floor.pit, name="Made-up Παίκτης", card="3").pk
    floor.add_table("CR1", {"game": "home_pontoon"}, fee=1_00, shuffle="each_round")
    floor.open("CR1", floor.hire("dealer3", games=["Home Pontoon"]))
    seats.sit("CR1", 1, by=floor.pit, player=player)
    floor.deal("AS 9C KH 9H", code="CR1", banker=3)
    floor.add_table("BJ3", {"game": "blackjack", "side_bets": {"21+3": "classic"}})
    floor.open("BJ3", floor.dealer2)
    floor.deal("5H 6H 6C stand KS 8D", [{"seat": 1, "main": "25", "side": {"21+3": "5"}}], code="BJ3")
    time.passes(minutes=30)
    for code in "BJ1", "CR1", "BJ3":
        floor.close(code=code)
    troubles.report("disk", "A made-up disk is full.")
    troubles.heal("disk")

    odds.work_out(floor.table().rule_set_id)
    rollups.catch_up()
    seal_now()
    assert nightly.run(date(2026, 3, 10))["intact"]
    for export in Job.objects.filter(name=exports.JOB):
        jobs.run(export.pk, exports.make)
    Staff.objects.update(password="!", pin="")
    seal_now()
