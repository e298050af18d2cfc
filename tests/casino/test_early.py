"""What is answered ahead of Django is what its route would answer, and to nobody whom the route would refuse."""

import json

import pytest
from django.db import OperationalError, connection, transaction
from django.test import Client

from tables.actions import access, dealers, rounds
from tables.actor import SYSTEM
from tables.api import entries
from tables.models import Record, Round, Table, Token
from tests.as_served import AsServed
from tests.floor import WIN

TABLE = "/api/v1/tables/BJ1"
ENTRIES = f"{TABLE}/rounds/1/entries"
TAP = {"step": 1, "entry": "9D"}


@pytest.fixture
def token(postgres, floor):
    floor.deal("TS")
    return floor.token("dealer")


def tap(client, token, body=TAP, path=ENTRIES, **headers):
    raw = body if isinstance(body, bytes) else json.dumps(body)
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": "a key", **headers}
    return client.post(path, raw, content_type="application/json", headers=headers)


def outcome(client, *request, **headers):
    """The answer, and all that is stored afterwards, which is then taken back."""
    with transaction.atomic():
        answer = tap(client, *request, **headers)
        stored = [list(model.objects.order_by("pk").values()) for model in (Record, Round, Table)]
        transaction.set_rollback(True)
    return answer, (answer.status_code, answer.get("Content-Type"), answer.content, stored)


def comes_early(*request, **headers):
    """Either way, it comes to the same."""
    answer, as_served = outcome(AsServed(), *request, **headers)
    assert as_served == outcome(Client(), *request, **headers)[1], request
    return answer.came_early


def test_a_plain_entry_comes_to_the_same_answer_and_the_same_bytes(token):
    for more in [
        {},
        {"entry": "9d"},
        {"entry": "undo"},
        {"entry": "burn"},
        {"imply": ""},
        {"tapped_at": "2026-03-10T20:00:00Z"},
        {"tapped_at": "2026-03-10T20:00:00.120Z"},
        {"tapped_at": "9999-12-31T23:59:59.999999Z"},
    ]:
        assert comes_early(token, TAP | more), more


def tap_both_ways(floor, taps, code="BJ1", imply=""):
    """Each tap comes early, and to the same as by its route. It is then entered for good."""
    token = access.issue_token(by=SYSTEM, staff=floor.table(code).dealer.staff)[1]
    for entry in taps.split():
        step = floor.table(code).round.step
        assert comes_early(token, {"step": step, "entry": entry, "imply": imply}, ENTRIES.replace("BJ1", code)), entry
        rounds.enter(code, 1, by=floor.dealer_at(code), step=step, entries=[entry], imply=imply)
    return floor.table(code).round


def test_so_do_implied_entries_and_their_undoing(postgres, floor):
    Table.objects.update(fewer_taps="stands")
    floor.deal(bets=[{"seat": seat, "main": "10"} for seat in (1, 2, 3)])
    assert tap_both_ways(floor, "TS TD 5C 9D TH 8D 6C 2C", imply="stands").play.endswith("6C stand stand hit 2C")
    assert tap_both_ways(floor, "undo undo", imply="stands").given_back


def test_so_does_an_entry_while_a_relief_waits_and_the_shift_changes(floor, token, time):
    dealers.assign_dealer("BJ1", by=floor.pit, dealer=floor.dealer2.id)
    for entry in "9D", "TH", "stand":
        time.passes(hours=7)
        tap_both_ways(floor, entry)
    assert floor.table().relief_id == floor.dealer2.id


def test_so_does_pontoon(postgres, floor):
    floor.add_table("PT1", {"game": "pontoon"})
    floor.open("PT1", floor.dealer2)
    floor.deal(code="PT1")
    tap_both_ways(floor, "2S 3H clear twist 2D buy 4C undo 5C", "PT1")


