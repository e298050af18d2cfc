"""Every list of the API, page by page."""

import re
from datetime import date
from urllib.parse import parse_qs, urlsplit

import pytest
from drf_spectacular.generators import SchemaGenerator

from audit import exports
from casino.imports.importing import KINDS, import_file
from tables import troubles
from tables.actions import access, buy_ins, interims, joins, oversight, people, seats, superseding, verifications
from tables.actor import SYSTEM
from tables.api.lists import Listing
from tables.models import Player
from tests.drills.every_act import routes
from tests.floor import BLACKJACK, TRAY, WIN, signed

ONE_THING = {"caller", "table_view", "round_at", "read_settings"}
"""Answers that hold a list only as a part of themselves, such as a table's seats."""


def link(response):
    assert response.status_code == 200, response.content
    return re.fullmatch(r'<(\S+)>; rel="next"', response["Link"])[1] if "Link" in response else None


def pages(api, path, between=lambda: None, **query):
    response = api.get(path, **query)
    found = [response.json()]
    while address := link(response):
        between()
        response = api.client.get(address)
        found.append(response.json())
        assert len(found) < 200
    return found


def rows(*answers):
    """Of an answer that is a list, or that holds some."""
    parts = [part for answer in answers for part in (answer.values() if isinstance(answer, dict) else [answer])]
    return [row for part in parts if isinstance(part, list) for row in part]


def add_players(names):
    lines = "".join(f"{name},{card}\n" for card, name in enumerate(names, 1000))
    assert not import_file(KINDS["players"], f"name,card\n{lines}".encode(), by=SYSTEM).faults


def test_every_route_that_answers_with_a_list_pages():
    schema = SchemaGenerator().get_schema(public=True)

    def is_list(shape):
        return shape.get("type") == "array"

    lists = {}
    for operation in (methods["get"] for methods in schema["paths"].values() if "get" in methods):
        answer = operation["responses"]["200"]
        shape = answer["content"].get("application/json", {}).get("schema", {})
        named = schema["components"]["schemas"].get(shape.get("$ref", "").rpartition("/")[2], {})
        if is_list(shape) or any(map(is_list, named.get("properties", {}).values())):
            takes = {parameter["name"] for parameter in operation.get("parameters", [])}
            lists[operation["operationId"]] = "Link" in answer.get("headers", {}) and "limit" in takes
    assert {name for name, is_paged in lists.items() if not is_paged} == ONE_THING
    assert len(lists) > 20


@pytest.fixture
def busy(floor, time):
    """A floor with two or more of everything. Some were made at the same moment."""
    for code in "BJ10", "BJ2":
        floor.add_table(code, BLACKJACK)
        access.add_device(by=floor.admin, table=floor.table(code), name=code)
        floor.api("admin").post("service-tokens", {"system": code, "role": "observer"})
    floor.api("admin").post("pits", {"name": "Salon"})
    for name in "Ann Lee", "Bo Lee", "Cy Lee":
        people.save_player(by=floor.pit, name=name, card=name[0])
    ann = Player.objects.get(card="A").pk
    floor.api("pit").post("exclusions", {"people": [{"name": "Bo Lee"}, {"name": "Cy Lee"}]})
    seats.sit("BJ1", 1, by=floor.dealer, player=ann)
    for number in 2, 3, 4:
        seats.sit("BJ1", number, by=floor.dealer, description=f"Hat {number}")
        buy_ins.buy_in("BJ1", by=floor.dealer, amount=100_00, seat=1, marker=f"M{number}")
        interims.count_tray("BJ1", by=floor.pit, chips=TRAY)
        floor.fill("100")
        troubles.report("a disk", f"Fault {number}.")
        troubles.report(f"job {number}", "It hung.")
        verifications.ask_for_verification(by=floor.auditor)
        exports.ask("hold", "csv", {}, by=floor.auditor)
        time.passes(microseconds=500_000 * (number % 2))
    floor.deal(WIN)
    oversight.call_pit_boss("BJ1", by=floor.dealer)
    floor.roll_over(1)
    floor.roll_over()
    floor.count(number=1)
    superseding.recount_drop("BJ1", 1, by=signed(floor.cashier, floor.pit), cash=5_00, reason="A test")
    buy_ins.buy_in("BJ1", by=floor.dealer, amount=11_000_00, seat=2)
    return {"code": "BJ1", "number": 1, "player": ann}


