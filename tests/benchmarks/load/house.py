"""The casino that is put under load. Django must be set up before this is imported."""

import random
from datetime import date

from django.test import Client
from django.utils.crypto import get_random_string

from audit import rollups
from audit.protection.job import watch
from tables.actions import access, house, people
from tables.actor import SYSTEM, Role
from tables.facts.seats import PlayerSat
from tables.journal.transaction import writing
from tables.models import Casino, Player, Staff, Table
from tables.players import register
from tests.benchmarks import history
from tests.floor import BLACKJACK, Floor

TABLES_TO_A_PIT = 20
SEATS = range(1, 8)
VIEWERS = 10


def build(tables, rounds):
    """With a history, and every table open with a dealer and seven players."""
    floor = Floor(simulated=True)
    rule_set = house.save_rule_set(by=floor.admin, name="House rules", rules=BLACKJACK)
    codes = [f"BJ{n}" for n in range(1, tables + 1)]
    for n, code in enumerate(codes):
        if n % TABLES_TO_A_PIT == 0:
            pit = house.save_pit(by=SYSTEM, name=f"Pit {n // TABLES_TO_A_PIT + 1}")
        house.add_table(by=floor.admin, code=code, pit=pit, rule_set=rule_set)
        dealer = _hire(f"dealer-{code.lower()}", Role.DEALER)
        people.license_dealer(dealer.pk, by=SYSTEM, expires=date(2099, 1, 1), games=["Blackjack"])
    history.deal_days(codes, rounds, days=2, seed=1)
    for table in Table.objects.select_related("dealer__staff"):
        floor.open(table.code, table.dealer.staff.actor, history.chips(history.OPENER))
    _seat_guests(codes, floor.pit)
    rollups.catch_up()
    while watch()["shoes"]:
        pass
    return floor


def sign_in_at_a_tablet(table):
    """The token of its dealer."""
    code = access.add_device(by=SYSTEM, table=table, name=f"{table.code} tablet")[1]
    device, _ = access.pair_device(by=SYSTEM, pairing_code=code)
    return access.let_in(table.dealer_id, by=SYSTEM, device=device.pk)[1]


def sign_in_a_pit_boss():
    """The cookies of their browser."""
    browser = Client()
    browser.force_login(_hire(f"pit-{get_random_string(8).lower()}", Role.PIT_BOSS))
    return f"sessionid={browser.cookies['sessionid'].value}; csrftoken={get_random_string(32)}"


def shoes():
    """Each call of the result gives one table's."""
    played = [list(history.play_shoe(random.Random(seed), players=len(SEATS))) for seed in range(10)]
    return lambda: random.sample(played, len(played))


def _seat_guests(codes, by):
    """As `seats.sit` would, but a table at a time, and with all the guests stored at once."""
    today = Casino.objects.get().calendar.today()
    descriptions = [f"Guest {seat} of {code}" for code in codes for seat in SEATS]
    guests = [Player(name=words, description=words, guest_on=today, met_on=today) for words in descriptions]
    register.store_new(guests)
    for code in codes:
        with writing(code, by=by) as write:
            for seat in SEATS:
                write(PlayerSat(seat=seat, player=guests.pop(0).pk))


def _hire(name, role) -> Staff:
    """With no password or PIN, since hashing one is slow."""
    return people.save_staff(by=SYSTEM, username=name, name=f"Test {name}", badge=name, role=role)
