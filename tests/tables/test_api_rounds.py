import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.models import Record
from tests.floor import WIN

BETS = [{"seat": 1, "main": "25", "side": {"21+3": "5"}}, {"seat": 4, "main": "10"}]
ENTRIES = "tables/BJ1/rounds/1/entries"


@pytest.fixture
def dealer(floor):
    api = floor.api("dealer")
    assert api.post("tables/BJ1/rounds", {"bets": BETS}).status_code == 201
    return api


def tap(api, play, step=0):
    for at, entry in enumerate(play.split(), step):
        response = api.post(ENTRIES, {"step": at, "entry": entry})
    return response


def test_a_round_from_bets_to_payouts(floor, dealer):
    deciding = tap(dealer, "5H TD 6H 6C 9S double 9C").json()
    assert deciding["next"] == {"expect": "decision", "seat": 4, "legal": ["double", "hit", "stand"]}
    assert [(line["bet"], line["amount"]) for line in deciding["lines"]] == [("21+3", "-5.00")]

    settled = tap(dealer, "stand KS 8D", 7)
    assert settled.status_code == 201
    round = settled.json()
    assert (round["status"], round["number"], round["step"]) == ("settled", 1, 10)
    assert (round["net"], round["play"]) == ({"1": "45.00", "4": "10.00"}, "5H TD 6H 6C 9S double 9C stand KS 8D")
    assert dealer.get("tables/BJ1/rounds/1").json() == round
    table = dealer.get("tables/BJ1").json()
    assert (table["round"], table["shoe"]["cards_dealt"]) == (round, 9)
    assert floor.differences() == []


def test_a_refused_entry_is_recorded_and_changes_nothing(dealer):
    before = tap(dealer, "5H").json()
    refused = dealer.post(ENTRIES, {"step": 1, "entry": "stand"})
    assert (refused.status_code, refused["Content-Type"]) == (422, "application/problem+json")
    assert refused.json()["code"] == "card_expected"
    assert dealer.get("tables/BJ1/rounds/1").json() == before
    assert Record.objects.filter(kind="refused", round=1).count() == 1


def test_a_list_of_entries_is_taken_whole_or_not_at_all(dealer):
    refused = dealer.post(ENTRIES, {"step": 0, "entries": ["5H", "TD", "hit"]})
    assert (refused.status_code, refused.json()["at"]) == (422, 3)
    assert dealer.post(ENTRIES, {"step": 0, "entries": ["5H", "TD", "undo", "9D"]}).json()["play"] == "5H 9D"


def test_a_stale_step_gets_the_round_as_it_stands_and_keeps_its_key(dealer):
    standing = tap(dealer, "5H").json()
    stale = dealer.post(ENTRIES, {"step": 0, "entry": "TD"}, key="k")
    assert (stale.status_code, stale.json()["code"], stale.json()["round"]) == (409, "stale_step", standing)
    assert dealer.post(ENTRIES, {"step": 1, "entry": "TD"}, key="k").status_code == 201


def test_a_buy_in_by_the_pit_boss_does_not_make_a_tap_stale(floor, dealer):
    assert floor.api("pit").post("tables/BJ1/buy-ins", {"amount": "100"}).status_code == 201
    assert tap(dealer, "5H").status_code == 201


def test_every_write_of_a_round_answers_again_as_it_first_did(floor):
    api, approval = floor.api("dealer"), {"badge": "pit", "pin": "2468"}
    entries = ["TS", "hit", "9D", "TH", "stand", "9C", "undo", "TC", "2S"]
    steps = [0, 1, 1, 2, 3, 4, 5, 6, 7]
    correction = {"reason": "Mis-key", "difference": "paid_now", "play": "TS 9D 8H stand TC", "approval": approval}
    writes = [
        ("tables/BJ1/rounds", {"bets": [{"seat": 1, "main": "10"}]}),
        *((ENTRIES, {"step": step, "entry": entry}) for step, entry in zip(steps, entries, strict=True)),
        ("tables/BJ1/rounds/1/correct", correction),
        ("tables/BJ1/shoes", {}),
        ("tables/BJ1/shoes", {"reason": "A bent card"}),
        ("tables/BJ1/buy-ins", {"amount": 100}),
        ("tables/BJ1/rounds/1/void", {"reason": "Misdeal", "approval": {"ask": True}}),
        ("tables/BJ1/leave", {}),
    ]

    def send():
        answers = [api.post(path, body, key=f"key {n}") for n, (path, body) in enumerate(writes)]
        return [(answer.status_code, answer.content) for answer in answers]

    first = send()
    records = Record.objects.count()
    assert [status for status, _ in first] == [201, 201, 422, *[201] * 6, 422, 201, 422, 201, 201, 202, 201]
    assert send() == first
    assert Record.objects.count() == records


def test_a_key_with_another_request_is_refused(floor, dealer):
    dealer.post(ENTRIES, {"step": 0, "entry": "5H"}, key="k")
    others = [
        dealer.post(ENTRIES, {"step": 1, "entry": "6H"}, key="k"),
        dealer.post("tables/BJ1/buy-ins", {"amount": "5"}, key="k"),
        floor.api("admin").post("pits", {"name": "Upstairs"}, key="k"),
    ]
    assert [(other.status_code, other.json()["code"]) for other in others] == [(422, "key_reused")] * 3
    assert dealer.post(ENTRIES, '{"entry": "5H",  "step": 0}', key='"k"').json()["play"] == "5H"


def test_a_new_shoe_is_ready_to_deal(floor):
    shoe = floor.api("dealer").post("tables/BJ1/shoes", {"reason": "Spilt drink", "cut_card": 200, "burn": 3})
    assert shoe.status_code == 201
    assert shoe.json() == floor.api("pit").get("tables/BJ1").json()["shoe"]
    assert (shoe.json()["cards"], shoe.json()["cut_card"], shoe.json()["cards_dealt"]) == (312, 200, 3)


@pytest.mark.parametrize("history", [0, 5])
def test_a_tap_in_mid_round_makes_few_statements(floor, history):
    for _ in range(history):
        floor.deal(WIN)
    api, number = floor.api("dealer"), floor.deal("2S").number
    most = 3 if connection.vendor == "postgresql" else 6
    with CaptureQueriesContext(connection) as queries:
        assert api.post(f"tables/BJ1/rounds/{number}/entries", {"step": 1, "entry": "3S"}).status_code == 201
    assert len([query for query in queries if "SAVEPOINT" not in query["sql"]]) <= most
