"""Each person's cash is followed over all tables, by the gaming day of the clock."""

from datetime import date

import pytest

from tables.actions import buy_ins, house, joins, markers, people, seats
from tables.models import Alert, BuyIn, Casino, Player
from tables.selectors.cash import cash_buy_ins, cash_by_day, cash_repayments
from tests.floor import BLACKJACK, refused


def buy(floor, amount, code="BJ1", **who):
    return buy_ins.buy_in(code, by=floor.pit, amount=amount * 100, **who)


def reports():
    return list(Alert.objects.filter(kind="cash_report").values_list("player", flat=True))


def test_a_guest_who_is_neither_seated_nor_described_is_followed_by_their_seat(floor, time):
    (guest,) = {buy(floor, 2900, seat=3).player_id for _ in range(4)}
    assert reports() == [guest]
    assert buy(floor, 100, seat=4).player_id != guest
    sitting = seats.sit("BJ1", 3, by=floor.dealer)
    assert (sitting.player_id, sitting.buy_ins) == (guest, 11_600_00)
    seats.leave("BJ1", 3, by=floor.dealer)
    assert buy(floor, 100, seat=3).player_id != guest
    assert floor.differences() == []


@pytest.mark.parametrize("details", [{"card": "77"}, {"name": "Al Roe"}, {"name": "Al Roe", "card": "77"}])
def test_a_guest_who_is_named_or_given_a_card_is_still_that_guest(floor, details):
    guest = buy(floor, 6000, description="Green hat").player_id
    people.save_player(guest, by=floor.pit, **details)
    buy(floor, 6000, description="green hat")
    assert reports() == [guest]


def test_the_order_of_a_longer_descriptions_words_matters(floor):
    guest = buy(floor, 1, description="Red cap, blue coat").player
    assert buy(floor, 1, description="Blue coat, red cap").player == guest
    assert buy(floor, 1, description="Blue cap, red coat").player != guest


@pytest.mark.parametrize("described", [False, True])
def test_the_day_is_the_clocks_whichever_table_has_rolled_over(floor, time, described):
    who = {"description": "Green hat"} if described else {"player": people.save_player(by=floor.pit, name="Al Roe").pk}
    floor.add_table("BJ2", BLACKJACK)
    floor.open("BJ2", floor.dealer2)
    time.passes(hours=9, minutes=30)
    floor.roll_over(code="BJ2")
    first, second = buy(floor, 6000, **who), buy(floor, 6000, "BJ2", **who)
    assert first.day != second.day
    assert reports() == [first.player_id]
    casino = house.change_settings(by=floor.admin, shifts=["04:00"])
    assert cash_by_day(first.player, casino.calendar) == {date(2026, 3, 10): 12_000_00}


def test_a_guest_who_sits_through_six_o_clock_is_one_person_on_the_new_day(floor, time):
    guest = seats.sit("BJ1", 1, by=floor.dealer, description="Green hat").player_id
    buy(floor, 6000, seat=1)
    time.passes(hours=10, minutes=5)
    buy(floor, 6000, seat=1)
    seats.leave("BJ1", 1, by=floor.dealer)
    assert reports() == []
    buy(floor, 6000, description="Green hat")
    assert reports() == [guest]
    time.passes(days=1)
    assert buy(floor, 1, description="Green hat").player_id != guest


def test_a_description_that_is_not_the_seated_players_is_refused(floor):
    guest = seats.sit("BJ1", 1, by=floor.dealer, description="Green hat").player_id
    with refused("seat_taken"):
        buy(floor, 100, seat=1, description="Red scarf")
    assert buy(floor, 100, seat=1, description="green hat").player_id == guest
    assert Player.objects.count() == 1


def test_chips_bought_before_sitting_down_go_to_the_seat(floor):
    al = people.save_player(by=floor.pit, name="Al Roe").pk
    buy(floor, 500, player=al)
    buy(floor, 200, player=al, marker="M-1")
    assert seats.sit("BJ1", 1, by=floor.dealer, player=al).buy_ins == 700_00
    seats.leave("BJ1", 1, by=floor.dealer)
    assert seats.sit("BJ1", 1, by=floor.dealer, player=al).buy_ins == 0
    assert floor.differences() == []


