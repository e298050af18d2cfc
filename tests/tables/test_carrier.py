"""Security's signature as the carrier of a fill or a credit."""

import pytest

from audit.reports import REPORTS
from tables.actions import house, people, slips
from tables.actor import SYSTEM, Role
from tables.models import Approval, Slip, Staff
from tests.floor import PIN, chips, refused, signed


@pytest.fixture
def guard(floor):
    """With slip 1 issued, for them to carry."""
    slips.request_fill("BJ1", by=floor.pit, chips=chips("1000"))
    slips.issue_slip("BJ1", 1, by=floor.cashier)
    return floor.hire("guard", Role.SECURITY)


def test_a_carrier_is_needed_only_once_the_casino_asks_for_one(floor, guard):
    assert floor.fill("500").carrier is None
    house.change_settings(by=floor.admin, carrier_signs=True)
    with refused("carrier_needed"):
        slips.sign_slip("BJ1", 1, by=floor.dealer)
    slips.carry_slip("BJ1", 1, by=guard)
    assert floor.period().fills == 500_00  # carrying moves no chips
    slips.sign_slip("BJ1", 1, by=floor.approved)
    assert floor.period().fills == 1500_00
    report = REPORTS["slips"]
    assert [row["carrier"] for row in report.sheet(report.query({})).rows] == ["Test guard", None]
    assert floor.differences() == []


@pytest.mark.parametrize("screen", ["cashier", "pit", "dealer"])
def test_the_carrier_keys_a_pin_at_anothers_screen(floor, guard, screen):
    def carry(**approval):
        return floor.api(screen).post("tables/BJ1/slips/1/carry", {"approval": approval}).json()

    assert carry(badge="pit2", pin=PIN)["detail"] == "This needs the signature of security."
    assert carry(ask=True)["needs"] == ["security"]
    assert not Approval.objects.exists()  # security has no inbox in which it could wait
    assert carry(badge="guard", pin=PIN)["facts"]["carrier"] == guard.id


def test_only_an_issued_slip_is_carried_and_only_once(floor, guard):
    slips.request_credit("BJ1", by=floor.pit, chips=chips("100"))
    with refused("slip_out_of_order"):
        slips.carry_slip("BJ1", 2, by=guard)
    slips.carry_slip("BJ1", 1, by=guard)
    another = floor.hire("guard2", Role.SECURITY)
    with refused("signed_already"):
        slips.carry_slip("BJ1", 1, by=another)
    assert Slip.objects.get(number=1).carrier_id == guard.id


def test_a_new_role_lets_nobody_sign_twice(floor, guard):
    def becomes(person, role):
        people.save_staff(staff=person.id, by=SYSTEM, role=role)
        return Staff.objects.get(pk=person.id).actor

    issuer = becomes(floor.cashier, Role.SECURITY)
    with refused("signed_already"):
        slips.carry_slip("BJ1", 1, by=signed(floor.dealer, issuer))
    slips.carry_slip("BJ1", 1, by=guard)
    carrier = becomes(guard, Role.PIT_BOSS)
    with refused("signed_already"):
        slips.sign_slip("BJ1", 1, by=carrier)
