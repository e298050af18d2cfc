"""A day in which every `Act` route is used, each in a state where it succeeds."""

from typing import NamedTuple

from django.urls import get_resolver

from payouts import money
from tables.actions import access, seats
from tables.api.routes import Act, Route
from tables.models import Alert, FloorException, Player, Token
from tests.floor import BLACKJACK, LOSE, PASSWORD, PIN, STAFF, TRAY, WIN, Api, refused

COUNT = {money.text(chip): count for chip, count in TRAY.items()}
BETS = [{"seat": 1, "main": "10"}]
BY_PIT, BY_CASHIER = ({"approval": {"badge": badge, "pin": PIN}} for badge in ("pit", "cashier2"))
WHY = {"reason": "A test"}


class Step(NamedTuple):
    api: Api
    token: str | None
    path: str
    body: dict

    def send(self, key=None):
        if "file" in self.body:
            return self.api.upload(self.path, key=key, **self.body)
        return self.api.post(self.path, self.body, key)

    @property
    def route(self):
        return route_of(get_resolver().resolve(f"/api/v1/{self.path}").func, "post")


def route_of(view, method):
    """The route that a view's method answers with, if it has one."""
    cells = getattr(getattr(getattr(view, "cls", None), method, None), "__closure__", None) or ()
    return next((cell.cell_contents for cell in cells if isinstance(cell.cell_contents, Route)), None)


def routes(kind=Act):
    views = [view for view in get_resolver().reverse_dict if callable(view)]
    return {route for view in views for method in ("get", "post") if isinstance(route := route_of(view, method), kind)}


def play_the_day(floor, time, do):
    """`do` is given each step. It must have it done, and return the answer."""
    tokens, api = {name: floor.token(name) for name in STAFF}, Api()  # one client, as each is slow to start

    def act(who, path, **body):
        token = tokens.get(who, who)
        api.client.defaults = {"HTTP_AUTHORIZATION": f"Bearer {token}"} if token else {}
        return do(Step(api, token, path, body))

    def at_table(who, path, **body):
        return act(who, f"tables/BJ1/{path}", **body)

    for part in _set_up, _play, _money, _markers, _day_end, _reader, _imports:
        part(floor, time, act, at_table)


def _set_up(floor, time, act, at_table):
    act("admin", "settings", name="Another Test Casino")
    pit = act("admin", "pits", name="Salon")["id"]
    rules = act("admin", "rule-sets", name="Eight decks", rules={**BLACKJACK, "decks": 8})["id"]
    act("admin", "tables", code="BJ2", pit=pit, rule_set=rules)
    act("admin", "tables/BJ2/settings", seat_count=5, fewer_taps="hits")
    staff = act("admin", "staff", username="new", name="Test new", role="dealer", badge="new", pin=PIN)["facts"][
        "staff"
    ]
    act("admin", f"staff/{staff}/licence", expires="2099-01-01", games=["Blackjack"])
    act("auditor", "me/pin", old_pin=PIN, pin=PIN)
    act("auditor", "me/password", old_password=PASSWORD, password=PASSWORD)
    act("admin", "tokens", staff=staff)
    act("admin", f"tokens/{Token.objects.latest('id').id}/revoke")
    floor.hire("observer", "observer")
    act("admin", "service-tokens", system="Loyalty", role="observer", expires="2099-01-01")
    act("pit", "tables/BJ2/assign", dealer=staff)
    act("admin", "staff", staff=staff, is_active=False)
    act("admin", f"staff/{staff}/erase")
    player = act("pit", "players", name="Test Player", card="1")["facts"]["player"]
    act("pit", "exclusions", people=[{"name": "Test Player"}])
    listed = Player.objects.get(bar="self_excluded").pk
    with refused("possible_match"):  # so that the answer also writes at a table
        seats.sit("BJ1", 7, by=floor.pit, player=player)
    act("pit", f"players/{player}/matches/{listed}", same=False)
    act("pit", f"players/{listed}/lift", **WHY)
    act("pit", f"players/{listed}/join", into=player)
    act("pit", f"players/{listed}/part", **WHY)
    act("admin", f"players/{player}/erase")
    # A secret is not told again to a retry, so each that is needed later is made aside.
    device = act("admin", "devices", table=floor.table().id, name="Spare")["facts"]["device"]
    act("admin", f"devices/{device}/revoke")
    act(None, "pairings", pairing_code=_pairing_code(floor, "tablet"))
    act(_paired(floor, "tablet"), "sign-ins", badge="dealer", pin=PIN)


def _pairing_code(floor, kind):
    return access.add_device(by=floor.admin, table=floor.table(), name=kind, kind=kind)[1]


def _paired(floor, kind):
    return access.pair_device(by=floor.admin, pairing_code=_pairing_code(floor, kind))[1]


