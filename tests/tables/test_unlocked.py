"""An entry in mid-round takes no lock until its one write, and comes to what it would have under the lock."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.actions import access, buy_ins, dealers, house, people, remedies, seats
from tables.actor import SYSTEM, Actor, Role
from tables.journal import entry_sql
from tables.journal.encoding import decode
from tables.models import Casino, Device, Record, Sitting, Staff, Table, Token
from tests.floor import BLACKJACK, PIN, Api

ENTRIES = "tables/BJ1/rounds/1/entries"


@pytest.fixture
def dealer(postgres, floor):
    floor.deal("TS")
    return floor.api("dealer")


@pytest.fixture
def meanwhile(monkeypatch):
    """Has something done between the next entry's read and its write."""
    write = entry_sql.enter_at

    def arrange(act):
        def overtaken(*arguments):
            monkeypatch.setattr(entry_sql, "enter_at", write)
            act()
            return write(*arguments)

        monkeypatch.setattr(entry_sql, "enter_at", overtaken)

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


def test_the_next_entry_is_only_a_write(floor, dealer, django_assert_num_queries):
    dealer.post(ENTRIES, {"step": 1, "entry": "9D"})
    for step, entry in enumerate(["2H", "undo", "3H", "hit", "4C"], 2):
        with django_assert_num_queries(1):
            answer = dealer.post(ENTRIES, {"step": step, "entry": entry})
        assert answer.json() == dealer.get("tables/BJ1/rounds/1").json()
    assert floor.table().round.play == "TS 9D 3H hit 4C"
    assert floor.differences() == []


@pytest.fixture
def tablet(postgres, floor):
    """Its dealer has just made an entry, which left the rows for the next, at step 2."""
    floor.deal("TS")
    code = access.add_device(by=floor.admin, table=floor.table(), name="Tablet")[1]
    device = access.pair_device(by=SYSTEM, pairing_code=code)[0]
    at_it = Actor(None, device.kind, device.pk, device.table_id)
    signed_in = Api(access.sign_in_at_tablet(by=at_it, badge="dealer", pin=PIN)[1])
    assert signed_in.post(ENTRIES, {"step": 1, "entry": "9D"}).status_code == 201
    return signed_in


@pytest.mark.parametrize(
    ("change", "status"),
    [
        (lambda floor, token, _: access.revoke_token(token.pk, by=floor.admin), 401),
        (lambda floor, token, _: access.revoke_device(token.device_id, by=floor.admin), 401),
        (lambda _, token, time: time.passes(seconds=(token.expires - time()).total_seconds()), 401),
        (lambda floor, token, _: people.save_staff(token.staff_id, by=floor.admin, is_active=False), 401),
        # Each of these alone: the actions would end the token too.
        (lambda _, token, __: Staff.objects.filter(pk=token.staff_id).update(role=Role.CASHIER), 403),
        (lambda floor, token, _: Device.objects.update(table=floor.add_table("BJ2", BLACKJACK)), 403),
    ],
    ids=["token revoked", "device revoked", "token expired", "dealer gone", "another role", "another table"],
)
def test_the_rows_that_were_left_let_in_nobody_who_has_lost_the_right(floor, tablet, time, change, status):
    change(floor, Token.objects.latest("id"), time)
    assert tablet.post(ENTRIES, {"step": 2, "entry": "2H"}).status_code == status
    assert floor.table().round.play == "TS 9D"


def test_nor_anyone_with_another_token(floor, tablet):
    for token, status in ("unknown", 401), (floor.token("dealer2"), 403):
        assert Api(token).post(ENTRIES, {"step": 2, "entry": "2H"}).status_code == status
    assert floor.table().round.play == "TS 9D"


def test_an_entry_comes_after_whatever_has_moved_the_table_since_they_were_left(floor, tablet):
    buy_ins.buy_in("BJ1", by=floor.dealer, amount=100_00)
    assert tablet.post(ENTRIES, {"step": 2, "entry": "2H"}).json()["play"] == "TS 9D 2H"
    assert floor.differences() == []


def test_and_is_stamped_by_the_shifts_as_they_now_are(floor, tablet):
    def last_shift():
        return decode(bytes(Record.objects.filter(stream=floor.table().id).latest("seq").body)).shift

    assert last_shift() > 1
    house.change_settings(by=floor.admin, shifts=Casino.objects.get().shifts[:1])
    assert tablet.post(ENTRIES, {"step": 2, "entry": "2H"}).status_code == 201
    assert last_shift() == 1


@pytest.mark.parametrize(
    ("between", "is_news"),
    [
        (lambda floor, player: None, False),
        (lambda floor, player: floor.token("cashier"), False),
        (lambda floor, player: people.save_player(by=floor.pit, name="Test Newcomer"), False),
        (lambda floor, player: people.save_player(player, by=floor.pit, bar="barred"), True),
        (lambda floor, player: seats.sit("BJ1", 3, by=floor.pit, description="Red hat"), True),
        (lambda floor, player: house.change_settings(by=floor.admin, undo_seconds=20), True),
    ],
    ids=["nothing", "a sign-in", "a new player", "a seated one barred", "an act at the table", "a setting"],
)
def test_an_entry_says_how_the_tables_tag_now_begins(floor, dealer, between, is_news):
    player = people.save_player(by=floor.pit, name="Test Player").pk
    seats.sit("BJ1", 2, by=floor.pit, player=player)
    held = dealer.get("tables/BJ1")["ETag"]
    between(floor, player)
    start = dealer.post(ENTRIES, {"step": 1, "entry": "9D"})["Pitbook-Tag-Start"]
    assert dealer.get("tables/BJ1")["ETag"].startswith(f'"{start}')
    assert held.startswith(f'"{start}') != is_news
    assert not floor.api("pit").get("tables/BJ1")["ETag"].startswith(f'"{start}')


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
