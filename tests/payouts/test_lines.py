"""Each bet's line appears as soon as it is decided, with its odds and its reason."""

from tests.payouts.table import deal, lines, net

RIDERS = [{"kind": "tip", "amount": 1}, {"kind": "bystander", "amount": 5}, {"kind": "coupon", "amount": 4}]
RIDDEN = [{"seat": 1, "main": 10, "riders": RIDERS}]


def amounts(play, **table):
    return [line.amount for line in deal(play, bets=RIDDEN, **table).lines]


def test_a_line_says_what_and_why():
    assert deal("AS 9D KH").lines[0].as_json() == {
        "seat": 1,
        "hand": 1,
        "bet": "main",
        "stake": "10.00",
        "odds": "3:2",
        "amount": "15.00",
        "outcome": "blackjack",
        "reason": "Blackjack pays 3:2.",
        "rider": False,
    }


def test_21_plus_3_is_decided_by_the_deal():
    table = {"side_bets": {"21+3": "classic"}, "bets": [{"seat": 1, "main": 10, "side": {"21+3": 5}}]}
    assert lines("5H 9H", **table) == []
    assert lines("5H 9H 2H", **table) == [(1, "21+3", "win", "45.00")]


def test_insurance_and_a_blackjack_wait_for_the_peek():
    assert lines("AS AD KH insure:1 close") == []
    assert lines("AS AD KH insure:1 close clear") == [
        (1, "main", "blackjack", "15.00"),
        (1, "insurance", "lose", "-5.00"),
    ]


def test_a_late_surrender_waits_while_the_dealer_may_have_blackjack():
    table = {"surrender": "late", "hole_card": "none"}
    assert lines("TS KD 6H surrender", **table) == []
    assert net("TS KD 6H surrender AS", **table) == {1: "-10.00"}
    assert net("TS KD 6H surrender 2S", **table) == {1: "-5.00"}
    assert net("TS KD 6H surrender", surrender="early", hole_card="none") == {1: "-5.00"}


def test_original_bets_only_leaves_a_bust_hand_lost():
    play = "8S KD 8H split 6C hit KC 3C double 9D AS"
    assert net(play, hole_card="none", dealer_blackjack_takes="original") == {1: "-20.00"}


def test_a_refund_is_rounded_like_a_payout():
    table = {"surrender": "late", "bets": [{"seat": 1, "main": "7.50"}]}
    assert net("TS 9D 6H surrender 2C", **table) == {1: "-3.50"}
    assert net("TS 9D 6H surrender 2C", rounding="down", **table) == {1: "-4.00"}


def test_riders_win_at_the_first_hands_odds_and_stay_out_of_the_net():
    assert amounts("AS 9D KH 7C") == [1500, 150, 750, 600]
    assert net("AS 9D KH 7C", bets=RIDDEN) == {1: "15.00"}


def test_riders_are_never_doubled_or_split():
    assert amounts("8S 9D 8H split 3C double TC 7C stand TD") == [2000, 100, 500, 400, -1000]


def test_a_coupon_loses_no_chips():
    assert amounts("TS 9D 6H stand TC") == [-1000, -100, -500, 0]
    assert amounts("TS 9D 6H surrender TC", surrender="late") == [-500, -50, -250, 0]
