from datetime import date

import pytest

from tables.actions import buy_ins, house, periods, slips, superseding
from tables.models import Adjustment, FloorException, Slip
from tests.floor import LOSE, TRAY, WIN, chips, refused, signed


@pytest.fixture(autouse=True)
def books_rebuild(floor):
    yield
    assert floor.differences() == []


def exceptions():
    return [(row.kind, row.amount) for row in FloorException.objects.order_by("id")]


def test_the_worked_example_at_a_table_that_enters_no_hands(floor):
    floor.add_table("AR1", game="Roulette")
    floor.open("AR1", floor.dealer2)
    floor.fill("5000", "AR1")
    floor.credit("1000", "AR1")
    with refused("not_entering_hands"):
        floor.deal(code="AR1")
    floor.close("17500", "AR1")
    period = floor.count("8000", "AR1")
    assert (period.win, period.drop, period.variance, period.game) == (1500_00, 8000_00, None, "Roulette")


def test_the_tray_is_known_at_every_moment(floor):
    trays = []
    for act in (
        lambda: buy_ins.buy_in("BJ1", by=floor.dealer, amount=200_00),
        lambda: floor.deal(WIN),
        lambda: floor.fill("500"),
        lambda: floor.credit("100"),
    ):
        act()
        trays.append(floor.period().tray)
    assert trays == [19_800_00, 19_790_00, 20_290_00, 20_190_00]
    assert (floor.close().estimated, floor.period().win) == (True, -10_00)
    assert (floor.count().estimated, floor.period().variance, exceptions()) == (False, 0, [])


@pytest.mark.parametrize(
    ("closer", "cash", "noted"),
    [
        ("19875", "100", []),
        ("19874.50", "100", [("variance", -25_50)]),
        ("19950", "50", [("variance", 50_00), ("variance", -50_00)]),
    ],
)
def test_a_variance_over_the_limit_in_either_part_is_an_exception(floor, closer, cash, noted):
    buy_ins.buy_in("BJ1", by=floor.dealer, amount=100_00)
    floor.close(closer)
    floor.count(cash)
    assert exceptions() == noted


def test_an_opener_that_differs_from_the_last_closer_is_an_exception(floor):
    floor.close()
    floor.open()
    floor.close()
    floor.open(tray=chips("19900"))
    assert exceptions() == [("opener_differs", -100_00)]


def test_a_count_of_the_tray_needs_its_dealer_and_a_pit_boss(floor):
    for code, by in (
        ("approval_needed", floor.pit),
        ("wrong_signer", signed(floor.pit, floor.pit2)),
        ("wrong_signer", signed(floor.pit, floor.dealer2)),
        ("other_table", signed(floor.dealer2, floor.pit)),
    ):
        with refused(code):
            periods.close_table("BJ1", by=by, chips=TRAY)
    periods.close_table("BJ1", by=signed(floor.pit, floor.dealer), chips=TRAY)
    assert (floor.table().period, floor.table().dealer, floor.table().shoe) == (None, None, None)


def test_acts_out_of_order(floor):
    with refused("table_open"):
        floor.open()
    with refused("box_on_table"):
        floor.count()
    with refused("table_open"):
        house.change_table("BJ1", by=floor.admin, retired=True)
    floor.deal("TS")
    for act in floor.close, floor.roll_over:
        with refused("round_open"):
            act()
    floor.enter("9D 7H stand TC")
    floor.close()
    with refused("table_closed"):
        slips.request_fill("BJ1", by=floor.pit, chips=chips("500"))
    with refused("table_closed"):
        buy_ins.buy_in("BJ1", by=floor.pit, amount=100_00)
    floor.count()
    with refused("already_counted"):
        floor.count()


@pytest.mark.parametrize("count", [{25_00: -1}, {7_00: 1}, {}, {25_00: 1.5}, {25_00: 10**9}])
def test_chips_that_cannot_be(floor, count):
    with refused("invalid"):
        slips.request_fill("BJ1", by=floor.pit, chips=count)


