"""The roll-ups follow the journal, however it is cut up and whoever else is at work."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from django.db import connection
from django.db.models import Sum

from audit import rollups
from audit.models import BetRollup, DealerRollup, HourRollup, ShiftRollup, ShoeRollup
from audit.reports import REPORTS
from payouts import Refusal
from tables.actions import betting, buy_ins, periods, remedies, shoes, superseding
from tables.models import BuyIn, Period, Shoe
from tests.audit.report_json import read
from tests.floor import LOSE, WIN

FLUSH = "2C 9C 5C double 9H 8H"
SIDE = [{"seat": 1, "main": "10", "side": {"21+3": "5"}, "riders": [{"kind": "coupon", "amount": "5"}]}]


def everything():
    return {
        model.__name__: Counter(tuple(row.values())[1:] for row in model.objects.values())
        for model in (ShiftRollup, BetRollup, HourRollup, DealerRollup, ShoeRollup)
    }


@pytest.fixture
def eventful(floor, time):
    """Two days with every kind of mishap, some reaching back into the first after it is closed."""
    mend = {"by": floor.approved, "reason": "A mistake"}
    buy_ins.buy_in("BJ1", by=floor.dealer, amount=200_00)
    for play, bets in (WIN, None), (FLUSH, SIDE), (LOSE, None):
        time.passes(seconds=20)
        floor.deal(play, bets)
    floor.enter("undo")
    with pytest.raises(Refusal):
        floor.enter("stand")
    floor.enter("9C")
    shoes.burn("BJ1", by=floor.dealer)
    shoes.change_shoe("BJ1", by=floor.dealer, reason="A bent card")
    time.passes(hours=3)
    remedies.correct_round("BJ1", 1, play=LOSE, difference="paid_now", **mend)
    remedies.record_payout("BJ1", 2, paid={1: 100_00}, recovered=False, **mend)
    floor.deal()
    betting.change_bets("BJ1", 4, by=floor.dealer, bets=[{"seat": 2, "main": "25"}])
    floor.enter("AS 4D")
    remedies.close_round("BJ1", 4, net={2: -25_00}, more_cards=2, **mend)
    time.passes(hours=7)
    floor.roll_over()
    remedies.void_round("BJ1", 3, **mend)
    floor.count(number=1)
    periods.close_day(by=floor.auditor, day=date(2026, 3, 10))
    remedies.void_round("BJ1", 2, **mend)
    superseding.correct_buy_in("BJ1", BuyIn.objects.get().id, amount=100_00, **mend)
    floor.deal(WIN)
    floor.deal("KD")
    remedies.suspend_entry("BJ1", by=floor.pit, reason="A rush")
    return floor


def test_they_agree_with_the_books(eventful):
    rollups.catch_up()
    shifts = ShiftRollup.objects.filter(late=False).values_list("period").order_by("period")
    summed = shifts.annotate(*map(Sum, ("rounds", "buy_ins", "played_win", "coupons")))
    booked = Period.objects.order_by("id").values_list("id", "round_count", "buy_ins", "played_win", "coupons")
    assert list(summed) == list(booked)
    assert set(ShoeRollup.objects.values_list("shoe", "dealt", "rounds")) == set(
        Shoe.objects.values_list("id", "dealt", "round_count")
    )


@pytest.mark.parametrize("batch", [1, 7])
def test_a_rebuild_gives_the_same_however_the_stream_is_cut(eventful, monkeypatch, batch):
    reports, rows = [read(name) for name in REPORTS], everything()
    assert rollups.catch_up() == rollups.behind() == 0
    ShoeRollup.objects.update(dealt=300)
    DealerRollup.objects.all().delete()
    monkeypatch.setattr(rollups, "BATCH", batch)
    assert rollups.rebuild() == eventful.table().length
    assert everything() == rows
    assert [read(name) for name in REPORTS] == reports


def test_bets_are_summed_by_rule_set_and_name(floor):
    floor.deal(FLUSH, SIDE)
    floor.deal(WIN, [{"seat": 1, "main": "30"}])
    rollups.catch_up()
    bets = BetRollup.objects.filter(rule_set=floor.table().rule_set)
    assert set(bets.values_list("bet", "handle", "win")) == {
        ("main", 50_00, -10_00),
        ("21+3", 5_00, -45_00),
        ("coupon", 5_00, 0),
    }


def test_jobs_that_run_at_once_count_each_record_once(live_floor, monkeypatch):
    for play in WIN, LOSE, LOSE:
        live_floor.deal(play)
    monkeypatch.setattr(rollups, "BATCH", 3)

    def work(job):
        try:
            job()
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, [rollups.catch_up, rollups.catch_up, rollups.rebuild, rollups.catch_up]))
    assert rollups.behind() == 0
    assert ShiftRollup.objects.aggregate(Sum("rounds"), Sum("played_win")) == {
        "rounds__sum": 3,
        "played_win__sum": 10_00,
    }
    assert ShoeRollup.objects.get().dealt == 13


def test_entries_alone_are_passed_over_without_being_read(floor, django_assert_num_queries):
    floor.deal("TS")
    rollups.catch_up()
    floor.enter("9D TH")
    with django_assert_num_queries(4):
        assert rollups.catch_up() == 2
    assert rollups.behind() == 0
    floor.enter("stand 9C")
    rollups.catch_up()
    in_steps = everything()
    rollups.rebuild()
    assert everything() == in_steps