def test_joining_two_records_adds_their_cash_and_raises_the_alert_once(floor):
    al = people.save_player(by=floor.pit, name="Al Roe", card="77").pk
    buy(floor, 6000, player=al)
    guest = buy(floor, 6000, description="Green hat").player_id
    joins.join_players(guest, by=floor.pit, into=al)
    assert reports() == [al]
    assert buy(floor, 1, description="Green hat").player_id == buy(floor, 1, player=guest).player_id == al
    assert reports() == [al]


def test_a_seat_no_longer_follows_a_guest_who_was_joined_to_a_member_and_has_sat_down(floor):
    al = people.save_player(by=floor.pit, name="Al Roe", card="77").pk
    joins.join_players(buy(floor, 6000, seat=3).player_id, by=floor.pit, into=al)
    assert buy(floor, 100, seat=3).player_id == al
    seats.sit("BJ1", 3, by=floor.dealer, player=al)
    seats.leave("BJ1", 3, by=floor.dealer)
    assert seats.sit("BJ1", 3, by=floor.dealer).player_id != al


def test_a_seated_members_name_as_the_description_is_that_member(floor):
    al = people.save_player(by=floor.pit, name="Al Roe", card="77").pk
    seats.sit("BJ1", 1, by=floor.dealer, player=al)
    assert buy(floor, 100, seat=1, description="ROE, Al").player_id == al
    assert Player.objects.count() == 1


@pytest.mark.parametrize("guest_first", [False, True])
@pytest.mark.parametrize("words", ["roe, AL", "Al Roe, green hat", "0077"])
def test_cash_split_between_a_member_and_a_guest_in_their_name_raises_an_alert(floor, words, guest_first):
    al = people.save_player(by=floor.pit, name="Al Roe", card="77").pk
    first, second = {"player": al}, {"description": words}
    if guest_first:
        first, second = second, first
    asked = Alert.objects.filter(text__contains="join them")
    buy(floor, 6000, description="Green hat")
    buy(floor, 6000, **first)
    buy(floor, 4000, **second)
    assert not asked.exists()
    buy(floor, 1, **second)
    buy(floor, 1, **first)
    guest = Player.objects.get(name=words).pk
    assert asked.get().player_id == (al if guest_first else guest)
    assert "stand at 10001.00" in asked.get().text
    joins.join_players(guest, by=floor.pit, into=al)
    assert reports() == [al]


def test_a_persons_cash_is_what_the_cash_log_lists_of_all_their_records(floor, time):
    al = people.save_player(by=floor.pit, name="Al Roe", card="77")
    guest = buy(floor, 1, description="Green hat")
    BuyIn.objects.update(clock_day=None)  # as version 1 of its record leaves it
    marker = buy(floor, 400, player=al.pk, marker="M-1")
    buy(floor, 20, player=al.pk)
    buy(floor, 7000, description="Red scarf")
    time.passes(hours=11)
    buy(floor, 300, player=al.pk)
    for paid_in, amount in ("cash", 50_00), ("chips", 25_00):
        markers.repay_marker("BJ1", marker.id, by=floor.pit, amount=amount, paid_in=paid_in)
    joins.join_players(guest.player_id, by=floor.pit, into=al.pk)
    calendar = Casino.objects.get().calendar
    expected = {date(2026, 3, 10): 21_00, date(2026, 3, 11): 350_00}
    assert cash_by_day(al, calendar) == expected
    for day, cash in expected.items():
        bought = cash_buy_ins(calendar, day, day).filter(player__in=al.records())
        assert sum(row.amount for row in [*bought, *cash_repayments(day, day)]) == cash
        assert cash_by_day(al, calendar, day) == {day: cash}


def test_a_buy_in_goes_to_the_seat_that_was_taken_under_a_joined_record(floor):
    al = people.save_player(by=floor.pit, name="Al Roe", card="77").pk
    seats.sit("BJ1", 1, by=floor.dealer, description="Red scarf")
    sitting = seats.sit("BJ1", 2, by=floor.dealer, description="Green hat")
    joins.join_players(sitting.player_id, by=floor.pit, into=al)
    assert buy(floor, 100, player=al).sitting_id == buy(floor, 100, seat=2).sitting_id == sitting.id
