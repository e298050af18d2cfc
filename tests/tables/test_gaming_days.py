from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tables.actions import house
from tables.clock import DAY, Calendar
from tables.models import Round
from tests.floor import LOSE, WIN, Floor

LONDON = ZoneInfo("Europe/London")
SPRING, AUTUMN = date(2026, 3, 28), date(2026, 10, 24)


def local(day, hour, minute=0, fold=0):
    return datetime(day.year, day.month, day.day, hour, minute, tzinfo=LONDON, fold=fold).astimezone(UTC)


@pytest.mark.parametrize(("day", "hours"), [(SPRING, 23), (AUTUMN, 25), (date(2026, 6, 1), 24)])
def test_a_table_counted_ten_minutes_late_even_when_the_clocks_change(db, time, day, hours):
    time.now = local(day, 6)
    floor = Floor.with_open_table(time_zone="Europe/London")
    for moment in local(day, 14), local(day, 23), local(day + DAY, 1, 30, fold=1), local(day + DAY, 6, 5):
        time.now = moment
        floor.deal(WIN)
    time.now = local(day + DAY, 6, 10)
    floor.roll_over("19960")
    floor.deal(LOSE)
    booked = [(round.day, round.shift) for round in Round.objects.order_by("number")]
    assert booked == [(day, 2), (day, 3), (day, 3), (day, 3), (day + DAY, 1)]
    period = floor.count(number=1)
    assert (period.day, period.variance, floor.period().day) == (day, 0, day + DAY)
    assert period.closed_at - period.opened_at == timedelta(hours=hours, minutes=10)


def test_a_roll_over_just_before_the_days_end_opens_the_next_day(floor, time):
    time.passes(hours=9, minutes=45)
    floor.roll_over()
    round = floor.deal(WIN)
    assert (round.day, round.shift, floor.period(number=1).day) == (date(2026, 3, 11), 1, date(2026, 3, 10))


def test_with_shift_counts_a_round_goes_with_its_periods_shift(db, time):
    floor = Floor.with_open_table(count_each_shift=True)
    time.passes(hours=2, minutes=5)
    assert floor.deal(WIN).shift == 2
    assert floor.roll_over().shift == 3


def test_a_change_of_settings_moves_nothing(floor):
    floor.deal(WIN)
    house.change_settings(by=floor.admin, time_zone="Asia/Tokyo", shifts=["04:00", "16:00"])
    assert (Round.objects.get().day, Round.objects.get().shift) == (date(2026, 3, 10), 2)
    assert floor.differences() == []


@pytest.mark.parametrize("night", [SPRING, AUTUMN])
def test_a_day_that_starts_in_the_hour_that_changes_never_turns_back(night):
    calendar = Calendar("Europe/London", ("01:30", "09:00", "17:00"))
    places = [calendar.place(local(night, 22) + timedelta(minutes=10 * n)) for n in range(48)]
    assert places == sorted(places)
    assert set(places) == {(night, 3), (night + DAY, 1)}