def _play(floor, time, act, at_table):
    at_table("dealer", "leave")
    at_table("pit", "assign", dealer=floor.dealer2.id)
    at_table("dealer2", "leave")
    at_table("dealer", "take")
    at_table("pit", "limits", min_bet="5", side_limits={"21+3": {"max": "25"}}, box_limit=True)
    sitting = at_table("dealer", "seats/2/sit", description="Red hat")["id"]
    at_table("dealer", "seats/2/move", to=1)
    at_table("dealer", "burns", card="3C")
    at_table("dealer", "burns/undo")
    at_table("dealer", "burns", card="2C")
    at_table("dealer", "rounds", bets=[{"seat": 1, "main": "20"}])
    at_table("pit", "assign", dealer=floor.dealer2.id)
    at_table("pit", "call-off-relief")
    at_table("dealer", "rounds/1/bets", bets=BETS)
    at_table("dealer", "rounds/1/entries", step=0, entry="TS")
    at_table("dealer", "rounds/1/entries", step=1, entries=["undo", *WIN.split()])
    at_table("dealer", "rounds/1/correct", play=LOSE, difference="paid_now", **WHY, **BY_PIT)
    at_table("dealer", "rounds/1/payout", paid={"1": "5"}, recovered=True, **WHY, **BY_PIT)
    floor.deal("2S 3D")
    at_table("dealer", "rounds/2/close", net={"1": "10"}, **WHY, **BY_PIT)
    floor.deal("4S 5D")
    at_table("dealer", "rounds/3/void", **WHY, **BY_PIT)
    at_table("dealer", "cut-card")
    at_table("dealer", "shoes")
    at_table("dealer", "card-changes")
    at_table("pit", "suspend", **WHY)
    at_table("pit", f"sittings/{sitting}/rating", average_bet="25")
    at_table("pit", f"sittings/{sitting}/chips", chips_in="100")
    at_table("pit", "resume")
    at_table("dealer", "calls", **WHY)
    act("pit", f"alerts/{Alert.objects.latest('id').id}/answer", note="Seen")
    act("auditor", f"exceptions/{FloorException.objects.latest('id').id}/findings", text="In order")


def _money(floor, time, act, at_table):
    buy_in = at_table("dealer", "buy-ins", amount="20000", seat=1)["id"]
    at_table("dealer", "seats/1/leave")
    for answer, amount in ("decline", "100"), ("grant", "200"):
        asked = at_table("dealer", f"buy-ins/{buy_in}/correct", amount=amount, approval={"ask": True}, **WHY)
        act("pit", f"approvals/{asked['approval']}/{answer}")
    at_table("dealer", f"buy-ins/{buy_in}/correct", amount="300", **WHY, **BY_PIT)
    at_table("pit", "fills", chips={"25": 20})
    at_table("cashier", "slips/1/issue")
    floor.hire("security", "security")
    at_table("cashier", "slips/1/print")
    at_table("cashier", "slips/1/carry", approval={"badge": "security", "pin": PIN})
    at_table("pit", "periods/1/print", count="opener")
    at_table("dealer", "slips/1/sign", **BY_PIT)
    at_table("cashier", "slips/1/correct", chips={"25": 21}, **WHY, **BY_PIT)
    at_table("pit", "credits", chips={"100": 5})
    at_table("pit", "slips/2/void", **WHY, **BY_CASHIER)


def _markers(floor, time, act, at_table):
    player = act("pit", "players", name="Test Borrower", card="2")["facts"]["player"]
    act("pit2", f"players/{player}/credit", amount="1000", **WHY, **BY_PIT)
    marker = at_table("pit2", "markers", amount="2000", player=player, **BY_PIT)["id"]
    at_table("pit", f"markers/{marker}/print")
    repayment = at_table("dealer", f"markers/{marker}/repay", amount="500", paid_in="chips", **BY_PIT)["id"]
    at_table("dealer", f"repayments/{repayment}/correct", amount="600", **WHY, **BY_PIT)
    act("pit", "markers/transfer", markers=[marker], **BY_CASHIER)
    act("cashier", f"markers/{marker}/return", **WHY, **BY_PIT)


def _day_end(floor, time, act, at_table):
    act("admin", "settings", notes=["5", "50"], interim_minutes=60, prune_days=30)
    interim = at_table("pit", "interim-counts", tray="2000")["id"]
    at_table("pit", f"interim-counts/{interim}/correct", chips=COUNT, **WHY)
    at_table("pit", f"interim-counts/{interim}/strike-out", **WHY)
    time.passes(days=1)
    at_table("dealer", "roll-over", chips=COUNT, **BY_PIT)
    at_table("dealer", "periods/1/correct", count="closer", chips={**COUNT, "100.00": 151}, **WHY, **BY_PIT)
    at_table("cashier", "periods/1/count", notes={"50": 5}, **BY_CASHIER)
    at_table("cashier", "periods/1/recount", cash="300", **WHY, **BY_PIT)
    act("auditor", "closed-days", day="2026-03-10")
    at_table("dealer", "close", chips=COUNT, **BY_PIT)
    at_table("dealer", "open", chips=COUNT, **BY_PIT)
    act("auditor", "verifications")
    act("admin", "clock/confirm")
    act("auditor", "exports", report="hold", format="csv")


def _reader(floor, time, act, at_table):
    act("admin", "tables/BJ1/settings", face_down="all")
    act(reader := _paired(floor, "reader"), "reader/starts")
    at_table("dealer", "reader", on=False)
    at_table("dealer", "reader", on=True)
    at_table("dealer", "reader/remedies", remedy="missed")  # the burn
    floor.deal()
    for number, card in enumerate(["TS", "9D", "6H", "8C", "KS"], 1):
        act(reader, "reader/cards", number=number, card=card)
    floor.enter("hit")
    at_table("dealer", "rounds/4/turn", seat=1)


def _imports(floor, time, act, at_table):
    act("admin", "imports/staff", file=b"name,badge,role\nTest Imported,77,cashier")
    act("admin", "imports/tables", file=b"table,game\nR1,Roulette")
    act("admin", "imports/players", file=b"name,card\nTest Member,77")
    act("pit", "imports/exclusions", file=b"name,card\nTest Member,77")
    act("admin", "imports/history", file=b"day,table,drop,win\n2025-03-10,R1,100,10")
    box = f"day,table,period,cash\n{floor.period(number=2).day},BJ1,2,0"
    act("cashier", "imports/counts", file=box.encode(), **BY_CASHIER["approval"])