@pytest.mark.parametrize("amount", [-100_00, 0, 10.5, 10**15])
def test_amounts_that_cannot_be(floor, amount):
    with refused("invalid"):
        buy_ins.buy_in("BJ1", by=floor.dealer, amount=amount)


def test_a_slip_is_requested_issued_and_signed_in_that_order_by_different_people(floor):
    slips.request_fill("BJ1", by=floor.pit, chips=chips("500"))
    with refused("slip_out_of_order"):
        slips.sign_slip("BJ1", 1, by=floor.dealer)
    slips.issue_slip("BJ1", 1, by=floor.cashier)
    floor.roll_over()
    slips.sign_slip("BJ1", 1, by=floor.pit)
    for again in floor.pit, floor.pit2:
        with refused("signed_already"):
            slips.sign_slip("BJ1", 1, by=again)
    with refused("slip_pending"):
        floor.close()
    assert slips.sign_slip("BJ1", 1, by=floor.dealer).status == "signed"
    assert (floor.period(number=1).fills, floor.period().fills) == (0, 500_00)


def test_a_spoiled_slip_is_voided_by_two_people_and_keeps_its_number(floor):
    slips.request_credit("BJ1", by=floor.pit, chips=chips("500"))
    with refused("own_approval"):
        slips.void_slip("BJ1", 1, by=signed(floor.pit, floor.pit), reason="Wrong table")
    slips.void_slip("BJ1", 1, by=signed(floor.cashier, floor.pit), reason="Wrong table")
    floor.fill("100")
    assert [(slip.number, slip.status) for slip in Slip.objects.order_by("id")] == [(1, "void"), (2, "signed")]
    assert floor.period().credits == 0


def test_new_figures_supersede_a_buy_in_a_slip_a_roll_over_and_a_drop(floor):
    bought = buy_ins.buy_in("BJ1", by=floor.dealer, amount=10_00)
    floor.fill("50")
    floor.roll_over("20040")
    floor.count("10", number=1)
    with refused("approval_needed"):
        superseding.correct_buy_in("BJ1", bought.id, by=floor.dealer, amount=20_00, reason="Mis-key")
    superseding.correct_buy_in("BJ1", bought.id, by=floor.approved, amount=20_00, reason="Mis-key")
    superseding.recount_drop("BJ1", 1, by=signed(floor.cashier, floor.pit), cash=20_00, reason="A note was stuck")
    superseding.correct_slip("BJ1", 1, by=signed(floor.pit, floor.pit2), chips=chips("55"), reason="Miscount")
    superseding.correct_count("BJ1", 2, by=floor.approved, count="opener", chips=chips("20035"), reason="Miscount")
    first = floor.period(number=1)
    assert (first.buy_ins, first.drop, first.fills, first.closer, first.variance) == (20_00, 20_00, 55_00, 20035_00, 0)
    assert floor.period().opener == 20035_00
    assert "drop was 10.00 and is now 20.00" in FloorException.objects.get(kind="recount").text


def test_a_day_closes_once_it_is_over_and_counted(floor, time):
    def close_day():
        periods.close_day(by=floor.auditor, day=date(2026, 3, 10))

    floor.deal(LOSE)
    with refused("day_not_over"):
        close_day()
    time.passes(days=1)
    floor.close()
    with refused("day_not_counted"):
        close_day()
    floor.count()
    close_day()
    with refused("already_closed"):
        close_day()
    for cash in 5_00, 7_00:
        superseding.recount_drop("BJ1", 1, by=signed(floor.cashier, floor.pit), cash=cash, reason="Found later")
    assert (floor.period().drop, [row.amount for row in Adjustment.objects.order_by("id")]) == (0, [5_00, 2_00])
    time.passes(days=-1)
    assert floor.open().day == date(2026, 3, 11)
