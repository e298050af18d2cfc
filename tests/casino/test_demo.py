"""`pitbook demo`. Its past is cut short here; tests/benchmarks/demo_start.py starts the whole of it."""

from dataclasses import replace
from datetime import timedelta

import pytest

from casino import cli
from casino.commands import CommandError
from casino.serving import embedded
from casino.simulator import demo, house
from tables.actions import access
from tables.actor import SYSTEM
from tables.models import Alert, Dealer, Period, Record, Round, Table
from tests.casino.simulator.plans import BLACKJACK, PONTOON, simulate
from tests.floor import differences


@pytest.fixture
def start(db, time, monkeypatch, settings, capsys):
    """Run the command up to the point of serving, and give what it printed."""
    monkeypatch.setattr(demo, "DAYS", 1)
    monkeypatch.setattr(demo, "PAST", [replace(plan, busy=(14, 14.3)) for plan in demo.PAST])
    monkeypatch.setattr(house, "REGULARS_TO_A_TABLE", 5)
    monkeypatch.setattr(demo, "WARM_UP", timedelta(minutes=10))
    monkeypatch.setattr(embedded, "serve", lambda listener, *background: listener.close())
    settings.PITBOOK_DEMO = False

    def start(*options):
        cli.run("demo", ["--port", "0", *options])
        return capsys.readouterr()

    return start


def keep_to_one_table(monkeypatch):
    monkeypatch.setattr(demo, "PAST", demo.PAST[:1])
    monkeypatch.setattr(demo, "LIVE", demo.LIVE[:1])


def secrets(printed):
    return {user: rest for user, *rest in map(str.split, printed.out.splitlines()[1:])}


def assert_left_for_the_visitor():
    table = Table.objects.get(code="BJ1")
    assert (table.dealer.staff.username, table.period.closed_at, table.shoe.dealt) == ("dealer", None, 1)
    assert (table.min_bet, table.max_bet, list(table.rule_set.rules.side_bets)) == (5_00, 500_00, ["21+3"])
    assert not table.seats.exclude(sitting=None).exists()


def test_a_first_start_and_later_ones(start, settings, time):
    first = secrets(start())

    assert_left_for_the_visitor()
    assert Table.objects.get(code="BJ1").round is None
    assert settings.PITBOOK_DEMO
    assert list(first) == ["dealer", "pit", "pit2", "cashier", "cashier2", "security", "auditor", "admin", "observer"]
    for user, (password, badge, pin) in first.items():
        assert (
            access.sign_in(username=user, password=password).pk == access.prove_pin(by=SYSTEM, badge=badge, pin=pin).id
        )
    assert Table.objects.exclude(period=None).count() == 7
    played = {round.rule_set.rules for round in Round.objects.select_related("rule_set")}
    assert {"spanish_21", "australian_pontoon"} <= {rules.game for rules in played}
    assert max(len(rules.side_bets) for rules in played) == 3
    planted = {"unusual_cards", "tray_short"}  # a shoe that lacks tens, and chips taken from a tray
    assert {alert.kind for alert in Alert.objects.all()} == {"barred", "cash", *planted}
    short = {period.table_id for period in Period.objects.filter(imported=False) if (period.variance or 0) < 0}
    assert {alert.table_id for alert in Alert.objects.filter(kind="tray_short")} <= short
    assert Period.objects.filter(table__code="BJ2", day__year=2025, imported=True).count() == 365
    assert not Record.objects.filter(at__gt=time.now).exists()
    assert differences() == []

    records, later = Record.objects.count(), start()
    assert (later.out, Record.objects.count()) == ("", records)
    assert "--new-secrets" in later.err
    password = secrets(start("--new-secrets"))["pit"][0]
    assert password != first["pit"][0]
    assert access.sign_in(username="pit", password=password)

    # The simulator plays the days since, and keeps away from the visitor's table.
    length = Table.objects.get(code="BJ1").length
    time.passes(days=2)
    assert simulate(BLACKJACK, PONTOON)
    assert Table.objects.get(code="BJ1").length == length


def test_it_takes_over_a_simulated_casino(start, monkeypatch):
    keep_to_one_table(monkeypatch)
    simulate(replace(BLACKJACK, busy=(14, 14.3)))
    assert len(secrets(start())) == len(house.STAFF)
    assert_left_for_the_visitor()


def test_a_demo_with_fewer_tables_gets_the_rest(start, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(demo, "PAST", [])
        patched.setattr(demo, "LIVE", [])
        start()
    start()
    assert Table.objects.count() == 7
    assert all("Spanish 21" in dealer.games for dealer in Dealer.objects.all())


def test_a_first_start_that_was_cut_short_is_finished_by_the_next(start, monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    keep_to_one_table(monkeypatch)
    with monkeypatch.context() as patched:
        patched.setattr(demo, "new_secrets", interrupt)
        with pytest.raises(KeyboardInterrupt):
            start()
    assert len(secrets(start())) == len(house.STAFF)
    assert_left_for_the_visitor()


def test_it_refuses_a_real_casino(floor, start, settings):
    with pytest.raises(CommandError, match="a real casino's"):
        start()
    assert not settings.PITBOOK_DEMO
