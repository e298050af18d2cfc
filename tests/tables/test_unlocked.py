"""An entry in mid-round takes no lock until its one write, and comes to what it would have under the lock."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.actions import buy_ins, dealers, remedies, seats
from tables.journal import tap_sql
from tables.models import Record, Sitting, Table

ENTRIES = "tables/BJ1/rounds/1/entries"


@pytest.fixture
def dealer(postgres, floor):
    floor.deal("TS")
    return floor.api("dealer")


@pytest.fixture
def meanwhile(monkeypatch):
    """Has something done between the next entry's read and its write."""
    write = tap_sql.enter_at

    def arrange(act):
        def overtaken(*arguments):
            monkeypatch.setattr(tap_sql, "enter_at", write)
            act()
            return write(*arguments)

        monkeypatch.setattr(tap_sql, "enter_at", overtaken)

    return arrange


@pytest.mark.parametrize(("entry", "play"), [("9D", "TS 9D"), ("undo", "")])
def test_it_is_a_read_and_a_write(floor, dealer, django_assert_num_queries, entry, play):
    with django_assert_num_queries(2):
        answer = dealer.post(ENTRIES, {"step": 1, "entry": entry, "tapped_at": "2026-03-10T20:00:00Z"})
    assert (answer.status_code, answer.json()["play"]) == (201, play)
    assert answer.json() == dealer.get("tables/BJ1/rounds/1").json()
    assert floor.differences() == []


def test_so_is_a_tap_with_what_it_implies(floor, dealer, django_assert_num_queries):
    Table.objects.update(fewer_taps="hits")
    floor.enter("9D 2H")
    with django_assert_num_queries(2):
        answer = dealer.post(ENTRIES, {"step": 3, "entry": "3C", "imply": "hits"})
    assert answer.json()["play"] == floor.table().round.play == "TS 9D 2H hit 3C"


def test_a_settlement_reads_and_writes_a_full_tables_ratings_together(postgres, floor):
    for seat in range(1, 8):
        seats.sit("BJ1", seat, by=floor.pit, description=f"Guest {seat}")
    cards = " ".join(f"{rank}{suit}" for rank in "TJ" for suit in "SHDC")
    bets = [{"seat": seat, "main": "25"} for seat in range(1, 8)]
    floor.deal(f"{cards} {cards.removesuffix('JC')} clear" + " stand" * 7, bets)
    with CaptureQueriesContext(connection) as queries:
        assert not floor.enter("9D").is_open
    assert len([query for query in queries if "tables_sitting" in str(query["sql"])]) == 2
    assert set(Sitting.objects.values_list("rounds", "result")) == {(1, 25_00)}
    assert floor.differences() == []


def test_a_key_that_another_act_has_used_is_refused(floor, dealer):
    assert dealer.post("tables/BJ1/buy-ins", {"amount": "100"}, key="used").status_code == 201
    assert dealer.post(ENTRIES, {"step": 1, "entry": "9D"}, key="used").json()["code"] == "key_reused"
    assert floor.table().round.play == "TS"


def test_one_that_a_buy_in_overtakes_comes_after_it(floor, dealer, meanwhile):
    meanwhile(lambda: buy_ins.buy_in("BJ1", by=floor.dealer, amount=100_00))
    assert dealer.post(ENTRIES, {"step": 1, "entry": "9D"}).status_code == 201
    kinds = Record.objects.filter(stream=floor.table().id).order_by("-seq").values_list("kind", flat=True)
    assert list(kinds[:3]) == ["entered", "bought_in", "entered"]
    assert floor.differences() == []


def test_one_that_another_overtakes_is_stale(floor, dealer, meanwhile):
    meanwhile(lambda: floor.enter("8D"))
    answer = dealer.post(ENTRIES, {"step": 1, "entry": "9D"})
    assert (answer.status_code, answer.json()["round"]["play"]) == (409, "TS 8D")
    assert floor.differences() == []


def test_one_that_its_own_repeat_overtakes_is_entered_once(floor, dealer, meanwhile):
    def send():
        return dealer.post(ENTRIES, {"step": 1, "entry": "9D"}, key="twice")

    meanwhile(send)
    answer = send()
    assert (answer.status_code, answer.json()["play"], floor.table().round.play) == (201, "TS 9D", "TS 9D")


def test_a_dealer_whose_round_is_voided_and_table_taken_meanwhile_enters_nothing(floor, dealer, meanwhile):
    def relieve():
        remedies.void_round("BJ1", 1, by=floor.approved, reason="Misdeal")
        dealers.assign_dealer("BJ1", by=floor.pit, dealer=floor.dealer2.id)

    meanwhile(relieve)
    assert dealer.post(ENTRIES, {"step": 1, "entry": "9D"}).status_code == 403
    assert floor.table().round.play == "TS"
    assert floor.differences() == []
