"""Tokens that belong to another system, and what no role lets a system do."""

from datetime import date

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from casino import cli
from casino.commands import CommandError
from casino.dashboard.selectors.first_steps import first_steps
from tables.actions import people, slips
from tables.actions.service_tokens import issue_service_token
from tables.actor import SYSTEM
from tables.digests import digest
from tables.models import Lockout, Player, Record, Staff, Token
from tests.floor import LOSE, PASSWORD, PIN, Api, chips, refused

BY_PIN = {"badge": "pit", "pin": PIN}


def system(floor, role, name="Loyalty", **more):
    return Api(issue_service_token(by=floor.admin, system=name, role=role, **more)[1])


def code(response):
    return response.status_code, response.json().get("code")


def report(floor, name, **filters):
    return floor.api("auditor").get(f"reports/{name}", **filters).json()["rows"]


def test_a_token_is_made_listed_replaced_and_revoked_over_the_api(floor):
    admin = floor.api("admin")
    first = admin.post("service-tokens", {"system": "Café Loyalty", "role": "observer"}).json()
    second = admin.post("service-tokens", {"system": " café  loyalty", "role": "observer", "expires": None}).json()
    old, new = Api(first["secret"]), Api(second["secret"])
    assert old.get("me").json() == new.get("me").json()
    assert old.get("me").json()["name"] == "Café Loyalty (system)"

    admin.post(f"tokens/{first['facts']['token']}/revoke")
    assert (old.get("records").status_code, new.get("records").status_code) == (401, 200)
    listed = [(row["system"], row["role"], row["state"]) for row in admin.get("service-tokens").json()]
    assert listed == [("Café Loyalty", "observer", "revoked"), ("Café Loyalty", "observer", "valid")]
    journal = b"".join(bytes(body) for body in Record.objects.values_list("body", flat=True)).decode()
    assert first["secret"] not in journal
    assert digest(first["secret"]) not in journal
    assert floor.differences() == []


@pytest.mark.parametrize(
    "wrong",
    [
        {"system": "?!"},
        {"system": "x" * 41},
        {"system": "bell\a"},
        {"role": "dealer"},
        {"role": "security"},
        {"expires": date(2026, 3, 9)},
        {"expires": date.max},
    ],
)
def test_what_is_wrong_is_named(floor, wrong):
    with refused("invalid") as caught:
        issue_service_token(by=floor.admin, **{"system": "Loyalty", "role": "observer"} | wrong)
    assert caught.value.message.startswith(f"{next(iter(wrong))}: ")


def test_a_token_never_gains_another_role(floor, time):
    old = system(floor, "observer", expires=date(2026, 3, 10))
    with refused("other_role"):
        system(floor, "auditor")
    time.passes(days=1)
    assert system(floor, "auditor").get("me").json()["role"] == "auditor"
    assert old.get("me").status_code == 401
    assert [row["role"] for row in floor.api("admin").get("service-tokens").json()] == ["observer", "auditor"]
    assert floor.differences() == []


def test_it_works_to_the_end_of_its_last_gaming_day_and_then_says_that_it_expired(floor, time):
    loyalty = system(floor, "observer", expires=date(2026, 3, 10))
    time.passes(hours=9, minutes=59)
    assert loyalty.get("me").status_code == 200
    time.passes(minutes=1)
    assert code(loyalty.get("me")) == (401, "token_expired")
    assert "expired at 2026-03-11T06:00:00Z" in loyalty.get("me").json()["detail"]


def test_its_last_use_is_written_once_a_minute_and_a_persons_never(floor, time):
    loyalty, pit = system(floor, "observer"), floor.api("pit")

    def writes(api):
        with CaptureQueriesContext(connection) as queries:
            api.get("me")
        return sum(query["sql"].startswith("UPDATE") for query in queries)

    assert [writes(loyalty), writes(loyalty), writes(pit)] == [1, 0, 0]
    time.passes(minutes=1)
    assert writes(loyalty) == 1
    assert Token.objects.get(role="observer").used_at == time.now


def test_the_trail_and_the_access_report_name_it_and_it_outlasts_whoever_made_it(floor, time):
    nightly = system(floor, "pit_boss", "Exclusions", expires=date(2026, 3, 10))
    system(floor, "pit_boss", "Exclusions")
    floor.hire("admin2", "admin")
    people.save_staff(floor.admin.id, by=SYSTEM, is_active=False)
    assert nightly.post("exclusions", {"people": [{"name": "Test Player"}]}).status_code == 201
    assert report(floor, "trail", kind="exclusions_loaded")[0]["person"] == "Exclusions (system)"

    time.passes(days=2)
    its = {"person": Staff.objects.get(system="Exclusions").pk}
    rows = [(row["person"], row["role"], row["given_by"], row["until"]) for row in report(floor, "access", **its)]
    assert rows == [
        ("Exclusions (system)", "pit_boss", "Test admin", "2026-03-11T06:00:00.000+00:00"),
        ("Exclusions (system)", "pit_boss", "Test admin", None),
    ]
    assert len(report(floor, "access", **its, **{"from": "2026-03-11"})) == 1
    assert len(report(floor, "access", **its, by="event")) == 2


def test_it_is_not_among_the_people(floor):
    system(floor, "admin")
    row = Staff.objects.get(system="Loyalty")
    admin = floor.api("admin")
    assert admin.post("staff", {"staff": row.pk, "password": PASSWORD}).status_code == 404
    assert admin.post("tokens", {"staff": row.pk}).status_code == 404
    assert Client().post("/sign-in", {"username": row.username, "password": PASSWORD}).status_code == 200
    assert not Lockout.objects.exists()
    assert Staff.with_badge(row.badge) is None
    with refused("last_administrator"):
        people.save_staff(floor.admin.id, by=SYSTEM, is_active=False)
    pages = Client()
    pages.force_login(Staff.objects.get(username="admin"))
    assert "Loyalty (system)" not in pages.get("/admin/tables/staff/").text + pages.get("/admin/tables/token/add/").text


