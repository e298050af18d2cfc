"""Finding, seating and changing players, and answering possible matches."""

from datetime import date

from playwright.sync_api import expect

from casino.dashboard.selectors.floor import tiles
from tables.actions import bars, buy_ins, house, joins, oversight, people, seats
from tables.exclusions import Excluded
from tables.models import Alert, BuyIn, FloorException, Player, Sitting
from tables.selectors.inbox import count_waiting
from tests.browser import serious_findings
from tests.casino.dashboard.driver import Desk
from tests.hand import click
from tests.slow_searches import SlowSearches

DIALOG = "dialog[open]"
PHONE = {"width": 375, "height": 700}


def add(floor, name, **details):
    return people.save_player(by=floor.pit, name=name, **details).pk


def exclude(floor, *names, **details):
    bars.load_exclusions(by=floor.pit, people=[Excluded(name=name, **details) for name in names])


def fits_a_phone(desk):
    return serious_findings(desk.page) == [] and desk.page.evaluate("document.documentElement.scrollWidth") == 375


def test_an_unresolved_search_is_never_a_guest_nor_the_wrong_player(live_floor, screens):
    floor = live_floor
    add(floor, "John Smith", bar="barred")
    smithson = add(floor, "John Smithson", card="7001")
    ann = add(floor, "Ann Lee", card="7002")
    pit = Desk(screens, "pit", "/tables/BJ1", viewport=PHONE)
    searches = SlowSearches(pit.page)
    sent = []
    pit.page.on("request", lambda request: request.method == "POST" and sent.append(request.post_data_json))
    search = pit.dialog.get_by_label("Find a known")

    def scan(text):
        search.fill(text)
        search.press("Enter")

    def try_each_way():
        scan("John Smith")
        searches.answer("John Smith")
        pit.sees("This player is barred", DIALOG)
        pit.sees("Barred", f"{DIALOG} [data-found]")
        sent.clear()
        for text, verdict in ("Nobody", "No one has that name"), ("Smithso", "Choose the player"):
            scan(text)
            searches.answer(text)
            pit.sees(verdict, DIALOG)
        click(pit.dialog.get_by_role("button", name="John Smithson"))
        scan("Smithsonian")
        searches.fail("Smithsonian")
        pit.sees("The search failed", DIALOG)

        scan("7002")
        searches.wait_for("7002")
        scan("700")
        searches.answer("700")
        searches.answer("7002")
        pit.sees("No one has that name", DIALOG)

        pit.dialog.get_by_label("describe").fill("Red cap")
        pit.send()
        pit.sees("Clear the search, or the guest", DIALOG)
        pit.dialog.get_by_label("describe").clear()
        scan("7002")
        pit.press("Cancel", DIALOG)

    def scan_smithson():
        searches.answer("7002")  # to the dialog that was cancelled
        assert sent == []
        scan("7001")
        search.press("Enter")
        searches.answer("7001")
        expect(pit.dialog).to_have_count(0)
        assert len(sent) == 1

    pit.begin("Seat a player", within="#seat-1")
    pit.send()
    pit.sees("or tick the box", DIALOG)
    try_each_way()
    pit.begin("Seat a player", within="#seat-2")
    scan_smithson()
    assert list(Sitting.objects.values_list("player", "seats__number")) == [(smithson, 2)]

    pit.sees("John Smithson", "#seat-2")
    pit.begin("Buy-in", {"Amount": "100", "Seat": ["2"]})
    try_each_way()
    pit.begin("Buy-in", {"Amount": "100"})
    scan_smithson()
    assert list(BuyIn.objects.values_list("player", flat=True)) == [smithson]
    assert Player.objects.count() == 3

    pit.begin("Buy-in", {"Amount": "50", "Seat": ["2"]})
    seats.leave("BJ1", 2, by=floor.pit2)
    seats.sit("BJ1", 2, by=floor.pit2, player=ann)
    pit.send()
    pit.sees("Another player is in that seat", DIALOG)
    search.fill("John")
    searches.answer("John")
    assert fits_a_phone(pit)
    pit.press("Cancel", DIALOG)
    pit.act("Seat a player", {"no description": True}, within="#seat-3")
    pit.sees("Guest", "#seat-3")
    assert Player.objects.count() == 4
    pit.sees(f"Guest {Player.objects.latest('pk').pk}", "#seat-3")


