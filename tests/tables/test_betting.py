import pytest

from tables.actions import betting, periods, seats
from tables.models import FloorException
from tests.floor import LOSE, WIN, refused


@pytest.mark.parametrize(
    "bet",
    [
        {"main": "4.50"},
        {"main": "500.50"},
        {"main": "10", "side": {"21+3": "0.50"}},
        {"main": "10", "side": {"21+3": "101"}},
        {"main": "10", "riders": [{"kind": "bystander", "amount": "600"}]},
    ],
)
def test_a_bet_outside_the_limits_stands_only_as_an_approved_exception(floor, bet):
    with refused("outside_limits"):
        floor.deal(bets=[{"seat": 1, **bet}])
    betting.start_round("BJ1", by=floor.approved, bets=[{"seat": 1, **bet}])
    exception = FloorException.objects.get()
    assert (exception.kind, exception.round, exception.approver_id) == ("outside_limits", 1, floor.pit.id)


def test_the_limits_themselves_are_inside(floor):
    assert floor.deal(bets=[{"seat": 1, "main": "5"}, {"seat": 7, "main": "500", "side": {"21+3": "100"}}]).is_open


def test_a_seat_that_the_table_lacks(floor):
    with refused("no_such_seat"):
        floor.deal(bets=[{"seat": 8, "main": "10"}])


def test_one_round_at_a_time(floor):
    floor.deal()
    with refused("round_open"):
        floor.deal()


def test_those_seated_keep_the_old_minimum(floor):
    seats.sit("BJ1", 1, by=floor.dealer)
    periods.set_limits("BJ1", by=floor.pit, min_bet=10_00)
    periods.set_limits("BJ1", by=floor.pit, min_bet=25_00)
    seats.sit("BJ1", 2, by=floor.dealer)
    floor.deal(WIN, [{"seat": 1, "main": "5"}])
    with refused("outside_limits"):
        floor.deal(bets=[{"seat": 2, "main": "5"}])
    periods.set_limits("BJ1", by=floor.pit, keep_seated=False)
    with refused("outside_limits"):
        floor.deal(bets=[{"seat": 1, "main": "5"}])


def test_a_minimum_above_the_maximum(floor):
    with refused("invalid"):
        periods.set_limits("BJ1", by=floor.pit, min_bet=600_00)


def test_bets_are_keyed_again_before_the_first_card(floor):
    floor.deal()
    betting.change_bets("BJ1", 1, by=floor.dealer, bets=[{"seat": 2, "main": "25"}])
    floor.enter("TS")
    with refused("cards_dealt"):
        betting.change_bets("BJ1", 1, by=floor.dealer, bets=[{"seat": 2, "main": "50"}])
    assert not FloorException.objects.exists()


def test_bets_changed_once_cards_have_been_seen_are_an_exception(floor):
    floor.deal("AS undo")
    betting.change_bets("BJ1", 1, by=floor.dealer, bets=[{"seat": 1, "main": "500"}])
    assert FloorException.objects.get().kind == "bets_changed"


def test_riders_move_the_tray_and_a_coupon_loses_nothing(floor):
    riders = [{"kind": "tip", "amount": "1"}, {"kind": "coupon", "amount": "5"}]
    bets = [{"seat": 1, "main": "10", "riders": riders}]
    won, lost = floor.deal(WIN, bets), floor.deal(LOSE, bets)
    assert [(r.net, r.played_win) for r in (won, lost)] == [({"1": 10_00}, -16_00), ({"1": -10_00}, 11_00)]
    assert (floor.period().played_win, floor.period().coupons) == (-5_00, 5_00)
