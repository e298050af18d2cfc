"""A win may be far above any amount that is staked or bought, and a limit is never above the largest bet."""

import pytest
from django.test import Client

from audit import rollups
from audit.evidence.bundle import write_bundle
from audit.evidence.verify_bundle import verify_bundle
from audit.reports import REPORTS
from tables.actions import buy_ins, house, periods, seats
from tables.facts.table import LimitsChanged
from tables.journal.transaction import writing
from tables.models import Sitting, Staff
from tests.audit.report_json import has, only, written
from tests.floor import PIN, Floor, refused

BET = 100_000_000_00
CHIP = 10_000_000_000_00
WON = "1000100000000.00"  # 10,000 to 1 on the side, and even money
LINES = ("suited_trips", "straight_flush", "trips", "straight", "flush")
RULES = {"game": "blackjack", "side_bets": {"21+3": dict.fromkeys(LINES, 10_000)}}
REMEDY = {"reason": "A test", "approval": {"badge": "pit", "pin": PIN}}


@pytest.fixture
def high(db, time):
    """A table at which a guest has just won the most that one side bet can."""
    floor = Floor(chips=[BET, CHIP])
    floor.add_table("BJ1", RULES, max_bet=BET, max_side=BET)
    floor.open(tray={CHIP: 1})
    seats.sit("BJ1", 1, by=floor.pit, description="Red hat")
    floor.deal("TS 9S QS stand 9C", [{"seat": 1, "main": "100000000", "side": {"21+3": "100000000"}}])
    return floor


def post(floor, name, path, **body):
    response = floor.api(name).post(f"tables/BJ1/{path}", body)
    assert response.status_code in (200, 201), response.json()
    return response.json()


def test_the_largest_win_is_shown_with_its_chips(high):
    table = high.api("dealer").get("tables/BJ1").json()
    assert table["round"]["due"] == {"1": WON}
    assert table["cuts"]["1000000000000.00"] == [["10000000000.00", 100]]
    pit = Client()
    pit.force_login(Staff.objects.get(username="pit"))
    for page in "/floor", "/tables/BJ1", "/tables/BJ1/periods/1", "/tables/BJ1/rounds/1":
        assert "1,000,100,000,000" in pit.get(page).text, page


def test_it_can_be_keyed_back_in_a_remedy_and_a_rating(high):
    short = post(high, "dealer", "rounds/1/payout", paid={"1": "1000000000000"}, recovered=True, **REMEDY)
    assert short["put_right"] == {"1": "100000000.00"}
    assert post(high, "dealer", "rounds/1/close", net={"1": WON}, **REMEDY)["due"] == {"1": WON}
    post(high, "pit", "suspend", reason="A rush")
    post(high, "pit", f"sittings/{Sitting.objects.get().id}/rating", average_bet="100000000", result=WON)
    post(high, "pit", "seats/1/leave", chips_out=WON)
    post(high, "pit", "seats/2/sit", description="Red hat", chips_in=WON)
    assert high.differences() == []


def test_it_is_filled_counted_reported_and_verified(high, tmp_path):
    post(high, "pit", "fills", chips={"10000000000": 200})
    post(high, "cashier", "slips/1/issue")
    post(high, "dealer", "slips/1/sign", approval=REMEDY["approval"])
    for _ in range(2):
        buy_ins.buy_in("BJ1", by=high.dealer, amount=CHIP, seat=1)
    post(high, "pit", "interim-counts", tray="989900000000")
    periods.close_table("BJ1", by=high.approved, chips={CHIP: 98, BET: 99})
    post(high, "cashier", "periods/1/count", cash="20000000000", approval={"badge": "cashier2", "pin": PIN})
    rollups.catch_up()
    has(only("hold"), drop="20000000000.00", win=f"-{WON}", played_win=f"-{WON}", variance="0.00")
    for name in REPORTS:
        written(name, "xlsx")
    assert WON in written("rounds", "csv").decode()
    write_bundle(tmp_path / "bundle.zip")
    assert verify_bundle(tmp_path / "bundle.zip")[1].findings == []
    assert high.differences() == []


def test_a_buy_in_and_a_count_still_have_their_limits(high):
    buy_in = high.api("dealer").post("tables/BJ1/buy-ins", {"amount": "10000000000.01"})
    assert "at most 10,000,000,000.00" in buy_in.json()["detail"]
    count = high.api("pit").post("tables/BJ1/interim-counts", {"tray": "10000000000000.01"})
    assert "at most 10,000,000,000,000.00" in count.json()["detail"]


@pytest.mark.parametrize(
    "limits", [{"max_bet": BET + 1}, {"max_side": BET + 1}, {"side_limits": {"21+3": {"max": BET + 1}}}]
)
def test_no_limit_is_set_above_the_largest_bet(floor, limits):
    for act in (
        lambda: periods.set_limits("BJ1", by=floor.pit, **limits),
        lambda: house.change_table("BJ1", by=floor.admin, **limits),
        lambda: house.add_table(
            by=floor.admin, code="BJ2", pit=floor.main_pit, rule_set=floor.table().rule_set, **limits
        ),
    ):
        with refused("invalid") as caught:
            act()
        assert "100,000,000.00" in caught.value.message


def test_a_table_without_rules_may_have_a_higher_one_until_it_is_given_them(floor):
    floor.add_table("R1", game="Roulette", max_bet=CHIP)
    with refused("invalid"):
        house.change_table("R1", by=floor.admin, rule_set=floor.table().rule_set)


def test_a_higher_limit_that_was_stored_before_holds_nothing_up(floor):
    with writing("BJ1", by=floor.pit) as write:
        write(LimitsChanged(min_bet=5_00, max_bet=CHIP, min_side=1_00, max_side=CHIP, keep_seated=True))
    periods.set_limits("BJ1", by=floor.pit, min_bet=10_00, max_bet=CHIP)
    house.change_table("BJ1", by=floor.admin, burn=2)
    floor.deal("TS 9D TH stand 9C")
    assert floor.api("dealer").get("tables/BJ1").json()["limits"]["max_bet"] == "10000000000.00"
    assert floor.differences() == []
