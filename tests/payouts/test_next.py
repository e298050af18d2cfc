"""What a tablet and a card-reading shoe are told about a round in play."""

import pytest

from payouts import Invalid, Refusal
from tests.payouts.table import deal, refusal


@pytest.mark.parametrize(
    ("play", "expect", "seat", "legal", "prompt"),
    [
        ("", "card", 1, (), "Card for seat 1"),
        ("AS", "card", None, (), "Dealer's up card"),
        ("AS AD KH", "offers", None, ("close", "even:1", "insure:1"), "Insurance?"),
        ("AS AD KH insure:1", "offers", None, ("close",), "Insurance?"),
        ("AS KD 5H", "peek", None, ("clear",), "Check for blackjack"),
        ("AS 6D 5H", "decision", 1, ("double", "hit", "stand"), "Seat 1 has soft 16"),
        ("8S 6D 8H split TC stand", "card", 1, (), "Card for seat 1, hand 2"),
        ("TS 6D 8H stand", "card", None, (), "Turn the hole card"),
        ("TS 6D 8H stand TC", "card", None, (), "Dealer must draw"),
    ],
)
def test_next(play, expect, seat, legal, prompt):
    step = deal(play).next
    assert (step.expect, step.seat, step.legal, step.prompt) == (expect, seat, legal, prompt)


def test_hands_say_how_they_stand():
    play = "AS TS 5S 7S 8S 9D KS 6H 6C 7H 8H hit KC double 2C hit 7C"
    hands = deal(play, bets=[1, 2, 3, 4, 5]).hands
    assert [hand.state for hand in hands] == ["blackjack", "bust", "doubled", "21", "playing", "waiting"]
    assert hands[-1].as_json() == {
        "seat": None,
        "index": 1,
        "cards": ["9D"],
        "total": 9,
        "soft": False,
        "stake": "0.00",
        "state": "waiting",
        "face_down": 1,
    }


def test_entries_are_kept_in_the_games_own_words():
    assert deal("10h 2♠️ CLEAR Hit a♦ DOUBLE", game="pontoon").entries == ("TH", "2S", "clear", "twist", "AD", "buy")
    assert deal("5S AD 6S Insure:01:2.5 close clear double:4").entries[3::3] == ("insure:1:2.50", "double:4.00")


def test_a_refusal_says_what_to_do():
    assert refusal("TS 4H clear stick", game="pontoon").message == (
        "Seat 1 has 14. A Pontoon hand sticks on 15 or more."
    )
    assert refusal("TS 6D 4H 5C").message == "Not 5C now. Seat 1 must double, hit or stand."


@pytest.mark.parametrize("amount", ["0", "-1", "5.50", "0.25"])
def test_insurance_is_whole_chips_up_to_half_the_bet(amount):
    assert refusal(f"TS AD 9S insure:1:{amount}").code == "bad_amount"


def test_face_down_cards_are_due_in_the_order_that_they_leave_the_shoe():
    play = ["2S", "3S", "4S", "5S", "clear"]
    due = [deal(" ".join(play[:count]), game="pontoon", bets=[1, 2]).face_down_due for count in range(6)]
    assert due == [0, 0, 1, 1, 2, 2]
    assert deal("TS 9D 9S", hole_card="none").face_down_due == 0


def test_next_says_whether_a_held_card_is_turned():
    assert [deal(play).next.turns for play in ("TS 6D", "TS 6D 9S stand", "TS 6D 9S stand TC")] == [False, True, False]
    assert not deal("TS 6D 9S stand", hole_card="none").next.turns


def test_the_peek_is_answered_from_the_held_cards():
    assert deal("TS KD 9S").peek_entries(["AC"]) == ["AC"]
    assert deal("TS KD 9S").peek_entries(["KC"]) == ["clear"]
    assert deal("TS 9S", game="pontoon").peek_entries(["KC", "AC"]) == ["KC", "AC"]
    assert deal("TS 9S", game="pontoon").peek_entries(["AC", "9C"]) == ["clear"]
    with pytest.raises(Invalid):
        deal("TS 9S", game="pontoon").peek_entries(["AC"])
    with pytest.raises(Refusal):
        deal("TS 6D 9S").peek_entries(["AC"])
