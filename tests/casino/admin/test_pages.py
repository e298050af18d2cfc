import pytest
from django.contrib.admin.models import LogEntry

from tables.actions import access, periods
from tables.actor import SYSTEM
from tables.models import Casino, Device, Player, Record, Staff, Token
from tests.floor import Api

TABLE = "table/1/change/"


@pytest.mark.parametrize("model", ["pit", "table", "ruleset", "staff", "player", "device", "token"])
def test_lists_and_forms_are_for_administrators_only(admin, client, model):
    assert [admin.get(f"{model}/{page}").status_code for page in ("", "?q=a", "add/", "x/change/")] == [200] * 3 + [404]
    client.force_login(Staff.objects.get(username="auditor"))
    assert admin.get(f"{model}/").status_code == 403
    client.logout()
    assert admin.get(f"{model}/").url.startswith("/sign-in?")


def test_none_of_djangos_own_writes_is_there(admin, client):
    for path in "tables/table/1/delete/", "tables/table/1/history/", "password_change/", "logout/":
        assert client.post(f"/admin/{path}").status_code == 404
    admin.post("staff/", {"action": "delete_selected", "_selected_action": 1, "post": "yes"})
    assert Staff.objects.count() == 8
    assert admin.get("staff/?pin__startswith=m").status_code == 400


def test_money_chips_shifts_and_an_edge_are_typed_as_people_write_them(admin, floor):
    assert (admin.shown(TABLE)["min_bet"], admin.shown(TABLE)["edge"]) == ("5.00", "1")
    admin.save(TABLE, min_bet="12.5", edge="2.7 %")
    admin.save("casino/0/change/", chips="25, 1, 2.50", shifts="8:00 20:00")
    casino = Casino.objects.get()
    assert (floor.table().min_bet, floor.table().edge, floor.table().game) == (12_50, 27_000, "Blackjack")
    assert (casino.chips, casino.shifts) == ([1_00, 2_50, 25_00], ["08:00", "20:00"])
    assert (floor.differences(), LogEntry.objects.count()) == ([], 0)


def test_every_bad_field_is_marked(admin):
    errors = admin.save(TABLE, min_bet="0", max_bet="1.234", edge="x", burn="99").context["form"].errors
    assert set(errors) == {"min_bet", "max_bet", "edge", "burn"}
    errors = admin.save("casino/0/change/", chips="1, 1,500", shifts="25:00").context["form"].errors
    assert set(errors) == {"chips", "shifts"}


def test_a_refusal_is_shown_and_recorded_and_loses_nothing_typed(admin, floor):
    page = admin.save(TABLE, retired=True, max_bet="777")
    assert "Close BJ1 before" in page.text
    assert 'value="777"' in page.text
    assert (floor.table().max_bet, Record.objects.filter(kind="refused").count()) == (500_00, 1)


def test_a_page_left_open_does_not_undo_another_change(admin, floor):
    shown = admin.shown(TABLE)
    periods.set_limits("BJ1", by=floor.pit, min_bet=25_00)
    admin.post(TABLE, shown | {"pace": "60"})
    assert (floor.table().min_bet, floor.table().pace) == (25_00, 60)


def test_a_side_bets_own_limits_are_set_and_a_page_left_open_does_not_undo_them(admin, floor):
    shown = admin.shown(TABLE)
    periods.set_limits("BJ1", by=floor.pit, side_limits={"21+3": {"max": 25_00}}, box_limit=True)
    admin.post(TABLE, shown | {"min_of_21+3": "2"})
    assert (floor.table().side_limits, floor.table().box_limit) == ({"21+3": {"min": 2_00, "max": 25_00}}, True)
    shown = admin.shown(TABLE)
    periods.set_limits("BJ1", by=floor.pit, side_limits={"21+3": {"max": 30_00}})
    assert "Someone has changed this to 30.00" in admin.post(TABLE, shown | {"max_of_21+3": "50"}).text
    assert "cannot be above its maximum" in admin.save(TABLE, **{"min_of_21+3": "31"}).text
    admin.save(TABLE, **{"max_of_21+3": ""})
    assert floor.table().side_limits == {"21+3": {"min": 2_00}}
    assert "it is on at 1 of 1" in admin.client.get("/admin/").text


def test_a_dealer_is_added_with_pin_and_licence_or_not_at_all(admin):
    typed = {"name": "Demo", "username": "demo", "badge": "77", "role": "dealer", "games": ["Pontoon"]}
    assert set(admin.save("staff/add/", **typed).context["form"].errors) == {"expires"}
    assert set(admin.save("staff/add/", **typed, expires="2030-01-01", pin="1").context["form"].errors) == {"pin"}
    admin.save("staff/add/", **typed, expires="2030-01-01", pin="1357")
    assert Staff.objects.get(pk=access.prove_pin(by=SYSTEM, badge="77", pin="1357").id).dealer.games == ["Pontoon"]


def test_changing_ones_own_password_keeps_the_session(admin, floor):
    admin.save(f"staff/{floor.admin.id}/change/", password="another made-up password")
    assert admin.get("staff/").status_code == 200
    assert access.sign_in(username="admin", password="another made-up password")


def test_erasing_is_confirmed_and_follows_the_rules(admin, floor):
    staff = f"staff/{floor.pit2.id}"
    assert "Make them inactive first" in admin.post(f"{staff}/erase/").text
    admin.save(f"{staff}/change/", is_active=False)
    admin.get(f"{staff}/erase/")
    assert Staff.objects.filter(username="pit2").exists()
    admin.post(f"{staff}/erase/")
    assert not Staff.objects.filter(username="pit2").exists()
    admin.save("player/add/", name="<img src=x>")
    player = f"player/{Player.objects.get().pk}"
    assert all(
        "<img src=x>" not in admin.get(page).text for page in ("player/", f"{player}/change/", f"{player}/erase/")
    )
    admin.post(f"{player}/erase/")
    assert Player.objects.get().name.startswith("Erased")


def test_a_token_and_a_pairing_code_are_shown_once_and_can_be_revoked(admin, floor):
    secret = admin.save("token/add/", staff=floor.pit.id).context["secret"].text
    token = f"token/{Token.objects.get().pk}"
    assert Api(secret).get("tables/BJ1").status_code == 200
    assert secret not in admin.get(f"{token}/change/").text + admin.get("token/").text
    admin.post(f"{token}/revoke/")
    assert Api(secret).get("tables/BJ1").status_code == 401
    code = admin.save("device/add/", name="Tablet", table=1).context["secret"].text
    device, _ = access.pair_device(by=SYSTEM, pairing_code=code)
    assert "Paired" in admin.get(f"device/{device.pk}/change/").text
    admin.post(f"device/{device.pk}/revoke/")
    assert Device.objects.get().revoked


def test_a_table_without_a_rule_set_is_not_shown_to_enter_hands(admin, floor):
    table = floor.add_table("RL1", game="Roulette")
    page = f"table/{table.pk}/change/"
    assert admin.shown(page)["enters_hands"] is False
    listed = admin.get("table/").context["cl"]
    assert [listed.model_admin.keys_hands(row) for row in listed.result_list] == ["Yes", "No"]
    admin.save(page, rule_set=floor.table().rule_set_id)
    assert floor.table("RL1").enters_hands is False
    admin.save(page, enters_hands=True)
    assert floor.table("RL1").enters_hands is True
