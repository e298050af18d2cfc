"""Walks every route as every role. A new route fails here until it is listed."""

import re

from django.test import Client
from django.urls import get_resolver

from tables.actions import access
from tables.models import Staff

CALLERS = {"D": "dealer", "P": "pit", "C": "cashier", "S": "security", "U": "auditor", "A": "admin"}
"""And T, a tablet; R, a reader. O, an observer, is added by `with_observer`."""
ANYONE, STAFF = "DPCSUATR-", "DPCSUA"

API = {
    "me": {"GET": STAFF + "TR"},
    "me/pin": {"POST": STAFF},
    "me/password": {"POST": STAFF},
    "schema": {"GET": STAFF},
    "pairings": {"POST": ANYONE},
    "sign-ins": {"POST": "T"},
    "devices": {"GET": "PUA", "POST": "A"},
    "devices/1": {"GET": "PUA"},
    "devices/1/revoke": {"POST": "PA"},
    "tokens": {"POST": "A"},
    "service-tokens": {"GET": "UA", "POST": "A"},
    "tokens/1/revoke": {"POST": STAFF},
    "settings": {"GET": "PUA", "POST": "A"},
    "clock/confirm": {"POST": "UA"},
    "pits": {"GET": "PUA", "POST": "A"},
    "pits/1": {"GET": "PUA"},
    "rule-sets": {"GET": "PUA", "POST": "A"},
    "rule-sets/1": {"GET": "PUA"},
    "staff": {"GET": "PUA", "POST": "A"},
    "staff/1": {"GET": "PUA"},
    "staff/1/licence": {"POST": "A"},
    "staff/1/erase": {"POST": "A"},
    "players": {"GET": "DPUA", "POST": "PA"},
    "players/1": {"GET": "PUA"},
    "players/1/erase": {"POST": "A"},
    "players/1/join": {"POST": "PA"},
    "players/1/part": {"POST": "PA"},
    "players/1/lift": {"POST": "PA"},
    "players/1/matches/1": {"POST": "P"},
    "exclusions": {"POST": "PA"},
    "imports/staff": {"POST": "A"},
    "imports/tables": {"POST": "A"},
    "imports/players": {"POST": "A"},
    "imports/exclusions": {"POST": "PA"},
    "imports/counts": {"POST": "C"},
    "imports/history": {"POST": "A"},
    "matches": {"GET": "PUA"},
    "tables": {"GET": "PCUA", "POST": "A"},
    "tables/BJ1": {"GET": "DPUAT"},
    "tables/BJ1/settings": {"GET": "PUA", "POST": "A"},
    "tables/BJ1/rounds": {"POST": "D"},
    "tables/BJ1/rounds/1": {"GET": "DPU"},
    "tables/BJ1/rounds/1/bets": {"POST": "D"},
    "tables/BJ1/rounds/1/entries": {"POST": "D"},
    "tables/BJ1/rounds/1/correct": {"POST": "DP"},
    "tables/BJ1/rounds/1/void": {"POST": "DP"},
    "tables/BJ1/rounds/1/close": {"POST": "DP"},
    "tables/BJ1/rounds/1/payout": {"POST": "DP"},
    "tables/BJ1/rounds/1/turn": {"POST": "D"},
    "tables/BJ1/reader": {"GET": "DPUT", "POST": "DP"},
    "tables/BJ1/reader/remedies": {"POST": "D"},
    "reader/starts": {"POST": "R"},
    "reader/cards": {"POST": "R"},
    "tables/BJ1/shoes": {"POST": "DP"},
    "tables/BJ1/card-changes": {"POST": "DP"},
    "tables/BJ1/burns": {"POST": "DP"},
    "tables/BJ1/burns/undo": {"POST": "DP"},
    "tables/BJ1/cut-card": {"POST": "DP"},
    "tables/BJ1/take": {"POST": "D"},
    "tables/BJ1/assign": {"POST": "P"},
    "tables/BJ1/call-off-relief": {"POST": "DP"},
    "tables/BJ1/leave": {"POST": "DP"},
    "tables/BJ1/calls": {"POST": "D"},
    "tables/BJ1/seats/1/sit": {"POST": "DP"},
    "tables/BJ1/seats/1/move": {"POST": "DP"},
    "tables/BJ1/seats/1/leave": {"POST": "DP"},
    "tables/BJ1/sittings/1/rating": {"POST": "P"},
    "tables/BJ1/sittings/1/chips": {"POST": "P"},
    "tables/BJ1/suspend": {"POST": "P"},
    "tables/BJ1/resume": {"POST": "P"},
    "tables/BJ1/open": {"POST": "DP"},
    "tables/BJ1/roll-over": {"POST": "DP"},
    "tables/BJ1/close": {"POST": "DP"},
    "tables/BJ1/limits": {"POST": "P"},
    "tables/BJ1/periods": {"GET": "PU"},
    "tables/BJ1/periods/1/correct": {"POST": "DP"},
    "tables/BJ1/periods/1/print": {"POST": "PU"},
    "tables/BJ1/periods/1/buy-ins": {"GET": "PU"},
    "tables/BJ1/periods/1/count": {"POST": "C"},
    "tables/BJ1/periods/1/recount": {"POST": "C"},
    "tables/BJ1/periods/1/box-counts": {"GET": "PU"},
    "tables/BJ1/periods/1/interim-counts": {"GET": "PU"},
    "tables/BJ1/interim-counts": {"POST": "P"},
    "tables/BJ1/interim-counts/1/correct": {"POST": "P"},
    "tables/BJ1/interim-counts/1/strike-out": {"POST": "P"},
    "tables/BJ1/buy-ins": {"POST": "DP"},
    "tables/BJ1/buy-ins/1/correct": {"POST": "DP"},
    "tables/BJ1/markers": {"GET": "DPU", "POST": "DP"},
    "tables/BJ1/markers/1/print": {"POST": "PU"},
    "tables/BJ1/markers/1/repay": {"POST": "DP"},
    "tables/BJ1/repayments/1/correct": {"POST": "DP"},
    "markers": {"GET": "PCU"},
    "markers/transfer": {"POST": "PC"},
    "markers/1/return": {"POST": "PC"},
    "players/1/credit": {"GET": "PU", "POST": "P"},
    "tables/BJ1/fills": {"POST": "P"},
    "tables/BJ1/credits": {"POST": "P"},
    "tables/BJ1/slips/1/issue": {"POST": "C"},
    "tables/BJ1/slips/1/carry": {"POST": "DPCS"},
    "tables/BJ1/slips/1/print": {"POST": "PCU"},
    "tables/BJ1/slips/1/sign": {"POST": "DP"},
    "tables/BJ1/slips/1/void": {"POST": "PC"},
    "tables/BJ1/slips/1/correct": {"POST": "PC"},
    "rotation": {"GET": "PU"},
    "ratings": {"GET": "PU"},
    "ratings/changes": {"GET": "PU"},
    "records": {"GET": "U"},
    "cash-outs": {"GET": "PCU"},
    "slips": {"GET": "PCU"},
    "boxes": {"GET": "PCU"},
    "inbox": {"GET": "PCU"},
    "alerts/1/answer": {"POST": "P"},
    "approvals/1/grant": {"POST": "DPC"},
    "approvals/1/decline": {"POST": "DPC"},
    "exceptions/1/findings": {"POST": "U"},
    "closed-days": {"POST": "U"},
    "troubles": {"GET": "UA"},
    "troubles/past": {"GET": "UA"},
    "verifications": {"GET": "U", "POST": "U"},
    "reports": {"GET": "PCUA"},
    "reports/hold": {"GET": "PU"},
    "exports": {"GET": "PCUA", "POST": "PCUA"},
    "exports/1": {"GET": "PCUA"},
    "exports/1/file": {"GET": "PCUA"},
}
PAGES = {
    "": ANYONE,
    "healthz": ANYONE,
    "readyz": ANYONE,
    "metrics": "",  # it has a token of its own
    "sign-in": ANYONE,
    "sign-out": STAFF,
    "account": STAFF,
    "api/": ANYONE,
    "api/v1/docs": STAFF,
    "start": "A",
    "bar": "PCU",
    "demo": ANYONE,  # a 404 outside the demo
    "tablet": ANYONE,  # an empty shell until it is paired
    "tablet-worker.js": ANYONE,
    "tablet/version": ANYONE,
    "tablet/files/1": ANYONE,
    "imports": "PCA",
    "floor": "PU",
    "floor/changes": "PU",
    "inbox": "PCU",
    "rotation": "PU",
    "tables/BJ1": "PU",
    "tables/BJ1/periods/1": "PU",
    "tables/BJ1/periods/1/paper/1": "PU",
    "tables/BJ1/slips/1/paper": "PCU",
    "tables/BJ1/markers/1/paper": "PU",
    "tables/BJ1/rounds": "PU",
    "tables/BJ1/rounds/1": "PU",
    "players": "PU",
    "players/1": "PU",
    "markers": "PCU",
    "markers/1": "PCU",
    "cage": "C",
    "cage/book": "C",
    "cage/cash-outs": "C",
    "carry": "S",
    "days": "PU",
    "days/2026-03-10": "PU",
    "exceptions": "PU",
    "reports": "PCUA",
    "reports/hold": "PU",
    "trail": "U",
    "troubles": "UA",
    "troubles/banner": "UA",
    "evidence": "U",
    "downloads": "PCUA",
}
SAMPLES = {"code": "BJ1", "name": "hold", "day": "2026-03-10"}


