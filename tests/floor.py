"""A small casino, made and played through the real actions."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from threading import Barrier
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connections

from audit.evidence.verdict import Broken
from audit.evidence.verify import Verification
from payouts import Invalid, Refusal, money
from tables.actions import access, betting, house, people, periods, rounds, slips
from tables.actor import SYSTEM, Role, Signer
from tables.errors import Problem
from tables.models import Period, Record, Staff, Table
from tests.as_served import AsServed

PIN = "2468"
PASSWORD = "a long made-up password"
TRAY = {100_00: 150, 25_00: 160, 5_00: 180, 1_00: 90, 50: 20}  # 20,000
BLACKJACK = {"game": "blackjack", "side_bets": {"21+3": "classic"}}
WIN, LOSE = "TS 9D TH stand 9C", "TS 9D 7H stand TC"  # one seat's plays
STAFF = {
    "dealer": Role.DEALER,
    "dealer2": Role.DEALER,
    "pit": Role.PIT_BOSS,
    "pit2": Role.PIT_BOSS,
    "cashier": Role.CASHIER,
    "cashier2": Role.CASHIER,
    "auditor": Role.AUDITOR,
    "admin": Role.ADMIN,
}


class Time:
    def __init__(self):
        self.now = datetime(2026, 3, 10, 20, tzinfo=UTC)

    def __call__(self):
        return self.now

    def passes(self, **delta):
        self.now += timedelta(**delta)


def chips(amount):
    """Any count that is worth an amount, which is decimal text or hundredths."""
    return dict(money.cut(money.read(amount) if isinstance(amount, str) else amount, TRAY))


def signed(by, second):
    return replace(by, second=Signer(second.id, second.role))


class Floor:
    """Each name in STAFF is an attribute that holds that person's Actor. It is also their user name and badge."""

    def __init__(self, **settings):
        self.casino = house.found_casino(by=SYSTEM, **{"name": "Test Casino", **settings})
        self.main_pit = house.save_pit(by=SYSTEM, name="Main")
        for name, role in STAFF.items():
            setattr(self, name, self.hire(name, role))
        self.approved = signed(self.dealer, self.pit)

    @classmethod
    def with_open_table(cls, **settings):
        floor = cls(**settings)
        floor.add_table("BJ1", BLACKJACK)
        floor.open()
        return floor

    def hire(self, name, role=Role.DEALER, games=("Blackjack", "Pontoon", "Roulette")):
        details = {"username": name, "name": f"Test {name}", "badge": name, "role": role}
        staff = people.save_staff(by=SYSTEM, password=PASSWORD, pin=PIN, **details)
        if role == Role.DEALER:
            people.license_dealer(staff.pk, by=SYSTEM, expires=date(2099, 1, 1), games=list(games))
        return staff.actor

    def add_table(self, code, rules=None, **settings):
        rule_set = house.save_rule_set(by=self.admin, name=f"{code} rules", rules=rules) if rules else None
        return house.add_table(by=self.admin, code=code, pit=self.main_pit, rule_set=rule_set, **settings)

    def table(self, code="BJ1"):
        return Table.objects.get(code=code)

    def period(self, code="BJ1", number=None):
        return Period.objects.get(table__code=code, number=number or self.table(code).period_count)

    def dealer_at(self, code="BJ1"):
        return self.table(code).dealer.staff.actor

    def open(self, code="BJ1", dealer=None, tray=TRAY):
        return periods.open_table(code, by=signed(dealer or self.dealer, self.pit), chips=tray)

    def deal(self, play="", bets=None, code="BJ1", banker=None):
        """Start a round, by default with 10 on seat 1, and enter `play`."""
        by = self.dealer_at(code)
        round = betting.start_round(code, by=by, bets=bets or [{"seat": 1, "main": "10"}], banker=banker)
        return rounds.enter(code, round.number, by=by, step=0, entries=play.split()) if play else round

    def enter(self, play, code="BJ1", by=None):
        round = self.table(code).round
        return rounds.enter(code, round.number, by=by or self.dealer_at(code), step=round.step, entries=play.split())

    def fill(self, amount, code="BJ1", request=slips.request_fill):
        slip = request(code, by=self.pit, chips=chips(amount))
        slips.issue_slip(code, slip.number, by=self.cashier)
        return slips.sign_slip(code, slip.number, by=signed(self.dealer_at(code), self.pit))

    def credit(self, amount, code="BJ1"):
        return self.fill(amount, code, slips.request_credit)

    def close(self, closer=None, code="BJ1", act=periods.close_table):
        """Close with this much in the tray, or with what it should hold."""
        tray = chips(self.period(code).tray if closer is None else closer)
        return act(code, by=signed(self.dealer_at(code), self.pit), chips=tray)

    def roll_over(self, closer=None, code="BJ1"):
        return self.close(closer, code, periods.roll_over)

    def count(self, cash=None, code="BJ1", number=None):
        """Count a box as holding this much, or what it should hold."""
        period = self.period(code, number)
        cash = period.buy_ins if cash is None else money.read(cash)
        return periods.count_drop(code, period.number, by=signed(self.cashier, self.cashier2), cash=cash)

    def token(self, name):
        return access.issue_token(by=SYSTEM, staff=Staff.objects.get(username=name))[1]

    def api(self, name):
        return Api(self.token(name))

    def differences(self):
        return differences()


def differences():
    """The first way in which the books differ from the journal, as `pitbook verify` finds it, in a list."""
    with closing(sqlite3.connect("")) as scratch:
        verification = Verification(scratch)
        try:
            verification.check_streams()
            verification.check_house_lists()
        except Broken as error:
            return [error.message]
    return []


class Api:
    def __init__(self, token=None):
        self.client = AsServed(headers={"Authorization": f"Bearer {token}"} if token else {})

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}", query)

    def post(self, path, body=None, key=None):
        raw = body if isinstance(body, str | bytes) else json.dumps(body or {})
        headers = {"Idempotency-Key": str(uuid4()) if key is None else key}
        return self.client.post(f"/api/v1/{path}", raw, content_type="application/json", headers=headers)

    def upload(self, path, file, key=None, **options):
        headers = {"Idempotency-Key": str(uuid4()) if key is None else key}
        form = {"file": SimpleUploadedFile("a file", file.encode() if isinstance(file, str) else file), **options}
        return self.client.post(f"/api/v1/{path}", form, headers=headers)


@contextmanager
def refused(code):
    """The block is refused with this code, and adds nothing to the journal but the refusal."""
    acts = Record.objects.exclude(kind__in=["refused", "alert_raised", "sign_in_failed"])
    before = acts.count()
    with pytest.raises((Refusal, Problem, Invalid)) as caught:
        yield caught
    assert getattr(caught.value, "code", "invalid") == code, caught.value
    assert acts.count() == before


def at_once(*calls):
    """Run each call in a thread of its own, all let go together. Returns what each returned or raised."""
    gate = Barrier(len(calls))

    def run(call):
        try:
            gate.wait()
            return call()
        except Exception as error:
            return error
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
