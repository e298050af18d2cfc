"""Burns, reshuffles, dead hands and extra cards, and the shoe's contents across rounds."""

from collections import Counter

import pytest

from payouts import UNSEEN, needs_approval
from tests.payouts.table import deal, lines, net, refusal

SIDE = {"side_bets": {"21+3": "classic"}, "bets": [{"seat": 1, "main": 10, "side": {"21+3": 5}}, 2]}


def test_burns_and_the_hole_card_keep_their_places():
    assert deal("burn TS 9D burn:2c 9S hit").cards == (UNSEEN, "TS", "9D", "2C", "9S", UNSEEN)
    assert deal("TS 9D 9S hit 2C TC").cards == ("TS", "9D", "9S", "TC", "2C")


def test_there_is_no_seventh_ace_of_spades_unless_it_is_approved():
    gone = {"AS": 5}
    assert refusal("AS 9D AS", gone=gone).code == "too_many_copies"
    assert deal("AS 9D extra:AS AS", gone=gone).next.expect == "decision"
    assert refusal("AS 9D extra:AS AS hit AS", gone=gone).code == "too_many_copies"
    assert deal("extra:AS AS", gone={"AS": 7}).cards == ("AS",)
    assert gone == {"AS": 5}


def test_a_ten_cannot_start_the_dealers_pontoon_once_the_aces_are_out():
    gone = {"AS": 1, "AH": 1, "AD": 1}
    assert refusal("AC 5S TD", game="pontoon", decks=1, gone=gone).code == "no_natural"
    assert net("4C 5S TD AC", game="pontoon", decks=1, gone=gone) == {1: "-10.00"}


def test_a_burned_card_is_out():
    assert refusal("burn:AS AS", decks=1).code == "too_many_copies"


def test_an_empty_shoe_goes_on_after_a_reshuffle():
    table = {"decks": 1, "gone": {UNSEEN: 48, "KS": 1}}
    assert refusal("TS burn:2C 9D 9S", **table).code == "shoe_empty"
    round_ = deal("TS burn:2C 9D reshuffle KS stand 2C 7C", **table)
    assert round_.settled
    out = Counter(table["gone"]) + Counter(round_.cards) - Counter(round_.returned)
    assert sorted(out.elements()) == ["2C", "7C", "9D", "KS", "TS"]
    assert refusal("TS 9D reshuffle TS", **table).code == "too_many_copies"


def test_the_hole_card_needs_a_card_too():
    table = {"decks": 1, "gone": {UNSEEN: 49}}
    round_ = deal("TS 9D 9S", **table)
    assert (round_.next.prompt, round_.next.legal, round_.face_down_due) == ("Shuffle the discards", (), 0)
    assert refusal("TS 9D 9S stand", **table).code == "shoe_empty"
    assert net("TS 9D 9S reshuffle stand TC", **table) == {1: "0.00"}


def test_the_last_card_of_the_shoe_can_be_turned():
    assert net("TS 9D 9S stand TC", decks=1, gone={UNSEEN: 48}) == {1: "0.00"}


def test_a_bust_hand_is_among_the_discards():
    assert deal("TS 2H 9D 9S 3H hit KS reshuffle", bets=[1, 2]).returned == ("TS", "9S", "KS")


def test_a_skipped_seat_is_dead_in_mid_deal_with_its_side_bet():
    assert lines("5H dead:1 TS 9D TC stand 9C", **SIDE) == [
        (1, "main", "dead", "0.00"),
        (1, "21+3", "dead", "0.00"),
        (2, "main", "win", "10.00"),
    ]


def test_a_side_bet_that_was_decided_outlives_its_hand():
    assert net("5H TS 9H 2H TC dead:1 stand 9C", **SIDE) == {1: "45.00", 2: "10.00"}


def test_one_split_hand_dies_with_its_double():
    assert net("8S 9D 8H split 3C double 2C KD dead:1:1 stand 8C") == {1: "10.00"}


def test_a_round_with_no_live_hand_is_over():
    assert lines("TS AD 9S insure:1 dead:1") == [(1, "main", "dead", "0.00"), (1, "insurance", "dead", "0.00")]
    assert net("TS dead:1") == {1: "0.00"}


@pytest.mark.parametrize(
    ("play", "table", "code"),
    [
        ("dead:2", {}, "no_such_seat"),
        ("dead:1:2", {}, "no_such_hand"),
        ("dead:1 dead:1", {"bets": [1, 2]}, "hand_dead"),
        ("dead:2", {"game": "french_vingt_un", "banker": 2}, "banker_cannot_be_dead"),
        ("extra:2S", {"game": "siebzehn_und_vier", "banker": 2}, "not_in_pack"),
        ("AS 9D KH 7C burn", {}, "round_over"),
        pytest.param("reshuffle " * 1001, {}, "too_many_entries", id="endless"),
    ],
)
def test_refusals(play, table, code):
    assert refusal(play, **table).code == code


def test_dead_and_extra_need_a_pit_boss_however_they_are_typed():
    entries = ["dead:1", " DEAD:1:2", "Extra:as", "burn", "reshuffle", "AS", "deadly"]
    assert [entry for entry in entries if needs_approval(entry)] == entries[:3]
