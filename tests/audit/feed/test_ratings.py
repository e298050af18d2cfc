"""A loyalty system hears of each rating when it closes, and again whenever it changes."""

import pytest

from tables.actions import buy_ins, joins, people, remedies, seats, superseding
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


def test_all_who_leave_at_a_close_come_though_a_page_is_short(floor, loyalty):
    sittings = [seats.sit("BJ1", seat, by=floor.pit, description=f"Guest {seat}").id for seat in (1, 2, 3)]
    floor.close()
    assert [id for (id,) in news(loyalty, "sitting")] == sittings


def test_a_bet_behind_comes_after_each_round_and_is_taken_back_by_a_void(floor, loyalty, ann):
    bets = [{"seat": 1, "main": "10", "riders": [{"kind": "bystander", "amount": "25", "player": ann.pk}]}]
    floor.deal("TS", bets)
    assert loyalty.catch_up() == []
    floor.enter(WIN.removeprefix("TS"))
    assert news(loyalty, "revision", "behind", "rounds", "result") == [(1, True, 1, "25.00")]
    remedies.void_round("BJ1", 1, by=floor.approved, reason="A misdeal")
    assert news(loyalty, "revision", "rounds", "theoretical_win") == [(2, 0, "0.00")]
