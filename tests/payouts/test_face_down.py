"""Cards that are dealt unseen, decisions on trust, and the show that checks them."""

import pytest

from tests.payouts.table import deal, lines, net, refusal


def test_the_round_waits_for_a_card_that_matters():
    assert deal("?? 9D ?? stand TC").answer()["next"] == {"expect": "show", "seat": 1}
    assert refusal("?? 9D ?? stand TC 5H").code == "show_expected"
    assert net("?? 9D ?? stand TC show:1:KS:QS") == {1: "10.00"}


def test_an_unseen_hand_has_no_total_and_may_try_any_move():
    round_ = deal("?? 9D ??")
    assert (round_.hands[0].cards, round_.hands[0].total) == (("??", "??"), None)
    assert round_.next.legal == ("double", "hit", "split", "stand")


@pytest.mark.parametrize(
    "play", ["?? 9D ?? show:1:AS:KS 5C", "?? 9D ?? stand 5C 4C show:1:AS:KS", "?? 9D ?? stand 5C show:1:AS:KS"]
)
def test_a_blackjack_is_paid_whenever_it_is_turned(play):
    assert net(play) == {1: "15.00"}


def test_cards_are_named_in_the_order_dealt_across_a_split_and_one_at_a_time():
    round_ = deal("?? 9D ?? split ?? stand 3C double ?? TC show:1:8S:8H show:1:KD show:1:9C")
    assert [hand.cards for hand in round_.hands[:2]] == [("8S", "KD"), ("8H", "3C", "9C")]
    assert round_.cards == ("8S", "9D", "8H", "TC", "KD", "3C", "9C")
    assert round_.net == {1: 1000}


@pytest.mark.parametrize(
    ("play", "table", "said"),
    [
        ("?? 9D ?? double 5C TC show:1:5S:3S", {"double_on": "10-11"}, "double at entry 4"),
        ("?? 9D ?? hit KC stand TC show:1:9S:7S", {}, "stand at entry 6 was not legal. The hand was bust"),
        ("?? 9D ?? hit 2C show:1:AS:KS", {}, "hit at entry 4"),
        ("?? 9D ?? split 2C show:1:8S:9S", {}, "split at entry 4"),
        ("?? 9D ?? split 2C hit 3C show:1:AS:AH", {}, "hit at entry 6"),
        ("?? AD ?? even:1 close show:1:KS:QS", {}, "even money at entry 4"),
        ("?? AD ?? surrender:1 show:1:AS:KS", {"surrender": "early"}, "early surrender at entry 4"),
        ("?? ?? clear stick show:1:9S:5S", {"game": "pontoon"}, "stick at entry 4"),
    ],
)
def test_a_decision_that_proves_illegal_is_named(play, table, said):
    refused = refusal(play, **table)
    assert refused.code == "illegal_when_shown"
    assert refused.message.startswith(f"Seat 1's {said}")


def test_such_a_hand_can_be_killed_and_the_others_settle():
    play = "?? KH 9D ?? QH double 5C stand TC dead:1"
    assert net(play, bets=[1, 2], double_on="10-11") == {1: "0.00", 2: "10.00"}


def test_a_side_bet_on_a_dead_hands_unseen_card_goes_back():
    table = {"side_bets": {"21+3": "classic"}, "bets": [{"seat": 1, "main": 10, "side": {"21+3": 5}}]}
    assert (1, "21+3", "dead", "0.00") in lines("?? 9D 8H split dead:1:1 TH stand TC", **table)


def test_a_hand_that_must_be_bust_is_turned_at_once():
    assert deal("?? 9D ?? hit KC hit QC").next.expect == "show"


@pytest.mark.parametrize(
    ("play", "table", "code"),
    [
        ("5S ??", {}, "must_be_seen"),
        ("TS 9D 9S stand ??", {}, "must_be_seen"),
        ("?? ?? ?? ?? ??", {"game": "bone_ace", "bets": [1, 2], "banker": 2}, "must_be_seen"),
        ("?? 9D 5S show:1:2S:3S", {}, "nothing_to_show"),
        ("?? 9D ?? show:2:2S", {}, "no_such_seat"),
        ("?? 9D ?? show:1:2S:2S", {"decks": 1}, "too_many_copies"),
        ("?? 9D ?? show:1:??", {}, "unreadable"),
        ("?? ?? show:1:2S", {"game": "siebzehn_und_vier", "banker": 2}, "not_in_pack"),
    ],
)
def test_refusals(play, table, code):
    assert refusal(play, **table).code == code


def test_cards_that_do_not_matter_need_no_show_but_may_have_one():
    assert net("?? ?? AS KS", game="pontoon") == {1: "-10.00"}
    assert deal("?? ?? AS KS show:1:AH:KH", game="pontoon").cards == ("AH", "AS", "KH", "KS")
    assert refusal("?? ?? AS KS show:1:AH:KH show:1:2C", game="pontoon").code == "round_over"


def test_a_bankers_pontoon_shown_late_takes_only_the_stakes_of_the_deal():
    play = "8S ?? 8H ?? split 3C buy 9C stick KD twist QD show:2:AS:KS"
    assert net(play, game="home_pontoon", banker=2) == {1: "-10.00", 2: "10.00"}


def test_a_natural_shown_late_still_ends_the_british_round_at_the_deal():
    play = "KS ?? 9C 6S ?? 9H hit QD show:2:AH:KH"
    round_ = deal(play, game="british_vingt_un", bets=[1, 2], banker=3)
    assert (round_.net, round_.next_banker) == ({1: -2000, 2: 4000, 3: -2000}, 2)


def test_the_one_hand_left_under_31_is_still_shown_if_it_has_played():
    play = "?? KD ?? QD ?? JD hit 2S stand hit 5D"
    table = {"game": "one_and_thirty", "bets": [1, 2], "banker": 2, "exact_pays_double": True}
    assert net(f"{play} show:1:KS:QS:9S", **table) == {1: "20.00", 2: "-20.00"}
