"""The parts of the surface that no schema declares, read from real answers and rows.

Importing this module plays two days into the database.
"""

import json

from django.contrib.auth.hashers import make_password

import payouts
from tables import clock
from tables.models import Adjustment, Feed, Record, Staff
from tests.casino.releases.evening import floor, time
from tests.casino.releases.surface.python_names import stored_analysis
from tests.casino.releases.surface.schemas import sampled_fields
from tests.floor import PIN
from tests.tables.reading_shoe import ReadingShoe

BY_THE_PIT = {"reason": "Miscounted", "approval": {"badge": "pit2", "pin": PIN}}


def sampled():
    Staff.objects.update(pin=make_password(PIN))
    with clock.replaced(time):
        figures = _figures()
        tape = _tape()
        return {
            "figures": figures,
            "tape": tape,
            "rounds": _rounds(),
            "reports": _reports(),
            "replay": _replay(),
            "analysis": sampled_fields(json.loads(json.dumps(stored_analysis()))),
        }


def _json(response):
    assert response.status_code in (200, 201), response.content
    return response.json()


def _figures():
    """Put each figure of a closed day right, and see what the records and the adjustments call it."""
    pit = floor.api("pit")
    chips = {"chips": {"100": 7}}
    buy_in = Record.objects.filter(kind="bought_in").get().id
    _json(pit.post(f"tables/BJ1/buy-ins/{buy_in}/correct", {"amount": "200", **BY_THE_PIT}))
    for count in "opener", "closer":
        _json(pit.post("tables/BJ1/periods/1/correct", {"count": count, **chips, **BY_THE_PIT}))
    for slip in 1, 2:
        _json(pit.post(f"tables/BJ1/slips/{slip}/correct", {**chips, **BY_THE_PIT}))
    _json(floor.api("cashier").post("tables/BJ1/periods/1/recount", {"cash": "1", **BY_THE_PIT}))
    records = Record.objects.filter(kind="superseded")
    return {
        "in records": sorted({json.loads(bytes(record.body))["facts"]["figure"] for record in records}),
        "in adjustments": sorted(set(Adjustment.objects.values_list("figure", flat=True))),
    }


def _tape():
    """What `Feed.tape` holds with a card awaited, missed, face down and left over. It leaves a round open."""
    floor.open(dealer=floor.dealer2)
    shoe = ReadingShoe(floor)
    tapes = [Feed.objects.get().tape]
    shoe.draw("2C")
    floor.deal()
    floor.enter("TS")
    shoe.draw("9D 5H 7C 4S")
    tapes.append(Feed.objects.get().tape)
    reads = {slot["read"] for tape in tapes for slot in tape["slots"]}
    return {"fields": sampled_fields(*tapes), "a slot's read": sorted(reads)}


def _rounds():
    auditor = floor.api("auditor")
    paths = [f"tables/BJ1/rounds/{number}" for number in range(1, 6)] + ["tables/CR1/rounds/1"]
    return sampled_fields(*(_json(auditor.get(path)) for path in paths))


def _reports():
    auditor = floor.api("auditor")
    reports = {}
    for report in _json(auditor.get("reports")):
        filters = {each["name"]: each for each in report["filters"]}
        queries = [{}]
        for name in filters.keys() & {"by", "span"}:
            queries += [{name: choice["value"]} for choice in filters[name]["choices"]]
        pages = {}
        for query in queries:
            page = _json(auditor.get(f"reports/{report['name']}", **query))
            label = " ".join(f"{name}={value}" for name, value in query.items()) or "by default"
            pages[label] = {
                "columns": {column["key"]: column["kind"] for column in page["columns"]},
                "row keys": sorted({key for row in page["rows"] for key in row}),
                "total keys": sorted(page["total"]),
                "chart keys": sorted(page.get("chart", {})),
            }
        reports[report["name"]] = {"filters": {name: each["kind"] for name, each in filters.items()}, "pages": pages}
    return reports


def _replay():
    answers = []
    for game, entries, banker in [
        ("blackjack", "TS 9D 5H", None),
        ("blackjack", "TS 9D TH stand 9C", None),
        ("home_pontoon", "AS 9C KH 9H", 3),
    ]:
        rules = payouts.read_rules({"game": game})
        bets = payouts.read_bets([{"seat": 1, "main": "10"}], rules)
        answers.append(payouts.play(rules, bets, entries.split(), banker=banker).answer())
    return sampled_fields(*json.loads(json.dumps(answers)))
