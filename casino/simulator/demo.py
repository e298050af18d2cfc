"""The demo's casino: its past, the visitor's table and secrets, and the tables that play on."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from random import Random

from django.db import transaction

from audit.protection.job import watch
from casino.simulator import days, house
from casino.simulator.faults import Faults
from casino.simulator.floor import Floor, signed
from casino.simulator.house import STAFF, VISITOR, TablePlan
from casino.simulator.table import SimulatedTable
from casino.simulator.tray import PAR, racked
from payouts import Refusal
from tables import clock
from tables.actions import buy_ins, imports, people, periods, slips
from tables.actor import SYSTEM
from tables.clock import DAY, Calendar
from tables.models import Player, Staff, Table
from tables.models.table import DealtFrom, FewerTaps
from tables.procedures.past_days import PastDay
from tables.selectors.periods import closed_days

SEED = 11
"""With `PAST`, it gives the house a win each day and raises each of game protection's alerts.

That is luck, which any change to the simulator may end: tests/benchmarks/demo_start.py checks it.
"""
DAYS = 2
VISITORS_TABLE = TablePlan("BJ1", "Blackjack", settings={"fewer_taps": FewerTaps.HITS})
THREE_SIDE_BETS = {"21+3": "classic", "perfect_pairs": "classic", "buster": "classic"}
ROULETTE = {"edge": 27_027, "pace": 38, "dealt_from": DealtFrom.NO_CARDS}
PAST = (
    TablePlan(
        "BJ2",
        "Blackjack with three side bets",
        (14, 17.5),
        stays_open=False,
        rules={"game": "blackjack", "side_bets": THREE_SIDE_BETS, "side_bet_cap": "2500"},
        settings={"side_limits": {"perfect_pairs": {"max": 50_00}, "buster": {"max": 25_00}}},
    ),
    TablePlan(
        "SP1",
        "Spanish 21",
        (15, 15.7),
        stays_open=False,
        rules={"game": "spanish_21", "side_bets": {"match_the_dealer": "spanish"}},
        settings={"min_bet": 10_00},
    ),
    TablePlan(
        "AU1",
        "Australian Pontoon",
        (15, 15.7),
        stays_open=False,
        rules={"game": "australian_pontoon"},
        settings={"box_limit": True},
        behind=0.3,
    ),
    TablePlan("PT1", "Pontoon", (15, 15.7)),
    TablePlan("RL1", "Roulette", (14, 21), stays_open=False, settings=ROULETTE),
    TablePlan("CR1", "Home Pontoon", (15.5, 16.2), stays_open=False, pit="Card room", settings={"fee": 1_00}),
)
"""Its evenings are short, so that the first start is."""
LIVE = tuple(replace(plan, busy=TablePlan.busy, stays_open=True) for plan in PAST)
WARM_UP = timedelta(minutes=20)


@dataclass(frozen=True)
class Credentials:
    user: str
    password: str
    badge: str
    pin: str


def is_ready() -> bool:
    """The secrets are made last, so a first start that was cut short has none."""
    return Staff.objects.filter(username__in=STAFF).exclude(pin="").exists()


def fill(calendar: Calendar, progress: days.Progress | None = None) -> list[Credentials]:
    """Add whatever the casino lacks, up to this minute."""
    today = calendar.today()
    with clock.replaced(lambda: calendar.starts(today - DAYS * DAY)[0]):
        house.set_up([VISITORS_TABLE, *PAST])
        _import_history(today - DAYS * DAY)
    faults = Faults("BJ2", favours=0.6, spacing=15)  # bold and frequent, to show in so few rounds
    days.play_days(calendar, PAST, DAYS, SEED, faults, progress)
    now = clock.now()
    days.play(Floor(SEED, max(now - WARM_UP, calendar.starts(today)[0])), LIVE, now)
    watch()  # so that the inbox has its alerts from the first look
    with transaction.atomic():
        _open_for_visitor()
        _leave_work()
        return new_secrets()


def add_missing_tables() -> None:
    """A demo that an earlier version filled has fewer, and fewer staff."""
    tables = Table.objects.filter(code__in=[plan.code for plan in LIVE])
    if tables.count() < len(LIVE) or Staff.objects.filter(username__in=STAFF).count() < len(STAFF):
        house.set_up([VISITORS_TABLE, *LIVE])


@transaction.atomic
def new_secrets() -> list[Credentials]:
    made = []
    for staff in Staff.objects.filter(username__in=STAFF).order_by("pk"):
        password = "-".join(secrets.token_hex(2) for _ in range(4))
        pin = f"{secrets.randbelow(10**6):06}"
        people.save_staff(staff.pk, by=SYSTEM, password=password, pin=pin)
        made.append(Credentials(staff.username, password, staff.badge, pin))
    return made


def _open_for_visitor() -> None:
    floor = Floor(SEED, clock.now())
    table = SimulatedTable(floor, VISITORS_TABLE)
    if table.period:  # an interrupted `pitbook simulate` left it so
        table.pick_up()
        table.end_day(closing=True)
    by = signed(Staff.objects.get(username=VISITOR).actor, floor.pit_boss)
    periods.open_table(table.code, by=by, chips=racked(table.station.tray.chips, floor.casino.chips))


def _leave_work() -> None:
    """Something for the pit boss's inbox and for the cage."""
    floor = Floor(SEED, clock.now())
    if table := Table.objects.filter(code="RL1").exclude(period=None).first():
        buy_ins.buy_in(table.code, by=floor.pit_boss, amount=floor.casino.cash_alert, description="Gold waistcoat")
        slips.request_fill(table.code, by=floor.pit_boss, chips={100_00: 30})
        barred = people.save_player(by=SYSTEM, name="Demo Barred Player", bar=Player.Bar.BARRED)
        with suppress(Refusal):  # which raises the alert
            buy_ins.buy_in(table.code, by=floor.pit_boss, amount=100_00, player=barred.pk)


def _import_history(before: date) -> None:
    """Daily figures from the start of last year, for the reports to compare with."""
    end = min([before, *closed_days()])
    for table in Table.objects.filter(code__in=[plan.code for plan in PAST], periods=None):
        if past := list(_past_days(table, date(before.year - 1, 1, 1), end)):
            imports.import_days(table.code, by=SYSTEM, days=past)


def _past_days(table: Table, day: date, end: date) -> Iterator[PastDay]:
    chance = Random(f"{SEED}/{table.code}")
    opener = PAR
    usual = {"Blackjack": 2500, "Roulette": 9000}.get(table.game, 1200)
    while day < end:
        crowd = 1.4 if day.weekday() in (4, 5) else 1  # Fridays and Saturdays
        drop = round(usual * crowd * chance.uniform(0.6, 1.3) / 20) * 20_00
        fees = chance.randint(50, 110) * table.fee
        win = fees or round(drop * chance.gauss(0.17, 0.2) / 50) * 50
        left = opener - drop + win
        fills = max(0, PAR - left) // 1000_00 * 1000_00
        yield PastDay(day=day, opener=opener, fills=fills, closer=left + fills, drop=drop)
        day += DAY
        opener = left + fills
