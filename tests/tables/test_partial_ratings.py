"""A gap in entry leaves a rating with the hands that were entered, whether its player sat or bet behind."""

import pytest

from tables.actions import house, people, remedies, seats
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
