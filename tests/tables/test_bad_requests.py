import pytest

from tables.models import Record
from tests.floor import Api

ENTRIES, ROUNDS = "tables/BJ1/rounds/1/entries", "tables/BJ1/rounds"


def bet(main):
    return f'{{"bets": [{{"seat": 1, "main": {main}}}]}}'


CASES = [
    (ENTRIES, "{", 400, "not JSON"),
    (ENTRIES, b'{"step": 0, "entry": "\xff"}', 400, "UTF-8"),
    (ENTRIES, '{"step": 0, "entry": "\\ud800"}', 400, "not JSON"),
    (ENTRIES, '{"step": 0, "entry": "A\\u0000"}', 400, "entry: Null"),
    (ENTRIES, "[]", 400, "JSON object"),
    (ENTRIES, "null", 400, "JSON object"),
    (ENTRIES, '{"a":' + "[" * 20_000 + "]" * 20_000 + "}", 400, "nested"),
    (ENTRIES, '{"entry": "' + "x" * 70_000 + '"}', 413, "64 KiB"),
    (ENTRIES, {"entry": "AS"}, 400, "step: This field is required"),
    (ENTRIES, {"step": 0}, 400, "Give an entry"),
    (ENTRIES, {"step": True, "entry": "AS"}, 400, "step"),
    (ENTRIES, {"step": 10**30, "entry": "AS"}, 400, "step"),
    (ENTRIES, '{"step": 1e999999999, "entry": "AS"}', 400, "step"),
    (ENTRIES, {"step": 0, "entry": ["AS"]}, 400, "entry"),
    (ENTRIES, {"step": 0, "entry": "AS", "entyr": 1}, 400, "entyr: No such field"),
    (ENTRIES, {"step": 0, "entry": "AS", "tapped_at": "0001-01-01T00:00:00+05:00"}, 400, "tapped_at"),
    (ENTRIES, {"step": 0, "entry": "AS", "approval": {"badge": "pit"}}, 400, "a badge and a PIN"),
    (ENTRIES, {"step": 0, "entry": "1X"}, 422, "1X"),
    (ENTRIES, {"step": 0, "entry": "AS KH"}, 422, "AS KH"),
    ("tables/BJ1/rounds/2/entries", {"step": 0, "entry": "AS"}, 404, "no round 2"),
    ("tables/BJ1/rounds/9999999999999999/entries", {"step": 0, "entry": "AS"}, 404, "no round"),
    ("tables/BJ9/rounds", {"bets": []}, 404, "no table BJ9"),
    ("tables/B%00/rounds", {}, 404, "no such route"),
    ("tables/BJ1/buy-ins", {"amount": "-5"}, 400, "-5.00"),
    ("tables/BJ1/buy-ins", {"amount": "1.001"}, 400, "two decimal places"),
    ("tables/BJ1/buy-ins", '{"amount": NaN}', 400, "not JSON"),
    ("tables/BJ1/buy-ins", '{"amount": 1e99999999999999999999}', 400, "too large"),
    ("tables/BJ1/close", {"chips": {"25": 1, "25.00": 2}}, 400, "twice"),
    ("tables/BJ1/rounds/1/void", {"reason": " "}, 400, "reason"),
    ("approvals/9999999999999999/decline", {}, 404, "no item"),
    ("tokens/9999999999999999/revoke", {}, 404, "no token"),
]


def test_bad_input_names_its_cause_and_changes_nothing(floor, subtests):
    api, acts = floor.api("dealer"), Record.objects.exclude(kind="refused")
    floor.deal()
    before = acts.count()
    for path, body, status, cause in CASES:
        with subtests.test(cause):
            answer = api.post(path, body)
            assert (answer.status_code, answer["Content-Type"]) == (status, "application/problem+json")
            assert cause in answer.json()["detail"]
            assert answer.json()["code"]
    assert acts.count() == before


@pytest.mark.parametrize("main", ['"0"', '"10.07"', "true", '"ten"', "1e30", "null"])
def test_a_bet_that_cannot_be_read_uses_up_no_key(floor, main):
    api = floor.api("dealer")
    assert api.post(ROUNDS, bet(main), key="k").status_code == 400
    assert api.post(ROUNDS, "\ufeff" + bet("12.5"), key="k").json()["bets"] == [{"seat": 1, "main": "12.50"}]


@pytest.mark.parametrize("key", ["", "k" * 256])
def test_a_write_needs_a_key(floor, key):
    answer = floor.api("dealer").post(ROUNDS, bet(10), key=key)
    assert (answer.status_code, "Idempotency-Key" in answer.json()["detail"]) == (400, True)


@pytest.mark.parametrize("token", [None, "wrong", "pbd_wrong", "é"])
def test_an_unknown_caller(floor, token):
    assert Api(token).post(ROUNDS, bet(10)).json()["status"] == 401


def test_a_method_that_the_route_lacks(floor):
    answer = floor.api("dealer").client.delete("/api/v1/tables/BJ1/rounds/1")
    assert (answer.status_code, answer.json()["code"]) == (405, "method_not_allowed")


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("settings", {"time_zone": "Mars/Olympus"}, "tz database"),
        ("settings", {"shifts": ["06:00", "22:00", "14:00"]}, "in order"),
        ("settings", {"shifts": []}, "shifts"),
        ("settings", {"chips": ["5", "5"]}, "each once"),
        ("pits", {"name": "Main"}, "already exists"),
        ("rule-sets", {"name": "New", "rules": {"game": "blackjack", "decks": 9}}, "decks"),
        ("tables", {"code": "bj1", "game": "Craps", "pit": 2}, "already exists"),
        ("tables", {"code": "CR1", "game": "Craps"}, "pit"),
        ("tables/BJ1/settings", {"seat_count": 10}, "seat_count"),
        ("tables/BJ1/settings", {"rule_set": 10**15}, "rule_set"),
        ("staff", {"username": "pit", "name": "Twin", "role": "auditor", "badge": "9"}, "already exists"),
        ("staff", {"username": "new", "name": "New", "role": "auditor", "badge": "9", "pin": "12"}, "4 to 12"),
        ("staff", {"username": "new", "name": "New", "role": "auditor", "badge": "9", "password": "x"}, "too short"),
        ("players", {}, "name"),
    ],
)
def test_bad_set_up(floor, path, body, cause):
    answer = floor.api("admin").post(path, body)
    assert answer.status_code == 400
    assert cause in answer.json()["detail"]
