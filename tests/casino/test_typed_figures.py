"""Every form takes a figure as the pages write it, and never guesses at one that is unclear."""

import pytest
from django.core.exceptions import ValidationError
from playwright.sync_api import expect

from payouts import money
from tables import typed
from tables.models import BuyIn, Casino, RuleSet, Slip, Staff
from tests.casino.admin.conftest import Admin
from tests.casino.dashboard.driver import Desk
from tests.casino.dashboard.reading import PROSE
from tests.tables.tablet.driver import Tablet

AMOUNTS = {"1,000": "1000", " 1,000.50 ": "1000.50", "−12,345,678.9": "-12345678.9", "+.5": "+.5", "1000": "1000"}
COUNTS = {"1,000": "1000", " 40 ": "40", "0": "0"}
UNCLEAR = dict.fromkeys(["1,00", "12,5", "1,0000", "0,500", ",500", "1000,000", "1.000,50", "1,000,"], "a comma only")
NO_AMOUNTS = UNCLEAR | {"1.000": "two decimal places", "ten": "not an amount", "1 000": "not an amount"}
NO_COUNTS = UNCLEAR | dict.fromkeys(["1.000", "-1", "x,y", "١٠"], "not a whole number")

READ_IN_A_BROWSER = """async ([file, name, texts]) => {
    const read = (await import(`/static/pitbook/${file}.js`))[name];
    return texts.map((text) => { try { return read(text); } catch (error) { return error.message; } });
}"""


def complaint(read, text):
    with pytest.raises(ValidationError) as caught:
        read(text)
    return caught.value.message


def test_the_server_reads_figures():
    assert [typed.amount(text) for text in AMOUNTS] == list(map(money.read, AMOUNTS.values()))
    assert [typed.count(text) for text in COUNTS] == list(map(int, COUNTS.values()))
    for read, causes in (typed.amount, NO_AMOUNTS), (typed.count, NO_COUNTS):
        for text, cause in causes.items():
            assert cause in complaint(read, text)
    for amount in 0, -5, 999_99, 1000_00, -123_456_789_01:
        assert typed.amount(money.shown(amount)) == amount


def test_set_up_and_filters(floor, client):
    client.force_login(Staff.objects.get(username="admin"))
    admin = Admin(client)
    admin.save("casino/0/change/", cash_alert="2,500.50", lockout_minutes="1,000", chips="0.50, 1, 1,000")
    stored = Casino.objects.values_list("cash_alert", "lockout_minutes", "chips").get()
    assert stored == (2500_50, 1000, [50, 1_00, 1000_00])
    page = admin.save("casino/0/change/", cash_alert="2,50", lockout_minutes="1,5", chips="1, 25,100")
    assert set(page.context["form"].errors) == {"cash_alert", "lockout_minutes", "chips"}
    assert 'type="number"' not in page.text

    admin.save(f"ruleset/{floor.table().rule_set_id}/change/", side_bet_cap="5,000")
    assert RuleSet.objects.latest("version").rules.side_bet_cap == 5000_00

    client.force_login(Staff.objects.get(username="auditor"))
    for path in "/tables/BJ1/rounds?number=", "/reports/rounds?round=":
        assert 'class="problem"' not in client.get(f"{path}1,000").text
        assert "a comma only separates thousands" in client.get(f"{path}1,00").text


def test_the_dashboard_and_the_tablet(live_floor, screens):
    pit = Desk(screens, "pit", "/tables/BJ1")
    for name, read, good, bad in [
        ("typedAmount", typed.amount, AMOUNTS, NO_AMOUNTS),
        ("typedCount", typed.count, COUNTS, NO_COUNTS),
    ]:
        as_on_the_server = [*good.values(), *(complaint(read, text) for text in bad)]
        assert pit.page.evaluate(READ_IN_A_BROWSER, ["typed", name, [*good, *bad]]) == as_on_the_server

    assert pit.page.evaluate(READ_IN_A_BROWSER, ["wording", "prose", list(PROSE)]) == list(PROSE.values())

    pit.begin("Limits", {"Maximum": "99,000,000,000"})
    pit.send()
    pit.sees("Maximum: '99000000000' is too large. An amount is at most 10,000,000,000.00.", "dialog[open]")
    pit.press("Cancel", "dialog[open]")
    pit.begin("Buy-in", {"Amount": "1,00"})
    pit.send()
    pit.sees("Amount: “1,00” is unclear", "dialog[open]")
    expect(pit.dialog.get_by_label("Amount")).to_be_focused()
    pit.dialog.get_by_label("Amount").fill("1,000.50")
    pit.finish()
    pit.begin("Fill", chips={5_00: "1,200"})
    pit.sees("6,000.00", "dialog[open] output")
    pit.finish()
    assert Slip.objects.get().amount == 6000_00
    pit.page.close()

    tablet = Tablet.paired(screens, live_floor)
    tablet.buy_in(2, "1,250")
    assert list(BuyIn.objects.order_by("id").values_list("amount", flat=True)) == [1000_50, 1250_00]
