"""Staff, pits, rule sets, devices and settings, as programs read them."""

import pytest

from tables.actions import access, house
from tables.models import Device, Staff
from tests.floor import BLACKJACK, Api


def test_a_pit_boss_reads_staff_without_their_ways_in(floor):
    licence = {"licence": "", "expires": "2099-01-01", "games": ["Blackjack", "Pontoon", "Roulette"]}
    dealer = {"id": floor.dealer.id, "name": "Test dealer", "role": "dealer", "is_active": True, "licence": licence}
    dealer |= {"is_system": False}
    assert floor.api("pit").get("staff").json()[0] == dealer | {"username": None, "badge": None}
    assert floor.api("auditor").get("staff").json()[0] == dealer | {"username": "dealer", "badge": "dealer"}
    assert floor.api("pit").get(f"staff/{floor.cashier.id}").json()["licence"] is None


def test_an_observer_can_put_a_name_to_a_system_in_a_record(floor):
    issued = floor.api("admin").post("service-tokens", {"system": "Warehouse", "role": "observer"}).json()
    system = Api(issued["secret"]).get("staff").json()[-1]
    assert (system["id"], system["name"], system["is_system"]) == (issued["facts"]["staff"], "Warehouse (system)", True)


def test_a_device_is_read_from_its_adding_to_its_revoking(floor):
    device, code = access.add_device(by=floor.admin, table=floor.table(), name="Spare")
    api = floor.api("pit")
    added = {"id": device.pk, "name": "Spare", "kind": "tablet", "table": "BJ1", "paired": False, "revoked": False}
    assert api.get("devices").json() == [added | {"seen_at": None}]
    access.pair_device(by=floor.admin, pairing_code=code)
    assert api.get(f"devices/{device.pk}").json()["paired"]
    api.post(f"devices/{device.pk}/revoke")
    assert api.get(f"devices/{device.pk}").json()["revoked"]


def test_no_secret_or_digest_is_read(floor):
    codes = [access.add_device(by=floor.admin, table=floor.table(), name=name)[1] for name in "AB"]
    secret = access.pair_device(by=floor.admin, pairing_code=codes[0])[1]
    stored = [*Staff.objects.values_list("password", "pin"), *Device.objects.values_list("code", "secret")]
    secrets = {secret, *codes, *(text for pair in stored for text in pair if text)}
    api = floor.api("admin")
    told = "".join(api.get(path).text for path in ("staff", "devices", "settings"))
    assert "Test dealer" in told
    assert [text for text in secrets if text in told] == []


def test_a_table_leads_to_its_pit_and_each_version_of_its_rules(floor):
    api = floor.api("pit")
    table = api.get("tables/BJ1/settings").json()
    newer = house.save_rule_set(by=floor.admin, name="BJ1 rules", rules=BLACKJACK | {"decks": 8})
    assert api.get(f"pits/{table['pit']}").json() == {"id": floor.main_pit.id, "name": "Main"}
    old, new = api.get("rule-sets").json()
    assert api.get(f"rule-sets/{table['rule_set']}").json() == old
    assert (old["version"], old["replaced_by"], old["rules"]["decks"]) == (1, newer.id, 6)
    assert (new["version"], new["replaced_by"], new["rules"]["decks"]) == (2, None, 8)


@pytest.mark.parametrize(
    ("path", "names", "change"),
    [
        ("settings", house.SETTINGS, {"cash_alert": "2500.50", "notes": ["5.00", "50.00"], "sign_markers": True}),
        (
            "tables/BJ1/settings",
            (*house.TABLE_SETTINGS, "side_limits"),
            {"max_bet": "750.00", "side_limits": {"21+3": {"min": None, "max": "25.00"}}},
        ),
    ],
)
def test_every_setting_is_read_as_it_is_written(floor, path, names, change):
    api = floor.api("admin")
    read = api.get(path).json()
    written = {name: read[name] for name in names} | change
    assert api.post(path, written).status_code == 201
    assert api.get(path).json() == read | change


@pytest.mark.parametrize("path", ["staff", "pits", "rule-sets", "devices"])
def test_an_unknown_id_is_not_found(floor, path):
    assert floor.api("admin").get(f"{path}/{10**15}").json()["code"] == "not_found"
