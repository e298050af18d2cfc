"""Slips that would make a tray's figures wrong."""

import pytest

from tables.actions import remedies, slips
from tests.floor import chips, refused


def test_credits_cannot_take_more_than_the_tray_should_hold(floor):
    slips.request_credit("BJ1", by=floor.pit, chips=chips("15000"))
    with refused("credit_too_large"):
        slips.request_credit("BJ1", by=floor.pit, chips=chips("5000.50"))
    assert slips.request_credit("BJ1", by=floor.pit, chips=chips("5000")).number == 2


def test_a_tray_that_really_holds_more_is_counted_and_then_credited(floor):
    floor.roll_over("30000")
    floor.credit("25000")
    assert floor.period().tray == 5000_00


def test_a_tray_that_is_not_known_limits_no_credit(floor):
    remedies.suspend_entry("BJ1", by=floor.pit, reason="Rush")
    assert floor.credit("25000").status == "signed"


@pytest.mark.parametrize("signers", [("dealer", "pit"), ("pit", "dealer")])
def test_a_table_is_not_rolled_over_between_a_slips_two_signatures(floor, signers):
    first, second = (getattr(floor, name) for name in signers)
    slips.request_fill("BJ1", by=floor.pit, chips=chips("1000"))
    slips.issue_slip("BJ1", 1, by=floor.cashier)
    floor.roll_over()  # the chips are still on their way
    slips.sign_slip("BJ1", 1, by=first)
    with refused("slip_pending"):
        floor.roll_over("21000")
    slips.sign_slip("BJ1", 1, by=second)
    floor.roll_over("21000")
    assert [floor.period(number=number).variance for number in (1, 2, 3)] == [0, 0, 0]