def test_a_system_does_not_count_as_staff_on_the_checklist(floor):
    for cashier in floor.cashier, floor.cashier2:
        people.save_staff(cashier.id, by=SYSTEM, is_active=False)
    before = first_steps()
    system(floor, "cashier")
    assert first_steps() == before


def test_it_gives_neither_of_two_signatures_nor_does_what_is_a_persons_own_act(floor):
    pit, cage = system(floor, "pit_boss"), system(floor, "cashier", "Cage")
    floor.add_table("BJ2", game="Roulette")
    floor.deal(LOSE)
    asked = floor.api("dealer").post("tables/BJ1/rounds/1/void", {"reason": "Misdeal", "approval": {"ask": True}})
    approval = asked.json()["approval"]
    for _ in range(2):
        slips.request_fill("BJ1", by=floor.pit, chips=chips("100"))
    slips.issue_slip("BJ1", 1, by=floor.cashier)
    member = people.save_player(by=floor.pit, name="Test Player", card="1").pk
    pit.post("exclusions", {"people": [{"name": "Test Player"}]})
    listed = Player.objects.exclude(bar="").get().pk
    before = Record.objects.count()
    for api, path, body in [
        (pit, f"approvals/{approval}/grant", {}),
        (pit, f"approvals/{approval}/decline", {}),
        (pit, "tables/BJ1/rounds/1/void", {"reason": "Misdeal", "approval": BY_PIN}),
        (pit, "tables/BJ1/rounds/1/void", {"reason": "Misdeal", "approval": {"ask": True}}),
        (pit, "tables/BJ2/open", {"chips": {"100": 200}}),
        (pit, "tables/BJ1/slips/1/sign", {}),
        (cage, "tables/BJ1/slips/2/issue", {}),
        (pit, f"players/{member}/matches/{listed}", {"same": False}),
        (pit, f"players/{listed}/lift", {"reason": "It has ended"}),
        (pit, "players", {"player": listed, "bar": ""}),
        (pit, "me/pin", {"old_pin": PIN, "pin": PIN}),
    ]:
        assert code(api.post(path, body)) == (403, "person_needed"), path
    assert Record.objects.count() == before


def test_as_an_administrator_it_keeps_the_list_of_staff_but_gives_nobody_access(floor):
    payroll = system(floor, "admin", "Payroll")
    new = {"username": "new", "name": "Test new", "badge": "new", "role": "dealer"}
    assert payroll.post("staff", {"staff": floor.pit2.id, "is_active": False}).status_code == 201
    for path, body in [
        ("service-tokens", {"system": "Payroll", "role": "admin"}),
        ("tokens", {"staff": floor.pit.id}),
        ("devices", {"table": floor.table().id, "name": "Tablet"}),
        ("staff", new | {"pin": PIN}),
        ("staff", new | {"role": "admin"}),
        ("staff", {"staff": floor.pit.id, "password": PASSWORD}),
        ("staff", {"staff": floor.dealer2.id, "role": "pit_boss"}),
        ("staff", {"staff": floor.pit2.id, "is_active": True}),
        ("staff", {"staff": floor.admin.id, "username": "other"}),
    ]:
        assert code(payroll.post(path, body)) == (403, "person_needed"), body
    assert payroll.post("staff", new).status_code == 201


def test_verify_finds_a_system_that_was_made_a_person(floor):
    system(floor, "observer")
    Staff.objects.filter(system="Loyalty").update(system="")
    assert "The name of system" in floor.differences()[0]


def test_set_up_makes_lists_and_revokes_one(floor, client, time):
    client.force_login(Staff.objects.get(username="admin"))
    typed = {"system": "Loyalty", "role": "observer", "expires": "2026-03-10"}
    both = client.post("/admin/tables/token/add/", typed | {"staff": floor.pit.id})
    assert "not both" in both.text
    assert "Give a day from" in client.post("/admin/tables/token/add/", typed | {"expires": "2026-03-09"}).text
    loyalty = Api(client.post("/admin/tables/token/add/", typed).context["secret"].text)
    assert loyalty.get("me").json()["role"] == "observer"
    time.passes(hours=11)
    listed = client.get("/admin/tables/token/").text
    assert all(shown in listed for shown in ("Loyalty (system)", "Observer", "Expired"))
    client.post(f"/admin/tables/token/{Token.objects.get().pk}/revoke/")
    assert Token.objects.get().revoked


def test_the_command_makes_lists_and_revokes_them(floor, capsys):
    def run(*arguments):
        cli.run("token", list(arguments))
        return capsys.readouterr().out

    old = Api(run("--system", "Warehouse", "--role", "auditor", "--expires", "2026-12-31").strip())
    new = Api(run("--system", "warehouse").strip())
    assert new.get("me").json()["role"] == "auditor"
    assert Api(run("--system", "Loyalty").strip()).get("me").json()["role"] == "observer"
    first, _ = (line.split("\t") for line in run("--system", "Warehouse", "--list").splitlines()[1:])
    assert first[1:4] == ["Warehouse (system)", "auditor", "valid"]
    run("--id", first[0], "--revoke")
    assert (old.get("me").status_code, new.get("me").status_code) == (401, 200)
    run("--system", first[1], "--revoke")
    assert new.get("me").status_code == 401
    for wrong in [], ["--revoke"], ["--id", "1"], ["pit", "--role", "admin"], ["--system", "A", "--expires", "soon"]:
        with pytest.raises(CommandError):
            run(*wrong)
