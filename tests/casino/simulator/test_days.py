"""Whole days, played through the actions."""

from collections import Counter
from datetime import date
from itertools import pairwise

import pytest
from django.db import transaction

from casino.simulator import dealing
from casino.simulator.croupier import Croupier
from casino.simulator.faults import Faults
from casino.simulator.house import TablePlan
from casino.simulator.mistakes import HONEST
from tables.facts import rounds as round_facts
from tables.models import Alert, Assignment, ClosedDay, FloorException, Period, Record, Round, Shoe, Sitting, Table
from tests.casino.simulator.plans import BLACKJACK, CARD_ROOM, PONTOON, ROULETTE, simulate
from tests.floor import differences

pytestmark = pytest.mark.usefixtures("db", "time")
SHORT = TablePlan("BJ1", "Blackjack", (14, 14.5), stays_open=False)


def variances():
    return [period.variance for period in Period.objects.filter(incomplete=False)]


def test_without_faults_nobody_errs():
    rounds = simulate(BLACKJACK, PONTOON, ROULETTE, CARD_ROOM, count=2)

    assert rounds == Round.objects.filter(status="settled").count() == Round.objects.count() > 200
    assert variances() == [0] * 6
    assert not FloorException.objects.exists()
    assert not Record.objects.filter(kind__in=["refused", "undone"]).exists()
    assert differences() == []
    assert set(Period.objects.values_list("day", flat=True)) == {date(2026, 3, 8), date(2026, 3, 9)}
    assert not Period.objects.filter(counted=None).exists()
    assert [closed.day for closed in ClosedDay.objects.all()] == [date(2026, 3, 8)]
    assert [period.table.code for period in Period.objects.filter(rolled_over=True)] == ["PT1"]
    assert all(period.win == period.round_count * 1_00 > 0 for period in Period.objects.filter(table__code="CR1"))
    assert Sitting.objects.filter(table__code="RL1", estimated_bet__gt=0).exists()
    done = {"marker_numbered", "marker_repaid", "slip_carried", "slip_printed", "cards_changed", "chips_noted"}
    done |= {"credit_limit_set", "marker_transferred"}
    assert done <= set(Record.objects.values_list("kind", flat=True))
    assert not Period.objects.filter(interim_at=None).exists()
    assert not Alert.objects.exclude(kind="cash").exists()
    assert all(0.64 < shoe.dealt / shoe.cards < 0.83 for shoe in Shoe.objects.filter(cut_card_out=True))
    for stream in Table.objects.values_list("id", flat=True):
        times = list(Record.objects.filter(stream=stream).order_by("seq").values_list("at", flat=True))
        assert times == sorted(times)
    for last, this in pairwise(Assignment.objects.order_by("dealer", "started_at")):
        assert last.dealer_id != this.dealer_id or last.ended_at <= this.started_at


def test_each_tables_variance_is_what_was_planted():
    faults = Faults("BJ1", spacing=3)
    simulate(TablePlan("BJ1", "Blackjack", (14, 16), stays_open=False), PONTOON, faults=faults)

    assert {period.table.code: period.variance for period in Period.objects.all()} == faults.variances()
    assert all(faults.variances().values())
    assert Alert.objects.filter(kind="tray_short", table__code="BJ1").exists()
    assert FloorException.objects.filter(kind="recount").count() == 1
    kinds = {fault.kind: fault for fault in faults.planted if fault.table == "BJ1"}
    assert kinds.keys() >= {mistake.kind for mistake in HONEST} | {"counter", "favouring_dealer", "tens_missing"}
    assert Round.objects.get(table__code="BJ1", number=kinds["void"].round).status == "void"
    assert Sitting.objects.filter(player=kinds["counter"].player, rounds__gt=0).exists()
    gone = Shoe.objects.get(pk=kinds["tens_missing"].shoe).gone
    assert sum(copies for card, copies in gone.items() if card[0] in "TJQK") / sum(gone.values()) < 0.26
    favours = [fault for fault in faults.planted if fault.kind.startswith("favour")]
    assert len(favours) > 1
    assert len({(fault.dealer, fault.player) for fault in favours}) == 1
    assert differences() == []


def test_the_tally_is_its_own_so_a_fault_in_the_books_shows(monkeypatch):
    book_period = round_facts.book_period

    def one_too_many(books, round, sign):
        book_period(books, round, sign)
        books.period.played_win += 1_00

    monkeypatch.setattr(round_facts, "book_period", one_too_many)
    rounds = simulate(SHORT)
    assert variances() == [-rounds * 1_00] != [0]


def test_the_same_seed_gives_the_same_play_on_any_date(time):
    def play(seed):
        with transaction.atomic():
            simulate(SHORT, seed=seed, faults=Faults("BJ1", spacing=3))
            played = list(Round.objects.order_by("number").values_list("bets", "play"))
            transaction.set_rollback(True)
        time.passes(days=3)
        return played

    assert play(1) == play(1) != play(2)


def test_a_second_run_plays_only_the_days_that_are_new(time):
    assert simulate(SHORT)
    records = Record.objects.count()
    assert simulate(SHORT, seed=2) == 0
    assert Record.objects.count() == records
    time.passes(days=1)
    assert simulate(SHORT, count=2)
    assert variances() == [0, 0]
    assert not FloorException.objects.exists()


@pytest.mark.parametrize("where", [(Croupier, "key"), (dealing, "deal")], ids=["in mid-round", "between rounds"])
def test_an_interrupted_run_is_carried_on(monkeypatch, where):
    real, calls = getattr(*where), Counter()

    def interrupted(*args):
        calls["all"] += 1
        if calls["all"] == 12:
            raise KeyboardInterrupt
        return real(*args)

    monkeypatch.setattr("casino.simulator.days.STEPS_TO_A_TRANSACTION", 1)
    monkeypatch.setattr(*where, interrupted)
    with pytest.raises(KeyboardInterrupt):
        simulate(SHORT)
    assert Round.objects.filter(status="open").exists() == (where[1] == "key")

    simulate(SHORT)
    assert [(period.variance, period.estimated) for period in Period.objects.all()] == [(0, False)]
    assert not FloorException.objects.exists()
