"""A request for approval, from both ends: granted with a note, withdrawn, and lapsed."""

from datetime import timedelta

from playwright.sync_api import expect

from tables.actions import people
from tables.models import Approval, Record, Round
from tests.casino.dashboard.driver import Desk
from tests.drills.every_act import COUNT
from tests.floor import WIN


def ask(api, path="rounds/1/void", **body):
    request = {**(body or {"reason": "Misdeal"}), "approval": {"ask": True}}
    return api.post(f"tables/BJ1/{path}", request).json()["approval"]


def test_a_withdrawal_is_not_a_decline(floor, visit):
    floor.deal(WIN)
    dealer = floor.api("dealer")
    id = ask(dealer)
    dealer.post(f"approvals/{id}/decline")
    (seen,) = dealer.get("tables/BJ1").json()["approvals"]
    assert (seen["status"], seen["outcome"]) == ("declined", "withdrawn")
    assert "Withdrawn by Test dealer" in visit("pit", "/inbox").text
    asked = Record.objects.get(kind="approval_asked")
    assert f"The request in record {asked.seq} was withdrawn." in visit("auditor", "/trail").text
    assert floor.api("pit").post(f"approvals/{id}/grant").json()["detail"] == "That request was withdrawn already."


def test_what_has_lapsed_is_not_offered_or_counted(floor, time, visit):
    floor.deal(WIN)
    ask(floor.api("dealer"))
    ask(floor.api("dealer"), "roll-over", chips=COUNT)
    ask(floor.api("pit2"))

    def grantable():
        page = visit("pit", "/inbox")
        assert page.text.count(">Grant<") == page.context["menu"].waiting
        assert ("Approval" in visit("pit", "/floor").text) == bool(page.context["menu"].waiting)
        return page.context["menu"].waiting

    assert grantable() == 3
    floor.deal(WIN)
    assert grantable() == 2
    people.save_staff(floor.pit2.id, by=floor.admin, is_active=False)
    time.passes(minutes=30)
    assert grantable() == 1
    time.passes(seconds=1)
    assert grantable() == 0


def test_the_answer_keeps_its_note_and_reaches_the_askers_page(live_floor, screens):
    live_floor.deal(WIN)
    live_floor.deal(WIN)
    asker = Desk(screens, "pit2", "/tables/BJ1/rounds/1")
    asker.act("Void", {"Reason": "Misdeal"}, signer="ask")
    pit = Desk(screens, "pit", "/inbox")
    pit.main.get_by_label("A note").press_sequentially("Seen on tape\n")
    pit.press("Grant")
    pit.sees("Granted by Test pit, just now: Seen on tape", "#answered")
    assert Round.objects.get(number=1).status == "void"
    asker.sees("Granted by Test pit: Seen on tape", "#answers")
    asker.sees("Voided: Misdeal")
    asker.page.close()

    id = ask(live_floor.api("dealer"), "rounds/2/void")
    pit.main.get_by_label("A note").fill("Half typed")
    Approval.objects.filter(pk=id).update(asked_at=Approval.objects.get(pk=id).asked_at - timedelta(hours=1))
    pit.sees("It is too late to grant this")
    expect(pit.main.get_by_role("button", name="Grant")).to_have_count(0)
    pit.press("Clear it")
    pit.sees("It had lapsed.", "#answered")
