from datetime import date

import pytest

from payouts import Invalid, Refusal
from tables.actions import periods
from tables.actions.imports import PastDay, import_days
from tables.models import FloorException, Period


def past(day=date(2025, 3, 10), **changes):
    figures = {"opener": 20000_00, "fills": 5000_00, "credits": 1000_00, "closer": 17500_00, "drop": 8000_00}
    return PastDay(day=day, **figures | changes)


def test_a_past_day_is_a_closed_and_counted_period(floor):
    import_days("BJ1", by=floor.admin, days=[past()])
    period = Period.objects.get(imported=True)
    assert (period.day, period.game, period.win, period.drop) == (date(2025, 3, 10), "Blackjack", 1500_00, 8000_00)
    assert (period.estimated, period.incomplete, period.variance, period.box_variance) == (False, True, None, 0)
    assert floor.differences() == []


def test_it_leaves_the_live_period_and_the_last_closer_alone(floor):
    live = floor.table().period_id
    import_days("BJ1", by=floor.admin, days=[past()])
    assert floor.table().period_id == live
    floor.close()
    import_days("BJ1", by=floor.admin, days=[past(date(2025, 3, 11))])
    assert floor.open().number == 2
    assert not FloorException.objects.exists()


@pytest.mark.parametrize(
    ("day", "code"),
    [(date(2026, 3, 10), "day_not_over"), (date(2026, 3, 1), "day_closed"), (date(2025, 3, 10), "day_booked")],
)
def test_a_day_that_is_running_closed_or_booked_is_refused(floor, day, code):
    periods.close_day(by=floor.auditor, day=date(2026, 3, 1))
    with pytest.raises(Refusal) as refused:
        import_days("BJ1", by=floor.admin, days=[past(), past(day)])
    assert refused.value.code == code
    assert not Period.objects.filter(imported=True).exists()


def test_no_figure_is_negative():
    with pytest.raises(Invalid, match="drop"):
        past(drop=-1)