OBSERVER_ALSO = {
    "GET records",
    "POST me/pin",
    "POST me/password",
    "POST tokens/1/revoke",
    "POST exports",
    "POST pairings",
}


def with_observer(who, method, path):
    """An observer reads what a pit boss reads, and writes only what changes nothing of the casino's."""
    reads = method == "GET" and "P" in who and path != "imports"
    return f"{who}O" if reads or f"{method} {path}" in OBSERVER_ALSO else who


def addresses(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern).lstrip("^")
        if hasattr(pattern, "url_patterns"):
            yield from addresses(pattern.url_patterns, route)
        else:
            route = re.sub(r"\(\?P<\w+>.*\)\$?", "x", route)
            yield re.sub(r"<(?:\w+:)?(\w+)>", lambda part: SAMPLES.get(part[1], "1"), route)


def test_every_route_is_listed():
    found = {address for address in addresses() if not address.startswith("admin/")}
    assert found == {f"api/v1/{path}" for path in API} | set(PAGES)


def test_each_api_route_is_open_to_its_roles_and_no_others(floor):
    floor.hire("security", "security")
    floor.hire("observer", "observer")
    secrets = {letter: floor.token(name) for letter, name in (CALLERS | {"O": "observer"}).items()}
    for letter, kind in ("T", "tablet"), ("R", "reader"):
        code = access.add_device(by=floor.admin, table=floor.table(), name=kind, kind=kind)[1]
        secrets[letter] = access.pair_device(by=floor.admin, pairing_code=code)[1]
    client = Client()

    def admitted(method, path, letter):
        # A write without a key gets as far as a 400 and does nothing.
        headers = {"Authorization": f"Bearer {secrets[letter]}"} if letter in secrets else {}
        status = client.generic(method, f"/api/v1/{path}", headers=headers).status_code
        assert status < 500
        return status not in (401, 403, 405)

    for path, expected in API.items():
        methods = ("GET", "POST", "PUT", "DELETE")
        found = {m: "".join(letter for letter in ANYONE + "O" if admitted(m, path, letter)) for m in methods}
        allowed = {method: with_observer(who, method, path) for method, who in expected.items()}
        assert {method: who for method, who in found.items() if who} == allowed, path


def test_each_page_is_open_to_its_roles_and_no_others(floor):
    floor.hire("security", "security")
    clients = {letter: Client() for letter in STAFF + "-O"}
    floor.hire("observer", "observer")
    for letter, name in (CALLERS | {"O": "observer"}).items():
        clients[letter].force_login(Staff.objects.get(username=name))

    def admitted(path, letter):
        response = clients[letter].get(f"/{path}")
        assert response.status_code < 500, path
        return response.status_code != 403 and not response.get("Location", "").startswith("/sign-in?")

    for path in (address for address in addresses() if address.startswith("admin/")):
        assert {letter for letter in clients if admitted(path, letter)} <= {"A"}, path
    for path, expected in (PAGES | {"admin/": "A"}).items():
        allowed = with_observer(expected.replace("TR", ""), "GET", path)
        assert "".join(letter for letter in clients if admitted(path, letter)) == allowed, path
