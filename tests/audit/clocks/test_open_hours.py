"""Open hours across a long silence, or records that step back."""

from datetime import timedelta
from importlib import import_module

from django.apps import apps
from django.db import connection
from django.db.models import Sum

from audit import nightly, rollups
from audit.models import HourRollup
from audit.rollups import presence
from tests.audit.clocks.watching import open_hours
from tests.floor import BLACKJACK, WIN


def test_records_that_step_back_with_no_word_of_it_are_summed_as_earlier_versions_stored_them(floor, time):
    for days in 3, -3:
        time.passes(days=days)
        floor.deal(WIN)
    time.passes(hours=1)
    floor.deal(WIN)
    assert open_hours() == 72


def test_a_leap_of_a_year_adds_only_a_week_of_open_hours(floor, time):
    time.passes(days=365)
    floor.deal(WIN)
    time.passes(hours=1)
    floor.deal(WIN)
    rollups.catch_up()
    assert HourRollup.objects.aggregate(time=Sum("open_time"))["time"] == (7 * 24 + 1) * 3_600_000


def test_an_upgrade_rolls_up_again_only_a_table_that_had_a_long_silence(floor, time, monkeypatch):
    with monkeypatch.context() as before:
        before.setattr(presence, "LONGEST_SILENCE", timedelta(days=99))
        time.passes(days=7, hours=1)
        floor.deal(WIN)
        floor.add_table("BJ2", BLACKJACK)
        floor.open("BJ2", floor.dealer2)
        rollups.catch_up()
    import_module("audit.migrations.0007_long_silences").start_again(apps, connection.schema_editor())
    assert [lag.table for lag in rollups.lags()] == ["BJ1"]
    rollups.catch_up()
    assert HourRollup.objects.aggregate(time=Sum("open_time"))["time"] == 7 * 24 * 3_600_000
    assert nightly.check()["intact"]
