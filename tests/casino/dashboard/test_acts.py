"""Each thing that the pit, the cage and the auditor do, done in a browser."""

from playwright.sync_api import expect

from tables.actions import access, buy_ins, oversight
from tables.models import Alert, BuyIn, Device, Player, Sitting, Slip
from tests.casino.dashboard.driver import Desk
from tests.floor import LOSE, PIN, TRAY, WIN
from tests.hand import click


def test_running_a_table(live_floor, screens):
    floor = live_floor
    access.add_device(by=floor.admin, table=floor.table(), name="Tablet")
    pit = Desk(screens, "pit", "/players")
    pit.act("Add a player", {"Name": "Test Regular", "Card": "77"})
    pit.go("/tables/BJ1").begin("Seat a player", {"Find a known": "77"}, within="#seat-2")
    pit.sees("Test Regular", "dialog[open]")
    pit.finish()
    pit.act("Move", {"To seat": ["5"]})
    pit.act("Marker", {"Amount": "300", "Seat": ["5"], "Number of a printed form": "M1"})
    pit.act("Limits", {"Minimum": "25"})
    pit.sees("in for 300 · keeps the minimum of 5", "#seat-5")
    pit.act("Burn", {"The card": "9S"})
    pit.act("Cut card")
    assert (floor.table().shoe.dealt, floor.table().shoe.cut_card_out) == (2, True)
    pit.act("Change")
    pit.act("Suspend entry", {"Reason": "A rush"})
    pit.act("Rate", {"Average bet": "40", "Won": "-120"})
    pit.act("Resume entry")
    pit.act("Leave")
    pit.act("Revoke")
    pit.act("Take off")
    pit.act("Assign", {"Free and licensed": [str(floor.dealer.id)]})
    pit.act("Credit", chips={100_00: 5})
    pit.act("Void", {"Reason": "Torn"}, signer="cashier")
    pit.act("Roll over", chips=TRAY, signer="dealer")
    pit.go("/rotation").act("Relieve")
    pit.go(f"/players/{Player.objects.get().pk}").act("Bar", {"Standing": ["self_excluded"]})
    table, sitting = floor.table(), Sitting.objects.get()
    assert (table.period_count, table.shoe_count, table.dealer_id, table.suspended) == (2, 2, floor.dealer2.id, False)
    assert (sitting.estimated_bet, sitting.estimated_result, sitting.player.bar) == (40_00, -120_00, "self_excluded")
    assert sitting.ended_at
    assert Device.objects.get().revoked
    assert Slip.objects.values_list("kind", "status", "amount").get() == ("credit", "void", 500_00)


def test_putting_rounds_and_figures_right(live_floor, screens):
    floor = live_floor
    floor.deal(LOSE, [{"seat": 1, "main": "10", "riders": [{"kind": "tip", "amount": "5"}]}])
    floor.deal("9S 9H 8H stand TD")
    floor.deal("2S")
    pit = Desk(screens, "pit", "/tables/BJ1/rounds/1")
    pit.begin("Correct", {"really were": WIN, "paid or taken now": True, "Reason": "Misread"})
    click(pit.dialog.get_by_text("The bets were different"))
    pit.dialog.get_by_role("textbox", name="Seat 1").fill("20")
    pit.send()
    pit.sees("give 40.00 to seat 1. The expected tray falls by 40.00.", "dialog[open]")
    pit.sign("pit2")
    expect(pit.page.locator("#accounts tbody td.n")).to_have_text(["+25.00", "−15.00", "+40.00", "–"])
    pit.go("/tables/BJ1/rounds/2").act("Wrong payout", {"Seat 1": "10", "Reason": "Paid a loser"}, signer="pit2")
    expect(pit.page.locator("#accounts tbody td.n")).to_have_text(["−10.00", "+10.00", "–", "−20.00"])
    pit.act("Void", {"Reason": "Misdeal"}, signer="pit2")
    pit.go("/tables/BJ1/rounds/3").act("Close as paid", {"Seat 1": "-10", "Reason": "Swept"}, signer="pit2")
    assert list(floor.table().rounds.order_by("number").values_list("status", "played_win")) == [
        ("settled", -25_00),
        ("void", 0),
        ("closed", 10_00),
    ]

    buy_ins.buy_in("BJ1", by=floor.pit, amount=100_00)
    floor.fill("500")
    floor.close()
    floor.count()
    pit.go("/tables/BJ1/periods/1").act("Correct the opener", {"Reason": "Recounted"}, {100_00: 199}, "pit2")
    pit.act("Correct", {"right amount": "150", "Reason": "Mis-keyed"}, signer="pit2", within="#buy-ins")
    pit.act("Correct", {"Reason": "Short"}, {100_00: 4}, "pit2", within="#slips")
    Desk(screens, "cashier", "/cage/book").act("Recount", {"Cash": "150", "Reason": "Stuck note"}, signer="pit")
    period = floor.period()
    assert (period.opener, period.buy_ins, period.fills, period.counted) == (19_900_00, 150_00, 400_00, 150_00)


def test_a_refusal_is_shown_and_nothing_typed_is_lost(live_floor, screens):
    pit = Desk(screens, "pit", "/tables/BJ1")
    pit.begin("Roll over", chips={100_00: 200, 50: 1})
    pit.sees("20,000.50", "dialog[open] output")
    pit.send()
    pit.sign("dealer", "0000")
    pit.sees("The badge or PIN is wrong.", "dialog[open]")
    live_floor.deal(WIN)
    pit.sees("Round 1", "#latest")
    pit.sign("dealer", PIN)
    pit.sees("Period 2")
    assert live_floor.period().opener == 20_000_50


def test_an_act_whose_answer_was_lost_is_done_once(live_floor, screens):
    pit = Desk(screens, "pit", "/tables/BJ1")
    pit.page.route("**/buy-ins", lambda route: (route.fetch(), route.abort()), times=1)
    pit.begin("Buy-in", {"Amount": "100"})
    pit.send()
    pit.sees("No answer came", "dialog[open]")
    pit.finish()
    assert BuyIn.objects.get().amount == 100_00


def test_the_inbox_moves_around_an_answer_being_typed(live_floor, screens):
    floor = live_floor
    first, second = (oversight.call_pit_boss("BJ1", by=floor.dealer, reason=why) for why in ("Dispute", "Spill"))
    pit = Desk(screens, "pit", "/inbox")
    pit.page.locator(f"#alert-{second.id} input").press_sequentially("Mopped")
    oversight.answer_alert(first.id, by=floor.pit2)
    oversight.call_pit_boss("BJ1", by=floor.dealer, reason="Chips are low")
    pit.sees("Answered by Test pit2", "#answered")
    pit.sees("Chips are low")
    pit.page.keyboard.type(" up\n")
    pit.sees("Answered by Test pit, just now: Mopped up", "#answered")
    expect(pit.page).to_have_title("(1) Inbox · Pitbook")
    assert Alert.objects.get(pk=second.id).answered_by_id == floor.pit.id
