"""Books again, by the true time, what a table did while the clock was ahead."""

from collections import defaultdict
from datetime import date, datetime, timedelta

from django.db.models import Max, Min, Q

from tables.clock import DAY
from tables.facts.clock import DATED, CashRedated, ClockWasAhead, PeriodRebooked
from tables.journal.writer import Writer
from tables.models import BuyIn, Period, Record, Repayment, Slip, record_id
from tables.preconditions import is_closed
from tables.steady import Mistake


def find_wrong_records(write: Writer, mistake: Mistake) -> ClockWasAhead | None:
    """None if the table made no record by that clock, or has been booked again since."""
    table = write.table
    earlier = table.periods.filter(imported=False, opened_at__lt=mistake.wrong_from - mistake.ahead)
    since = earlier.aggregate(id=Max("id"))["id"] or record_id(table.id, 0)
    records = Record.objects.filter(stream=table.id, seq__gte=since - record_id(table.id, 0))
    mended_to = records.filter(kind=ClockWasAhead.kind).aggregate(seq=Max("seq"))["seq"] or 0
    wrong = records.filter(mistake.dated("at"), seq__gt=mended_to).aggregate(first=Min("seq"), last=Max("seq"))
    if not wrong["first"]:
        return None
    sittings = table.sittings.filter(mistake.dated("started_at") | mistake.dated("ended_at"))
    return ClockWasAhead(
        **wrong,
        wrong_from=mistake.wrong_from,
        milliseconds=mistake.ahead // timedelta(milliseconds=1),
        sittings=list(sittings.order_by("id").values_list("id", flat=True)),
    )


def rebook_periods(write: Writer, wrong: ClockWasAhead) -> None:
    """A closed day keeps its periods, and gains none."""
    periods = write.table.periods.filter(imported=False)
    taken: set[int] = set()
    for period in periods.filter(_made_in(write, wrong, "opened_at")).order_by("-number"):
        day = _true_day(write, period, wrong.true_time(period.opened_at))
        if day >= period.day or is_closed(write, period.day):
            continue
        rows = _rows_of(period, taken)
        taken.update(*rows.values())
        write.also(PeriodRebooked(period=period.id, number=period.number, was=period.day, day=day, rows=rows))


def redate_cash(write: Writer, wrong: ClockWasAhead) -> None:
    moved: dict[date, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for name, rows in ("buy_ins", BuyIn.objects), ("repayments", Repayment.objects):
        for id, at, was in (
            rows.filter(_made_in(write, wrong, "at")).order_by("id").values_list("id", "at", "clock_day")
        ):
            day, _ = write.casino.calendar.place(wrong.true_time(at))
            if day != was:
                moved[day][name].append(id)
    for day, ids in moved.items():
        write.also(CashRedated(clock_day=day, buy_ins=ids["buy_ins"], repayments=ids["repayments"]))


def _made_in(write: Writer, wrong: ClockWasAhead, time: str) -> Q:
    ids = record_id(write.table.id, wrong.first), record_id(write.table.id, wrong.last)
    return Q(id__range=ids, **{f"{time}__gte": wrong.wrong_from})


def _true_day(write: Writer, period: Period, opened_at: datetime) -> date:
    if write.table.periods.filter(number=period.number - 1, rolled_over=True).exists():
        opened_at += timedelta(minutes=write.casino.early_count_minutes)
    day, _ = write.casino.calendar.place(opened_at)
    while is_closed(write, day):
        day += DAY
    return day


def _rows_of(period: Period, taken: set[int]) -> dict[str, list[int]]:
    """The table's rows of its day from its opener on, but for those `taken` by later periods."""
    since = Q(id__range=(period.id, record_id(period.table_id + 1, 0)))
    rows = {}
    for name, model in DATED.items():
        its_own = since | Q(period=period) if model is Slip else since  # one may be asked for before a roll-over
        found = model._default_manager.filter(its_own & Q(day=period.day)).order_by("id").values_list("id", flat=True)
        if ids := [id for id in found if id not in taken]:
            rows[name] = ids
    return rows
