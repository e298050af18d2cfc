"""A loyalty system hears of each rating when it closes, and again whenever it changes."""

import pytest

from tables.actions import buy_ins, house, joins, people, remedies, seats, superseding
from tables.models import Sitting
from tests.audit.feed.follower import Follower
from tests.audit.report_json import has
from tests.floor import LOSE, WIN


@pytest.fixture
def loyalty(floor):
    return Follower(floor.api("auditor"), "ratings/changes", "ratings", limit=1)


@pytest.fixture
def ann(floor):
    return people.save_player(by=floor.pit, name="Ann Example", card="0042")


def news(loyalty, *keys):
    return [tuple(rating[key] for key in keys) for rating in loyalty.catch_up()]


def test_a_rating_comes_when_it_closes_and_with_each_change(floor, loyalty, ann):
    sitting = seats.sit("BJ1", 1, by=floor.pit, player=ann.pk)
    bought = buy_ins.buy_in("BJ1", by=floor.pit, amount=200_00, seat=1)
    floor.deal(WIN)
    floor.deal(WIN)
    assert loyalty.catch_up() == []

    seats.leave("BJ1", 1, by=floor.pit)
    (closed,) = loyalty.catch_up()
    has(closed, sitting=sitting.id, revision=1, card="0042", game="Blackjack", day="2026-03-10", result="20.00")

    floor.enter("undo")
    floor.enter("AC")
    remedies.void_round("BJ1", 1, by=floor.approved, reason="A misdeal")
    assert news(loyalty, "revision", "rounds", "result") == [(4, 1, "0.00")]
    superseding.correct_buy_in("BJ1", bought.id, by=floor.approved, amount=20_00, reason="A nought too many")
    assert news(loyalty, "revision", "buy_ins") == [(5, "20.00")]
    floor.deal(LOSE)
    assert loyalty.catch_up() == []

    newcomer = Follower(loyalty.api, "ratings/changes", "ratings", limit=1)
    assert news(newcomer, "revision", "buy_ins") == [(5, "20.00")]


def test_a_guests_ratings_come_again_when_they_turn_out_to_be_a_member(floor, loyalty, ann):
    guest = seats.sit("BJ1", 1, by=floor.pit, description="Red cap").player_id
    seats.leave("BJ1", 1, by=floor.pit)
    assert news(loyalty, "revision", "player", "card") == [(1, guest, "")]
    joins.join_players(guest, by=floor.pit, into=ann.pk)
    assert news(loyalty, "revision", "player", "card") == [(2, ann.pk, "0042")]
    people.save_player(ann.pk, by=floor.pit, card="0043")
    assert news(loyalty, "revision", "player", "card") == [(3, ann.pk, "0043")]
    joins.part_player(guest, by=floor.pit, reason="Another woman")
    assert news(loyalty, "revision", "player", "card") == [(4, guest, "")]


def test_a_card_given_at_the_table_sends_nothing_until_they_leave(floor, loyalty):
    guest = seats.sit("BJ1", 1, by=floor.pit, description="Red cap").player_id
    people.save_player(guest, by=floor.pit, card="7")
    assert loyalty.catch_up() == []
    floor.close()
    assert news(loyalty, "card") == [("7",)]


def test_all_who_leave_at_a_close_come_though_a_page_ends_among_them(floor, loyalty):
    sittings = [seats.sit("BJ1", seat, by=floor.pit, description=f"Guest {seat}").id for seat in (1, 2, 3)]
    floor.close()
    assert [rating["sitting"] for rating in loyalty.page()] == sittings[:1]
    people.save_player(Sitting.objects.get(pk=sittings[0]).player_id, by=floor.pit, card="7")
    assert [id for (id,) in news(loyalty, "sitting")] == sittings


def test_a_bet_behind_comes_after_each_round_and_is_taken_back_by_a_void(floor, loyalty, ann):
    bets = [{"seat": 1, "main": "10", "riders": [{"kind": "bystander", "amount": "25", "player": ann.pk}]}]
    floor.deal("TS", bets)
    assert loyalty.catch_up() == []
    floor.enter(WIN.removeprefix("TS"))
    assert news(loyalty, "revision", "behind", "rounds", "result") == [(1, True, 1, "25.00")]
    remedies.void_round("BJ1", 1, by=floor.approved, reason="A misdeal")
    assert news(loyalty, "revision", "rounds", "theoretical_win") == [(2, 0, "0.00")]


def test_a_new_name_and_an_erasure_are_revisions(floor, loyalty, ann):
    seats.sit("BJ1", 1, by=floor.pit, player=ann.pk)
    seats.leave("BJ1", 1, by=floor.pit)
    loyalty.catch_up()
    people.save_player(ann.pk, by=floor.pit, name="Ann Sample")
    assert news(loyalty, "revision", "name", "card") == [(2, "Ann Sample", "0042")]
    people.erase_player(ann.pk, by=floor.admin)
    assert news(loyalty, "revision", "name", "card") == [(3, f"Erased player {ann.pk}", "")]


def test_a_guest_to_whom_a_member_is_joined_goes_by_the_members_card(floor, loyalty, ann):
    guest = seats.sit("BJ1", 1, by=floor.pit, description="Red cap").player_id
    seats.leave("BJ1", 1, by=floor.pit)
    loyalty.catch_up()
    joins.join_players(ann.pk, by=floor.pit, into=guest)
    assert news(loyalty, "revision", "card") == [(2, "0042")]
    joins.part_player(ann.pk, by=floor.pit, reason="Another woman")
    assert news(loyalty, "revision", "card") == [(3, "")]


def test_an_estimate_comes_again_with_its_tables_pace_and_edge(floor, time, loyalty, ann):
    floor.add_table("R1", game="Roulette", pace=40, edge=50_000)
    floor.open("R1", floor.dealer2)
    sitting = seats.sit("R1", 1, by=floor.pit, player=ann.pk)
    seats.rate("R1", sitting.id, by=floor.pit, average_bet=10_00)
    seats.sit("R1", 2, by=floor.pit, description="Never rated")
    time.passes(hours=1)
    floor.close(code="R1")
    assert news(loyalty, "revision", "theoretical_win") == [(1, "20.00"), (1, None)]
    house.change_table("R1", by=floor.admin, pace=80)
    assert news(loyalty, "revision", "theoretical_win") == [(2, "40.00")]
    house.change_table("R1", by=floor.admin, edge=25_000)
    assert news(loyalty, "revision", "theoretical_win") == [(3, "20.00")]
    house.change_table("R1", by=floor.admin, seat_count=5)
    assert loyalty.catch_up() == []


def test_chips_bought_by_one_behind_come_though_their_only_round_is_void(floor, loyalty, ann):
    buy_ins.buy_in("BJ1", by=floor.pit, amount=100_00, player=ann.pk)
    floor.deal("TS", [{"seat": 1, "main": "10", "riders": [{"kind": "bystander", "amount": "25", "player": ann.pk}]}])
    remedies.void_round("BJ1", 1, by=floor.approved, reason="A misdeal")
    assert news(loyalty, "rounds", "buy_ins") == [(0, "100.00")]
