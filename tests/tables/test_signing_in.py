import json

import pytest
from django.test import Client

from tables.actions import people
from tables.models import Record, Token
from tests.floor import BLACKJACK, PASSWORD, PIN, Api


@pytest.fixture
def code(floor):
    return floor.api("admin").post("devices", {"table": floor.table().id, "name": "Left"}).json()["secret"]


@pytest.fixture
def tablet(code):
    return Api(Api().post("pairings", {"pairing_code": code.lower()}).json()["secret"])


def sign_in(tablet, badge="dealer", pin=PIN):
    return tablet.post("sign-ins", {"badge": badge, "pin": pin})


def failures():
    return [json.loads(r.body)["facts"] for r in Record.objects.filter(kind="sign_in_failed").order_by("seq")]


def test_a_pairing_code_works_once(code, tablet):
    assert tablet.get("me").json()["table"] == "BJ1"
    assert Api().post("pairings", {"pairing_code": code}).json()["code"] == "wrong_code"


def test_a_pairing_code_expires(code, time):
    time.passes(minutes=15)
    assert Api().post("pairings", {"pairing_code": code}).status_code == 403


def test_a_secret_is_shown_once(code):
    first, again = (Api().post("pairings", {"pairing_code": code}, key="k").json() for _ in range(2))
    assert first["secret"]
    assert again == first | {"secret": None}


def test_what_is_done_at_a_tablet_names_the_person_and_the_device(floor, tablet):
    dealer = Api(sign_in(tablet).json()["secret"])
    assert dealer.post("tables/BJ1/buy-ins", {"amount": "20"}).status_code == 201
    body = json.loads(Record.objects.get(kind="bought_in").body)
    assert (body["by"], body["device"]) == (floor.dealer.id, floor.table().devices.get().pk)


def test_a_tablet_works_at_its_own_table_alone(floor, tablet):
    floor.add_table("BJ2", BLACKJACK)
    pit = Api(sign_in(tablet, "pit").json()["secret"])
    answers = tablet.get("tables/BJ2"), pit.get("tables/BJ2"), pit.post("tables/BJ2/limits", {"min_bet": "10"})
    assert [answer.json()["code"] for answer in answers] == ["other_table"] * 3


def test_revoking_a_tablet_shuts_out_those_signed_in_at_it(floor, tablet):
    dealer = Api(sign_in(tablet).json()["secret"])
    assert floor.api("pit").post(f"devices/{floor.table().devices.get().pk}/revoke").status_code == 201
    assert (tablet.get("me").status_code, dealer.get("me").status_code) == (401, 401)


def test_a_sign_in_lasts_twelve_hours(tablet, time):
    dealer = Api(sign_in(tablet).json()["secret"])
    time.passes(hours=11, minutes=59)
    assert dealer.get("me").status_code == 200
    time.passes(minutes=1)
    assert dealer.get("me").status_code == 401


def test_a_token_is_stored_hashed_and_is_revoked_by_its_holder_or_an_administrator(floor):
    secret = floor.token("pit")
    token = Token.objects.get()
    assert secret not in str(vars(token))
    assert floor.api("auditor").post(f"tokens/{token.pk}/revoke").status_code == 403
    assert Api(secret).get("me").status_code == 200
    assert floor.api("admin").post(f"tokens/{token.pk}/revoke").status_code == 201
    unknown = Api(secret).get("me")
    assert (unknown.status_code, unknown["WWW-Authenticate"]) == (401, "Bearer")


def test_someone_made_inactive_is_shut_out(floor):
    api = floor.api("auditor")
    people.save_staff(floor.auditor.id, by=floor.admin, is_active=False)
    assert api.get("me").status_code == 401


def test_wrong_pins_lock_one_person_out_for_a_while_and_are_recorded(floor, tablet, time):
    codes = [sign_in(tablet, pin="0000").json()["code"] for _ in range(5)]
    assert codes == ["wrong_pin"] * 4 + ["locked_out"]
    assert sign_in(tablet).json()["code"] == "locked_out"
    assert sign_in(tablet, "dealer2").status_code == 201
    assert [(failure["staff"], "locked_out" in failure) for failure in failures()[3:5]] == [
        (floor.dealer.id, False),
        (floor.dealer.id, True),
    ]
    time.passes(minutes=15)
    assert sign_in(tablet).status_code == 201


def test_a_right_pin_starts_the_count_again(tablet):
    for pin in ["0000"] * 4 + [PIN] + ["0000"] * 4:
        sign_in(tablet, pin=pin)
    assert sign_in(tablet).status_code == 201


def test_an_unknown_badge_is_answered_like_a_wrong_pin_and_is_not_kept(tablet):
    assert sign_in(tablet, "nobody").json() == sign_in(tablet, pin="0000").json()
    assert failures()[0] == {"using": "pin"}


def test_wrong_passwords_lock_out_too(floor, time):
    def attempt(password):
        return Client().post("/sign-in", {"username": "pit", "password": password})

    for _ in range(5):
        attempt("wrong")
    assert "Too many wrong tries" in attempt(PASSWORD).text
    assert len(failures()) == 6
    time.passes(minutes=15)
    assert attempt(PASSWORD).status_code == 302


def test_a_page_session_needs_its_csrf_token_to_write(floor):
    client = Client(enforce_csrf_checks=True)
    client.login(username="pit", password=PASSWORD)
    assert client.get("/api/v1/me").status_code == 200
    answer = client.post("/api/v1/tables/BJ1/limits", {}, "application/json", headers={"Idempotency-Key": "k"})
    assert (answer.status_code, "CSRF" in answer.json()["detail"]) == (403, True)


@pytest.mark.parametrize("badge", ["admin", "auditor", "cashier"])
def test_a_tablet_is_for_dealers_and_pit_bosses(tablet, badge):
    assert sign_in(tablet, badge).json()["code"] == "wrong_role"
    assert not Token.objects.exclude(device=None).exists()


def test_a_pin_at_a_tablet_opens_nothing_beyond_its_table(floor, tablet):
    pit = Api(sign_in(tablet, "pit").json()["secret"])
    for path in "me", "players", "inbox", "tables/BJ1":
        assert pit.get(path).status_code == 200
    beyond = [pit.get(path) for path in ("reports/hold", "ratings", "slips", "rotation")]
    assert {answer.json()["code"] for answer in (*beyond, pit.post("players", {"name": "Demo"}))} == {"other_table"}