def test_any_other_body_is_left_to_the_route(token):
    for more in [
        {"entry": " 9D"},
        {"entry": "9D\n"},
        {"entry": "9♦"},
        {"entry": ""},
        {"entry": "9" * 500},
        {"entry": "stand"},
        {"entry": "extra:9D"},
        {"entries": ["9D"]},
        {"step": "1"},
        {"step": True},
        {"step": 1.0},
        {"step": 0},
        {"step": 10**30},
        {"imply": "hits"},
        {"imply": None},
        {"tapped_at": ""},
        {"tapped_at": None},
        {"tapped_at": "2026-03-10T21:00:00+01:00"},
        {"tapped_at": "2026-03-10T20:00:00.1234567Z"},
        {"tapped_at": "2026-02-30T20:00:00Z"},
        {"approval": {"preview": True}},
        {"misspelt": 1},
    ]:
        assert not comes_early(token, TAP | more), more
    for raw in b"", b"[]", b"{", b"\xff", json.dumps(TAP).encode() + b" " * 1000:
        assert not comes_early(token, raw), raw


def test_so_is_any_other_place_or_key(token):
    for path in ENTRIES.replace("1/e", "2/e"), ENTRIES.replace("BJ1", "BJ9"), ENTRIES.lower(), f"{ENTRIES}?a=b":
        assert not comes_early(token, TAP, path), path
    for key in "", "k" * 256:
        assert not comes_early(token, **{"Idempotency-Key": key})


def test_so_is_anyone_but_the_tables_dealer(floor, token):
    code = access.add_device(by=floor.admin, table=floor.table(), name="Tablet")[1]
    device = access.pair_device(by=SYSTEM, pairing_code=code)[1]
    for other in floor.token("pit"), floor.token("dealer2"), device, "unknown", "":
        assert not comes_early(other)


def test_so_is_the_dealer_whose_token_is_revoked(floor, token):
    access.revoke_token(Token.objects.latest("id").pk, by=floor.admin)
    assert tap(AsServed(), token).status_code == 401


def test_so_is_an_entry_that_ends_a_round_or_opens_it_again(floor, token):
    *middle, last = WIN.split()[1:]
    floor.enter(" ".join(middle))
    assert not comes_early(token, {"step": 4, "entry": last})
    floor.enter(last)
    assert not comes_early(token, {"step": 5, "entry": "undo"})


def test_an_entry_that_came_early_is_known_when_it_comes_again(floor, token):
    first, again = (tap(AsServed(), token) for _ in range(2))
    assert (first.came_early, again.came_early) == (True, False)
    assert (again.status_code, again.content) == (201, first.content)


def test_a_fault_after_the_write_is_logged_and_the_route_answers(floor, token, monkeypatch, caplog):
    monkeypatch.setattr(entries, "round_view", lambda _: 1 / 0)
    answer = tap(AsServed(), token)
    assert (answer.status_code, answer.json()["play"], floor.table().round.step) == (201, "TS 9D", 2)
    assert "ZeroDivisionError" in caplog.text


def test_an_entry_in_an_outage_asks_the_database_once(token):
    asked = []

    def fail(*statement):
        asked.append(statement)
        raise OperationalError

    with connection.execute_wrapper(fail):
        answer = tap(AsServed(), token)
    assert (answer.status_code, answer["Retry-After"], answer.json()["code"]) == (503, "1", "unavailable")
    assert len(asked) == 1


def test_the_host_and_https_are_required_as_ever(floor, token, settings):
    assert tap(AsServed(), token, Host="elsewhere.example").status_code == 400
    settings.SECURE_SSL_REDIRECT = True
    assert tap(AsServed(), token).status_code == 301
    assert floor.table().round.play == "TS"
    assert tap(AsServed(), token, **{"X-Forwarded-Proto": "https"}).came_early


@pytest.mark.parametrize(
    ("user", "status"), [("dealer", 200), ("pit", 200), ("admin", 200), ("dealer2", 403), ("cashier", 403)]
)
def test_a_changed_table_is_sent_to_those_who_may_read_it(floor, user, status):
    floor.deal("TS")
    headers = {"Authorization": f"Bearer {floor.token(user)}", "If-None-Match": '"old"'}
    early, route = (client.get(TABLE, headers=headers) for client in (AsServed(), Client()))
    assert (early.status_code, early.came_early, early.content) == (status, status == 200, route.content)
    for name in "ETag", "Cache-Control", "Content-Type", "Content-Length", "X-Content-Type-Options":
        assert early.get(name) == route.get(name)


def test_the_planner_is_told_that_an_index_is_cheap(postgres, db):
    with connection.cursor() as cursor:
        cursor.execute("SHOW random_page_cost")
        assert cursor.fetchone() == ("1.1",)