def test_a_players_page(live_floor, screens):
    floor = live_floor
    house.change_settings(by=floor.admin, sign_to_lift_bar=True)
    ann = add(floor, "Ann Lee", card="7002")
    guest = seats.sit("BJ1", 1, by=floor.pit).player_id
    other = add(floor, "Anne Leigh", card="7003")
    buy_ins.buy_in("BJ1", by=floor.pit, amount=3000_00, seat=1)
    buy_ins.buy_in("BJ1", by=floor.pit, amount=250_00, player=ann)
    buy_ins.buy_in("BJ1", by=floor.pit, amount=500_00, player=other, marker="M1")

    pit = Desk(screens, "pit", f"/players/{guest}", viewport=PHONE)
    pit.act("Change the details", {"Birth date": "1970-01-02"})
    pit.begin("Join another record", {"Find": "7002"})
    click(pit.dialog.get_by_role("button", name="Ann Lee"))
    pit.sees(f"Guest {guest} becomes a record of Ann Lee (card 7002)", DIALOG)
    pit.finish()
    pit.go(f"/players/{guest}")
    expect(pit.page).to_have_url(f"/players/{ann}")
    pit.begin("Join another record", {"Find": "7003"})
    pit.send()
    pit.sees("Choose the player", DIALOG)
    click(pit.dialog.get_by_role("button", name="Anne Leigh"))
    pit.finish()
    pit.sees("3,250", "#figures")
    expect(pit.page.locator("#cash li b")).to_have_text(["250.00", "3,000.00"])
    pit.sees("Marker M1", "#markers")
    pit.sees("reached 3,000.00", "#alerts")
    pit.sees("BJ1", "[aria-label=Ratings]")
    pit.act("Part", {"Reason": "Her sister"}, within="#joined li:has-text('Anne Leigh')")
    pit.sees("None", "#markers")

    pit.begin("Change the details", {"Other names": "Annie Lee\n\nA. Li"})
    exclude(floor, "Ann Lee", card="7002", born=date(1970, 1, 2), until=date(2030, 5, 6))
    pit.finish()
    saved = Player.objects.get(pk=ann)
    assert (saved.bar, saved.born, saved.other_names) == ("self_excluded", date(1970, 1, 2), ["Annie Lee", "A. Li"])
    pit.sees("6 May 2030 as the end. That date lifts nothing")
    assert fits_a_phone(pit)
    pit.act("Change the details", {"Birth date": "", "Other names": ""})
    assert Player.objects.values_list("born", "other_names").get(pk=ann) == (None, [])

    pit.begin("Change the details", {"Card": "1"})
    people.save_player(ann, by=floor.pit2, card="2", bar="barred")
    pit.send()
    pit.sees("Someone has changed this player", DIALOG)
    pit.press("Cancel", DIALOG)
    pit.sees("Barred", "h1")
    pit.begin("Lift the bar", {"Reason": "Appeal"})
    people.save_player(ann, by=floor.pit2, bar="self_excluded")
    pit.send()
    pit.sees("now self-excluded", DIALOG)
    pit.press("Cancel", DIALOG)
    pit.sees("Self-excluded", "h1")
    pit.begin("Lift the bar", {"Reason": "Term served"})
    pit.send()
    pit.sees("Second signature", DIALOG)
    expect(pit.dialog).not_to_contain_text("Ask at their screen")
    pit.sign("pit2")
    expect(pit.page.locator("h1")).to_have_text("Ann Lee")
    assert "Term served" in FloorException.objects.get(kind="bar_lifted", approver=floor.pit2.id).text


