"""The reports on what real floors take: several side bets, the cap, bets behind and bonuses without a stake."""

import io
import json
from math import sqrt

import openpyxl
import pytest

from audit import rollups
from payouts import money, odds
from payouts.replay import answer_line
from tables.actions import people, remedies, seats
from tests.audit.report_json import as_csv, has, only, read, rows, written
from tests.audit.test_expected import adds_up
from tests.floor import signed

THREE = {"21+3": "classic", "perfect_pairs": "classic", "buster": "classic"}


@pytest.fixture
def open_table(floor):
    def open(**rules):
        table = floor.add_table("X1", rules)
        floor.open("X1", floor.hire("dealer3", games=[table.game]))
        return table.rule_set.rules

    return open


def void(floor):
    remedies.void_round("X1", 1, by=signed(floor.dealer_at("X1"), floor.pit), reason="Misdeal")


def test_the_super_bonus_and_its_fifties_are_neither_luck_nor_handle(floor, open_table):
    open_table(game="spanish_21")
    floor.deal("7H KS 7D 7H 9S hit 7H stand KC", [{"seat": 1, "main": "25"}, {"seat": 2, "main": "10"}], "X1")

    row = only("expected", table="X1")
    has(row, handle="35.00", win="-5110.00", awards="-5050.00", other="-5050.00")
    by_the_odds = sum(money.read(row[part]) for part in ("theoretical_win", "mistakes", "luck"))
    assert by_the_odds == -60_00  # suited 7-7-7 pays 2:1, and 19 beats 17
    has(only("hold", table="X1"), played_win="-5110.00", handle="35.00")
    has(only("rounds"), net={"1": "5050.00", "2": "60.00"}, played_win="-5110.00")
    assert any("5,050.00 in bonuses that have no stake" in note for note in read("hold")["notes"])
    assert read("side-bets")["rows"] == []
    adds_up()

    void(floor)
    has(only("expected", table="X1"), win="0.00", awards="0.00", luck="0.00")


def test_what_the_cap_keeps_is_shown_apart_from_luck(floor, open_table):
    pays = {"perfect": 10_000, "coloured": 12, "mixed": 6}
    open_table(game="blackjack", side_bets={"perfect_pairs": pays}, side_bet_cap="100")
    bets = [{"seat": 1, "main": "10", "side": {"perfect_pairs": "5"}}]
    floor.deal("KS 9D KS stand 9C", bets, "X1")
    floor.deal("KH 9D KC stand 9H", bets, "X1")  # 30, which is under it

    has(only("side-bets"), hits=2, win="-130.00", capped="49900.00")
    has(only("expected", table="X1"), win="-150.00", capped="49900.00", other="49900.00")
    adds_up()
    before = read("expected"), read("side-bets")
    rollups.rebuild()
    assert (read("expected"), read("side-bets")) == before

    void(floor)
    has(only("side-bets"), win="-30.00", capped="0.00")


def test_each_side_bet_has_a_row_with_its_title_and_they_add_up_to_the_hold(floor, open_table):
    rules = open_table(game="blackjack", side_bets=THREE)
    bets = [{"seat": seat, "main": "10", "side": dict.fromkeys(THREE, "5")} for seat in (1, 2)]
    floor.deal("KS 9H 6D KH TC stand stand TD 8S", bets, "X1")

    assert rows("side-bets", "bet", "title", "hits", "win") == [
        ("21+3", "21+3", 0, "10.00"),
        ("buster", "Buster", 2, "-20.00"),
        ("perfect_pairs", "Perfect Pairs", 1, "-25.00"),
    ]
    total = read("side-bets")["total"]
    has(total, handle="30.00", win="-35.00", deviations=None)
    hold = only("hold", table="X1")
    has(hold, handle="50.00", played_win="-55.00")
    main = 20_00 * odds.analyse(rules).edge
    assert money.read(hold["theoretical_win"]) == pytest.approx(money.read(total["expected_win"]) + main, abs=1)
    assert "Perfect Pairs 5.00" in as_csv("rounds")[0]["bets"]


def test_buster_bets_win_together_and_with_the_main_bets(floor, open_table):
    rules = open_table(game="blackjack", side_bets=THREE)
    player = people.save_player(by=floor.pit, name="Made-up Player").pk
    for seat in 1, 2:
        seats.sit("X1", seat, by=floor.pit, player=player)
    bets = [{"seat": seat, "main": "10", "side": {"buster": "5"}} for seat in (1, 2)]
    floor.deal("KS 9H 6D KH TC stand stand TD 8S", bets, "X1")

    chance = odds.hit_chance("buster", rules)
    has(only("side-bets"), hits=2, deviations=f"{sqrt((1 - chance) / chance):.2f}")  # as for one bet
    game = odds.analyse(rules)
    buster = game.side_bets["buster"]
    assert buster.covariance_with_main == pytest.approx(0.88, abs=0.05)  # as found over 25,000 dealt rounds
    main = 200 * game.standard_deviation**2 + 200 * game.covariance
    deviation = sqrt(main + (10 * buster.standard_deviation) ** 2 + 2 * 20 * 10 * buster.covariance_with_main)
    for name in "hold", "expected", "players":
        has(only(name, table="X1"), standard_deviation=f"{deviation:.2f}")


def test_a_round_whose_riders_followed_replays_without_them(floor):
    riders = [{"kind": "bystander", "amount": "20"}, {"kind": "coupon", "amount": "10", "evens": True}]
    bets = [{"seat": 1, "main": "10", "riders": riders}]
    floor.deal("8S 6D 8H split+1 3S double+1 TS TH stand TD 8C", bets)
    floor.deal("AS 6D KH 9C", bets)

    followed, natural = read("rounds")["rows"]
    has(followed, play="8S 6D 8H split 3S double TS TH stand TD 8C", net={"1": "30.00"}, played_win="-100.00")
    has(followed, entered="8S 6D 8H split+1 3S double+1 TS TH stand TD 8C")
    assert json.loads(answer_line(json.dumps(followed)))["net"] == followed["net"]
    has(natural, played_win="-55.00")
    has(as_csv("rounds")[1], riders="seat 1: bystander 20.00; seat 1: coupon 10.00 at 1:1")
    has(only("hold"), played_win="-155.00", coupons="20.00", handle="120.00")
    has(only("expected"), riders="-110.00", mistakes="0.00")
    adds_up()


RELEASED = {
    "side-bets": "table bet bets handle win expected_win win_percent hits expected_hits deviations",
    "rounds": "table number day shift started_at dealer status rule_set bets riders banker play net played_win"
    " remedied rules",
}


@pytest.mark.parametrize(("name", "key", "won"), [("side-bets", "win", 5), ("rounds", "played_win", -5)])
def test_a_released_column_keeps_its_place_in_a_spreadsheet(floor, name, key, won):
    floor.deal("KS 9D QH stand 9C", [{"seat": 1, "main": "10", "side": {"21+3": "5"}}])
    keys = RELEASED[name].split()
    (row,) = as_csv(name)
    assert list(row)[: len(keys)] == keys
    cells = openpyxl.load_workbook(io.BytesIO(written(name, "xlsx"))).worksheets[0][2]
    assert cells[keys.index(key)].value == won
