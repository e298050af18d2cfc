"""What a dealer does besides dealing, all without leaving the table."""

from playwright.sync_api import expect

from tables.actions import people, periods, remedies, slips
from tables.models import Alert, Approval, BuyIn, FloorException, Seat, Slip
from tests.browser import serious_findings
from tests.floor import LOSE, TRAY, WIN, chips
from tests.tables.tablet.driver import Tablet

MARKUP = "<img src=x>"


def asked():
    return Approval.objects.get(status="pending").pk


def test_a_period_from_opener_to_closer(live_floor, screens):
    floor = live_floor
    floor.close()
    people.save_player(by=floor.pit, name=MARKUP, card="77")
    tablet = Tablet.paired(screens, floor).take()
    tablet.open()
    assert floor.period().opener == 20_000_00

    tablet.sit(2, MARKUP)
    tablet.sit(5)
    expect(tablet.seat(2)).to_contain_text(MARKUP)
    tablet.buy_in(2, 500, marker="M1")
    tablet.buy_in(5, 1000)
    tablet.menu("Wrong buy-in")
    tablet.press("Cash 1,000, seat 5")
    tablet.fill({"Right amount, or 0": "100", "Reason": "Mis-keyed"})
    tablet.approve()
    tablet.done()
    assert list(BuyIn.objects.order_by("id").values_list("amount", "marker")) == [(500_00, "M1"), (100_00, "")]

    tablet.bet(2, 25)
    tablet.touch(tablet.seat(2))
    assert (serious_findings(tablet.page), tablet.page.locator("img").count()) == ([], 0)
    tablet.press("Moves")
    tablet.press("Seat 3")
    tablet.ride(3, 5, "Tip")
    tablet.done()
    tablet.tap("burn")
    tablet.deal(play="TS burn 9D cut TH stand 9C")
    expect(tablet.pays).to_contain_text("Tip Pay 5")
    expect(tablet.prompt).to_contain_text("Cut card is out")
    assert floor.table().shoe.dealt == 7
    assert Seat.objects.get(number=3).sitting.player.name == MARKUP
    tablet.play("shoe")

    slips.issue_slip("BJ1", slips.request_fill("BJ1", by=floor.pit, chips=chips("1000")).number, by=floor.cashier)
    tablet.sign_slip()
    assert Slip.objects.get().status == "signed"

    tablet.relieve("dealer2")
    expect(tablet.pays).to_be_hidden()
    expect(tablet.seat(3).locator(".stake, .due")).to_have_count(0)
    expect(tablet.key("deal")).to_have_text("Last bets")
    tablet.touch(tablet.key("deal"))
    tablet.deal(play=LOSE)
    round = floor.table().round
    assert (round.dealer_id, round.shoe.number, round.due) == (floor.dealer2.id, 3, {"3": -25_00})

    tablet.roll_over(chips("20395"))
    assert floor.period(number=2).tray_variance == 0
    tablet.close(chips("20395"))
    expect(tablet.gate).to_contain_text("the table is closed")
    assert floor.differences() == []


def test_approvals_by_pin_and_from_the_pits_screen(live_floor, screens):
    floor, pit = live_floor, live_floor.api("pit")
    floor.add_table("BJ2", {"game": "blackjack", "decks": 1})
    floor.open("BJ2", floor.dealer2)
    floor.deal(WIN, code="BJ2")
    tablet = Tablet.paired(screens, floor, "BJ2", "dealer2")

    tablet.bet(1, 600)
    tablet.bet(2, 10)
    tablet.tap("deal 2S 3S")
    expect(tablet.stop).to_contain_text("outside the limits")
    tablet.approve(pin="0000")
    expect(tablet.stop).to_contain_text("The badge or PIN is wrong")
    tablet.approve(None)
    expect(tablet.stop).to_contain_text("Waiting for a pit boss")
    pit.post(f"approvals/{asked()}/decline", {"note": "Count it again."})
    expect(tablet.stop).to_contain_text("Declined by Test pit. Count it again.")
    tablet.approve(None)
    expect(tablet.stop).to_contain_text("Waiting for a pit boss")
    pit.post(f"approvals/{asked()}/grant")
    tablet.sent()

    tablet.tap("9D")
    expect(tablet.stop).to_contain_text("The only 9D is already out")
    tablet.approve()
    tablet.play("4S 5S")
    tablet.tap("dead:1")
    tablet.approve()
    tablet.sent()
    assert floor.table("BJ2").round.play == "2S 3S extra:9D 9D 4S 5S dead:1"

    tablet.void(badge=None)
    expect(tablet.notice).to_contain_text("Asked: Void round 2")
    pit.post(f"approvals/{asked()}/grant")
    expect(tablet.prompt).to_contain_text("Round 2 is void")

    tablet.remedy("Correct", {"Seat 1 Bet": "15", "Reason": "Wrong bet"}, number=1)
    expect(tablet.sheet).to_contain_text("Due +15Was given +10Give 5")
    tablet.press("Close")
    tablet.bet(1, 10)
    tablet.deal(play="2H 3H")
    tablet.remedy("Close as paid", {"Seat 1": "-10", "Seat 2": "10", "Reason": "Swept"})
    tablet.remedy("Wrong payout", {"Seat 2 was handed (due +10)": "20", "Reason": "Overpaid"})
    round = floor.table("BJ2").round
    assert (round.status, round.paid, round.put_right) == ("closed", {"1": -10_00, "2": 20_00}, {"2": -10_00})
    assert {"outside_limits", "extra_card", "dead_hand"} <= set(FloorException.objects.values_list("kind", flat=True))

    tablet.touch(tablet.key("call"))
    expect(tablet.notice).to_contain_text("A pit boss is called")
    assert Alert.objects.filter(kind="call").count() == 1


def test_the_pits_acts_show_and_a_suspended_table_keeps_its_money_acts(live_floor, screens):
    floor = live_floor
    tablet = Tablet.paired(screens, floor)
    periods.set_limits("BJ1", by=floor.pit, min_bet=10_00)
    remedies.suspend_entry("BJ1", by=floor.pit, reason="A rush")
    expect(tablet.prompt).to_contain_text("Entry is suspended")
    expect(tablet.page.locator("#heading")).to_contain_text("10–500")
    expect(tablet.card("AS")).to_be_hidden()
    tablet.buy_in(1, 50)
    assert (floor.period().buy_ins, serious_findings(tablet.page)) == (50_00, [])

    count = {str(chip // 100): n for chip, n in TRAY.items() if chip >= 100}
    floor.api("pit").post("tables/BJ1/roll-over", {"chips": count, "approval": {"ask": True}})
    expect(tablet.notice).to_contain_text("Roll BJ1 over with 19,990.00")
    tablet.press("Sign", tablet.notice)
    tablet.press("Sign it")
    tablet.done()
    assert floor.period().number == 2
    assert floor.table().devices.get().seen_at
