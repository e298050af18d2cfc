"""A gap in entry leaves a rating with the hands that were entered, whether its player sat or bet behind."""

from datetime import date

import pytest

from tables.actions import house, people, periods, remedies, seats
from tables.selectors.ratings import ratings
from tests.audit.report_json import has, read
from tests.floor import LOSE


def suspend(floor):
    remedies.suspend_entry("BJ1", by=floor.pit, reason="A rush")
    remedies.resume_entry("BJ1", by=floor.pit)


def turn_off_and_on(floor):
    for enters_hands in False, True:
        house.change_table("BJ1", by=floor.admin, enters_hands=enters_hands)


def bets(player):
    return [{"seat": 1, "main": "10", "riders": [{"kind": "bystander", "amount": "10", "player": player}]}]


def figures(floor, player):
    (rating,) = ratings(by=floor.pit, player=player)
    return rating.average_bet, rating.handle, rating.result, rating.estimated, rating.partial


@pytest.mark.parametrize("gap", [suspend, turn_off_and_on])
def test_both_kinds_keep_what_is_known_until_a_pit_boss_estimates(floor, time, gap):
    sam, ann, gone = (people.save_player(by=floor.pit, name=name).pk for name in ("Sam Sat", "Ann Behind", "Bo Gone"))
    floor.deal(LOSE, bets(gone))
    time.passes(minutes=16)
    sitting = seats.sit("BJ1", 1, by=floor.pit, player=sam)
    floor.deal(LOSE, bets(ann))
    gap(floor)
    time.passes(minutes=1)
    floor.deal(LOSE, bets(ann))

    assert figures(floor, sam) == figures(floor, ann) == ("10.00", "20.00", "-20.00", True, True)
    assert figures(floor, gone) == ("10.00", "10.00", "-10.00", False, False)
    has(read("players")["total"], rounds=5, average_bet="10.00", result="-50.00", partial=True, unrated=False)

    seats.rate("BJ1", sitting.id, by=floor.pit, average_bet=60_00, result=-90_00)
    a_minute = f"{floor.table().pace}.00"
    assert figures(floor, sam) == ("60.00", a_minute, "-90.00", True, False)
    assert floor.differences() == []


@pytest.mark.parametrize(
    ("change", "marked"),
    [
        (lambda floor, ids: seats.rate("BJ1", ids["Estimated"], by=floor.pit, average_bet=90_00), ["Estimated"]),
        (lambda floor, ids: seats.note_chips("BJ1", ids["Exact"], by=floor.pit, chips_out=5_00), ["Exact"]),
        (lambda floor, ids: house.change_table("BJ1", by=floor.admin, pace=99, edge=12_345), ["Estimated"]),
        (lambda floor, ids: people.save_player(ids["player"], by=floor.pit, card="77"), []),
    ],
)
def test_a_rating_that_changes_after_its_day_is_closed_is_marked(floor, time, change, marked):
    exact, estimated = (people.save_player(by=floor.pit, name=name).pk for name in ("Exact", "Estimated"))
    ids = {"player": estimated, "Estimated": seats.sit("BJ1", 1, by=floor.pit, player=estimated).id}
    suspend(floor)
    ids["Exact"] = seats.sit("BJ1", 2, by=floor.pit, player=exact).id
    floor.deal(LOSE, [{"seat": 2, "main": "10"}])
    time.passes(hours=1)
    floor.close()
    time.passes(hours=10)
    seats.rate("BJ1", ids["Estimated"], by=floor.pit, average_bet=60_00)
    seats.note_chips("BJ1", ids["Exact"], by=floor.pit, chips_in=15_00)
    floor.count(number=1)
    periods.close_day(by=floor.auditor, day=date(2026, 3, 10))
    assert not read("players")["total"]["adjusted"]

    time.passes(minutes=1)
    change(floor, ids)
    assert [row["player"] for row in read("players")["rows"] if row["adjusted"]] == marked