FILTERS = {"slips": {"day": "2026-03-10"}, "boxes": {"day": "2026-03-10"}, "cash_outs": {"q": "BJ1"}}


def test_the_pages_of_each_list_make_up_the_whole(floor, busy):
    api = floor.api("auditor")
    for route in routes(Listing):
        path = re.sub(r"<\w+:(\w+)>", lambda part: str(busy[part[1]]), route.path)
        filters = FILTERS.get(route.name, {})
        (whole,) = pages(api, path, **filters)
        expected = sorted(whole, key=lambda line: line["id"]) if path == "rotation" else rows(whole)
        assert len(expected) > 1, f"Give `busy` more for {path}."
        found = pages(api, path, limit=1, **filters)
        assert [rows(page) for page in found] == [[row] for row in expected], path
        assert len(pages(api, path, limit=len(expected), **filters)) == 1, path


def test_a_list_that_was_whole_is_still_whole(floor):
    tables = "".join(f"R{number},Roulette\n" for number in range(120))
    import_file(KINDS["tables"], f"table,game\n{tables}".encode(), by=SYSTEM)
    for _ in range(101):
        buy_ins.buy_in("BJ1", by=floor.dealer, amount=5_00, seat=1)
    api = floor.api("pit")
    assert [len(page) for page in pages(api, "tables")] == [121]
    assert [len(page) for page in pages(api, "tables/BJ1/periods/1/buy-ins")] == [101]


def test_a_list_that_was_cut_says_that_it_goes_on(floor):
    names = [f"Demo {number:03}" for number in range(105)]
    add_players(reversed(names))
    days = "".join(f"{date.fromordinal(739000 + day)},BJ1,10,1\n" for day in range(101))
    import_file(KINDS["history"], f"day,table,drop,win\n{days}".encode(), by=SYSTEM)
    api = floor.api("pit")
    assert [[row["name"] for row in page] for page in pages(api, "players")] == [names[:100], names[100:]]
    assert [len(page) for page in pages(api, "tables/BJ1/periods")] == [100, 2]


def test_a_search_keeps_its_words_and_its_exact_matches_first(floor):
    add_players(["Zoë Müller-Bach", "Zoë Müller", "Other", "Ann Zoë Müller", "Müller Zoe"])
    floor.api("pit").post("players", {"player": Player.objects.get(card="1004").pk, "bar": "barred"})
    found = rows(*pages(floor.api("dealer"), "players", q="zoë & müller", limit=1))
    assert [row["name"] for row in found] == ["Müller Zoe", "Zoë Müller", "Ann Zoë Müller", "Zoë Müller-Bach"]


def test_names_in_any_script_are_paged_as_they_are_listed(floor):
    names = ["Abe", "Zoë", "Zoe Z", "Ωμέγα", "Яна", "王", "Ａ", "𠮷田", "Twin", "Twin"]
    add_players(names)
    api = floor.api("pit")
    whole = api.get("players").json()
    assert len(whole) == len(names)
    assert rows(*pages(api, "players", limit=1)) == whole


def test_rows_that_come_and_go_between_pages_move_no_others(floor):
    ids = [buy_ins.buy_in("BJ1", by=floor.dealer, amount=5_00, seat=1).id for _ in range(3)]
    api = floor.api("pit")

    def buy_more():
        buy_ins.buy_in("BJ1", by=floor.dealer, amount=5_00, seat=1)

    assert [row["id"] for row in rows(*pages(api, "tables/BJ1/periods/1/buy-ins", buy_more, limit=1))] == ids[::-1]

    for _ in range(3):
        api.post("tables/BJ1/fills", {"chips": {"5": 20}})
    numbers = iter([1, 2])

    def void_the_last_seen():
        voiding = {"reason": "A test", "approval": {"badge": "cashier", "pin": "2468"}}
        assert api.post(f"tables/BJ1/slips/{next(numbers)}/void", voiding).status_code == 201

    assert [row["number"] for row in rows(*pages(api, "slips", void_the_last_seen, limit=1))] == [1, 2, 3]