def test_possible_matches_are_answered_in_the_inbox(live_floor, screens):
    floor = live_floor
    names = [f"Absent {letter}" for letter in "ABCDEFGHIJKL"]
    for name in names:
        add(floor, name)
    seated = add(floor, "Zoë Seated", card="1", born=date(1980, 3, 4))
    refused = add(floor, "Yves Refused")
    seats.sit("BJ1", 4, by=floor.pit, player=seated)
    exclude(floor, *names, "Zoe Seated", "Yves Refused")
    assert floor.api("dealer").post("tables/BJ1/seats/1/sit", {"player": refused}).json()["code"] == "possible_match"

    pit = Desk(screens, "pit", "/inbox", viewport=PHONE)
    expect(pit.page.locator("#waiting")).to_have_text("16")  # 14 matches and 2 alerts
    expect(pit.page.locator("#matches > li")).to_contain_text(["Seated at BJ1", "Refused at BJ1"])
    pit.sees("Born 4 Mar 1980", "#matches")
    expect(pit.page.locator("#other-matches > li")).to_have_count(10)
    assert fits_a_phone(pit)
    pit.act("Same person", within="#matches")
    pit.act("Someone else", within="#matches")
    assert list(Alert.objects.filter(answered_at=None).values_list("kind", flat=True)) == ["barred"]
    assert seats.sit("BJ1", 1, by=floor.pit, player=refused)
    assert floor.differences() == []
    pit.follow("Next")
    expect(pit.page.locator("#other-matches > li")).to_have_count(2)
    pit.follow("Zoë Seated")
    pit.sees("Self-excluded", "h1")


def test_a_matchs_alerts_wait_for_the_players_last_match(floor):
    player = add(floor, "John Smith")
    for year in 1950, 1960:
        exclude(floor, "John Smith", born=date(year, 1, 1))
    first, second = Player.objects.exclude(bar="").order_by("pk")
    floor.api("dealer").post("tables/BJ1/buy-ins", {"amount": "5", "player": player})
    bars.answer_match(player, first.pk, by=floor.pit, same=False)
    assert count_waiting(by=floor.pit) == 2
    assert (
        floor.api("pit").post(f"players/{player}/matches/{second.pk}", {"same": False}).json()["kind"]
        == "match_cleared"
    )
    assert count_waiting(by=floor.pit) == 0


def test_one_who_may_not_play_shows_for_as_long_as_they_sit(floor, visit):
    guest = seats.sit("BJ1", 2, by=floor.pit, description="Red cap").player_id
    seats.sit("BJ1", 5, by=floor.pit, player=add(floor, "Ann Lee"))
    joins.join_players(guest, by=floor.pit, into=add(floor, "John Smith", bar="barred"))
    exclude(floor, "Ann Lee")
    for alert in Alert.objects.all():
        oversight.answer_alert(alert.id, by=floor.pit)
    for path in "/floor", "/floor?view=list", "/tables/BJ1":
        page = visit("pit", path).text
        assert ("Seat 2: barred" in page, "Seat 5: possible match" in page) == (True, True)
    at_seats = page.partition('id="seats"')[2].partition("</section>")[0]
    assert [text in at_seats for text in ("John Smith", "Barred", "Possible match", "Red cap")] == [True] * 3 + [False]
    seat = floor.api("dealer").get("tables/BJ1").json()["seats"][1]
    assert (seat["player"]["name"], seat["barred"]) == ("John Smith", True)
    for number in 2, 5:
        seats.leave("BJ1", number, by=floor.pit)
    assert tiles(floor.casino)[0].flags == ()


def test_the_list_finds_people_as_the_search_does(floor, visit):
    muller = add(floor, "MÜLLER Jörg", card="007-001")
    guest = seats.sit("BJ1", 1, by=floor.pit, description="Red cap").player_id
    joins.join_players(guest, by=floor.pit, into=muller)
    add(floor, "Ann Lee")
    for sought in "jorg müller", "7001":
        page = visit("pit", f"/players?q={sought}")
        assert [row.pk for row in page.context["page"].rows] == [muller]
        assert 'href="/tables/BJ1"' in page.text


def test_a_dialog_can_be_sent_again_while_the_page_is_slow_to_refresh(live_floor, screens):
    pit = Desk(screens, "pit", "/tables/BJ1")
    held = []
    pit.page.route("**/tables/BJ1", lambda route: held.append(route))
    for amount in "100", "50":
        pit.begin("Buy-in", {"Amount": amount, "describe": "Red cap"})
        pit.send()
        expect(pit.dialog).to_have_count(0)
    assert sorted(BuyIn.objects.values_list("amount", flat=True)) == [50_00, 100_00]
