"""Security's signature and a change of cards, at each screen that takes them."""

from playwright.sync_api import expect

from tables.actions import house, slips
from tables.actor import Role
from tables.models import CardChange, Slip
from tests.casino.dashboard.driver import Desk
from tests.floor import PIN, WIN, chips
from tests.tables.tablet.driver import Tablet


def test_security_signs_at_the_tablet_in_the_pit_and_on_their_own_page(live_floor, screens):
    floor = live_floor
    guard = floor.hire("guard", Role.SECURITY)
    house.change_settings(by=floor.admin, carrier_signs=True)
    for number in 1, 2, 3:
        slips.request_fill("BJ1", by=floor.pit, chips=chips("1000"))
        slips.issue_slip("BJ1", number, by=floor.cashier)
    tablet = Tablet.by_session(screens)
    tablet.press("Sign", tablet.notice)
    expect(tablet.sheet).to_contain_text("1,000 in chips: 10 × 100")
    tablet.fill({"Security's badge": "guard", "PIN": PIN})
    tablet.press("The chips match")
    tablet.press("Sign the slip")
    tablet.done()

    pit = Desk(screens, "pit", "/tables/BJ1")
    pit.sees("Security to sign", "#slip-2")
    pit.act("Security signs", {"Security's badge": "guard", "Security's PIN": PIN}, within="#slip-2")

    own = Desk(screens, "guard", "/")
    own.press("The chips match", "#slip-3")
    own.sees("Signed by Test guard", "#slip-3")
    assert set(Slip.objects.values_list("carrier", flat=True)) == {guard.id}
    assert Slip.objects.get(number=1).dealer_id == floor.dealer.id


def test_overdue_cards_are_changed_with_the_shoe_in_one_tap(live_floor, screens):
    floor = live_floor
    house.change_settings(by=floor.admin, watch_all_cards=True)
    floor.deal(WIN)
    tablet = Tablet.by_session(screens)
    expect(tablet.notice).to_contain_text("The cards are due to be changed")
    tablet.touch(tablet.key("cut"))
    expect(tablet.notice).to_contain_text("Cut card is out")
    tablet.press("Fresh cards", tablet.notice)
    expect(tablet.notice).to_contain_text("Done: Fresh cards")
    assert (CardChange.objects.get().by_id, floor.table().shoe_count) == (floor.dealer.id, 2)

    pit = Desk(screens, "pit", "/tables/BJ1")
    pit.sees("by Test dealer; due", "#cards")
    pit.act("Fresh cards", {"Note": "Blue backs"})
    pit.sees("by Test pit; due", "#cards")
