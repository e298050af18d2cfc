"""What the API tells the tablet beyond the round's own answer."""

from tables.actions import house


def test_the_table_gives_the_chips_to_cut_for_what_is_paid(floor):
    floor.deal("AS TD 9D KH 6C stand TC", [{"seat": 1, "main": "25"}, {"seat": 2, "main": "10"}])
    assert floor.api("dealer").get("tables/BJ1").json()["cuts"] == {"37.50": [["25.00", 1], ["5.00", 2], ["2.50", 1]]}


def test_a_change_of_chips_changes_the_cuts_and_not_the_round(floor):
    floor.deal("AS 9D KH TC", [{"seat": 1, "main": "25"}])
    api = floor.api("dealer")
    before = api.get("tables/BJ1").json()
    house.change_settings(by=floor.admin, chips=[50, 5_00])
    after = api.get("tables/BJ1").json()
    assert (after["cuts"], after["round"]) == ({"37.50": [["5.00", 7], ["0.50", 5]]}, before["round"])


def test_a_round_of_an_earlier_period_is_marked_old(floor):
    floor.deal("AS 9D KH TC")
    api = floor.api("dealer")
    assert api.get("tables/BJ1").json()["old_round"] is None
    floor.roll_over()
    assert api.get("tables/BJ1").json()["old_round"] == 1


def test_the_page_is_an_empty_frame_under_the_strict_policy(client, floor):
    page = client.get("/tablet")
    assert page["Content-Security-Policy"].startswith("default-src 'self'")
    assert "unsafe" not in page["Content-Security-Policy"]
    assert b"BJ1" not in page.content