def test_players_in_order_of_id_each_come_once_though_renamed(floor):
    add_players(["B", "C", "D"])
    first, _, last = ids = list(Player.objects.order_by("id").values_list("id", flat=True))

    def rename():
        people.save_player(first, by=floor.pit, name="Z")
        people.save_player(last, by=floor.pit, name="A")

    assert [row["id"] for row in rows(*pages(floor.api("pit"), "players", rename, order="id", limit=1))] == ids


def test_a_player_whom_the_list_leaves_out_is_read_by_id(floor, time):
    add_players(["Demo A", "Demo Twin"])
    member, twin = Player.objects.order_by("id").values_list("id", flat=True)
    joins.join_players(twin, by=floor.pit, into=member)
    seats.sit("BJ1", 1, by=floor.pit, description="Red scarf")
    guest = Player.objects.latest("id").pk
    time.passes(days=3)

    api = floor.api("auditor")
    assert [row["id"] for row in api.get("players").json()] == [member]
    assert api.get(f"players/{guest}").json()["name"] == "Red scarf"
    assert api.get(f"players/{twin}").json()["id"] == member
    assert api.get(f"players/{guest + 1}").status_code == 404


def test_a_cursor_that_is_not_this_lists_is_refused(floor):
    add_players(["Demo A", "Demo B"])
    api = floor.api("pit")
    (cursor,) = parse_qs(urlsplit(link(api.get("players", q="demo", limit=1))).query)["after"]
    assert [row["name"] for row in api.get("players", q="demo", after=cursor).json()] == ["Demo B"]
    for path, query in [
        ("players", {"q": "demo", "after": cursor[:-1]}),
        ("players", {"q": "demo", "after": "é.2"}),
        ("players", {"q": "other", "after": cursor}),
        ("tables", {"after": cursor}),
    ]:
        problem = api.get(path, **query).json()
        assert (problem["status"], problem["errors"][0]["field"]) == (400, "after")
        assert "not a cursor of this list" in problem["detail"]
    assert [api.get("players", limit=limit).status_code for limit in (0, 1000, 1001, "all")] == [400, 200, 400, 400]


def test_a_link_has_the_address_that_the_caller_used(floor, settings):
    settings.ALLOWED_HOSTS = ["pitbook.example"]
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    as_nginx_sends = {"Host": "pitbook.example:8443", "X-Forwarded-Proto": "https"}
    response = floor.api("pit").client.get("/api/v1/rotation?limit=1", headers=as_nginx_sends)
    assert link(response).startswith("https://pitbook.example:8443/api/v1/rotation?limit=1&after=")


@pytest.mark.parametrize(("path", "query"), [("records", {"kind": "player_sat"}), ("ratings/changes", {})])
def test_a_feed_goes_on_until_a_page_is_empty(floor, path, query):
    for number in 1, 2, 3:
        seats.sit("BJ1", number, by=floor.dealer, description=f"Hat {number}")
        assert floor.api("dealer").post(f"tables/BJ1/seats/{number}/leave").status_code == 201
    assert [len(rows(page)) for page in pages(floor.api("auditor"), path, limit=2, **query)] == [2, 1, 0]


def test_a_report_goes_on_by_offset(floor):
    for _ in range(3):
        floor.deal(WIN)
    found = pages(floor.api("auditor"), "reports/rounds", limit=2, table="BJ1")
    assert [len(page["rows"]) for page in found] == [2, 1]
    assert sorted(row["number"] for page in found for row in page["rows"]) == [1, 2, 3]
    assert pages(floor.api("auditor"), "reports/rounds", offset=2_000_000)[0]["rows"] == []  # as a long one's Link has
