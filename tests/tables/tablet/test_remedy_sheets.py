"""What the dealer is asked, and the pit boss shown, when something is put right at the tablet."""

from playwright.sync_api import expect

from tables.models import Record
from tests.browser import serious_findings
from tests.floor import WIN
from tests.tables.reading_shoe import other_table
from tests.tables.tablet.driver import Tablet
from tests.tables.test_remedies import DECIDED, PAID_SO_FAR, THREE_SEATS

SMALLEST = {"viewport": {"width": 1024, "height": 768}}


def test_a_pit_boss_reads_the_amounts_before_keying_a_pin(live_floor, screens):
    floor = live_floor
    floor.deal(PAID_SO_FAR, THREE_SEATS)
    tablet = Tablet.paired(screens, floor, **SMALLEST)
    tablet.begin_remedy("Void", {"Reason": "Misdeal"})
    tablet.press("Approve by PIN")
    expect(tablet.sheet).to_contain_text(f"{DECIDED.replace('-5.00', '−5.00')} Chips move now: take 45.00 from seat 1")
    tablet.press("Back")
    tablet.press("Approve by PIN")
    expect(tablet.sheet).to_contain_text("Void round 1: Misdeal")
    assert not Record.objects.filter(kind="refused").exists()
    floor.enter("hit 5D hit KD")
    tablet.key_pin()
    expect(tablet.sheet).to_contain_text("Not done: it has changed.")
    expect(tablet.sheet).to_contain_text("take 35.00 from seat 1")
    tablet.key_pin()
    for seat, words in (1, "Take back 35"), (2, "Take back 33"), (3, "Give back 5"):
        expect(tablet.pays.locator(f'[data-seat="{seat}"]')).to_contain_text(words)

    tablet.menu("Close the table")
    tablet.press("Ask the pit")
    expect(tablet.sheet).to_contain_text("Nothing is counted yet")
    tablet.fill({"Chips of 5": 0})
    tablet.approve()
    tablet.done()
    assert floor.period().closer == 0


def test_a_correction_changes_seats_side_bets_riders_and_the_banker(live_floor, screens):
    floor = live_floor
    floor.deal(f"{PAID_SO_FAR} stand stand TD", THREE_SEATS)
    floor.deal(WIN)
    tablet = Tablet.paired(screens, floor, **SMALLEST)
    changes = {"Seat 1 21+3": "", "Seat 1 Coupon": "5", "Seat 2 21+3": "5", "Seat 2 Tip": "", "Reason": "Mis-keyed"}
    tablet.begin_remedy("Correct", changes, number=1)
    tablet.press("Remove seat 3")
    tablet.press("Add seat 5")
    tablet.fill({"Seat 5 Bet": "15"})
    assert serious_findings(tablet.page) == []
    tablet.approve()
    expect(tablet.sheet).to_contain_text("Seat 3Due 0Was given −15Give 15")
    assert floor.table().rounds.get(number=1).bets == [
        {"seat": 1, "main": "10.00", "riders": [{"kind": "coupon", "amount": "5.00"}]},
        {"seat": 2, "main": "20.00", "side": {"21+3": "5.00"}},
        {"seat": 5, "main": "15.00"},
    ]

    code = other_table(floor, {"game": "home_pontoon"})
    floor.deal("TS 7C 6H 7D twist KD", code=code, banker=3)
    tablet = Tablet.by_session(screens, f"dealer-{code}", **SMALLEST)
    tablet.begin_remedy("Correct", {"Reason": "Seat 2 banked"})
    tablet.sheet.get_by_label("Banker").select_option("2")
    tablet.approve()
    tablet.done()
    assert floor.table(code).round.due == {"1": -10_00, "2": 10_00}
