"""What follows from an open period's interim counts: its running win, and an alert if the tray has slipped."""

from zoneinfo import ZoneInfo

from django.db.models import Q

from payouts import money
from tables import wall_clock
from tables.facts.counts import RunningWinStated
from tables.facts.oversight import AlertRaised
from tables.journal.writer import Writer
from tables.models import Alert, Period
from tables.selectors.interims import Reading, Slippage, readings, slippages
from tables.selectors.periods import over_or_short

SHORT = "tray_short"
OVER = "tray_over"
CAME_RIGHT = "tray_came_right"


def review_interims(write: Writer, period: Period) -> None:
    """After a count, or a correction of one or of anything that went before one."""
    every = readings(period, lambda stored: write.with_changes(stored, period))
    if not every:
        return
    standing = [reading for reading in every if not reading.count.struck_out]
    _state_running_win(write, period, standing[-1] if standing else None)
    found = slippages(standing, write.casino.variance_limit)
    _tell(write, period, found[-1] if found else None)


def _state_running_win(write: Writer, period: Period, latest: Reading | None) -> None:
    now = (latest.count.at, latest.win, latest.drop) if latest else (None, None, None)
    if now == (period.interim_at, period.interim_win, period.interim_drop):
        return
    if latest:
        write.also(RunningWinStated(period=period.id, count=latest.count.id, win=latest.win, drop=latest.drop))
    else:
        write.also(RunningWinStated(period=period.id))


def _tell(write: Writer, period: Period, slippage: Slippage | None) -> None:
    """An alert's subject is all that it says of the tray, so the same is not said twice running."""
    about = f"period {period.id} "
    last = (
        Alert.objects.filter(table=period.table_id, id__gt=period.id, subject__startswith=about).order_by("id").last()
    )
    variance = (slippage.end.variance or 0) if slippage else 0
    if slippage and abs(variance) > write.casino.variance_limit:
        subject = f"{about}{slippage.end.count.id} {money.text(variance)}"
        if not last or last.subject != subject:
            write.also(_alert(write, period, slippage, subject))
    elif last and last.kind != CAME_RIGHT:
        if slippage:
            text = f"The tray has come right: it was {over_or_short(variance)} at {_when(write, slippage.end)}."
        else:
            text = "The tray has come right: as corrected, no count shows it short or over."
        write.also(AlertRaised(topic=CAME_RIGHT, text=text, subject=about))


def _alert(write: Writer, period: Period, slippage: Slippage, subject: str) -> AlertRaised:
    start = slippage.start.count if slippage.start else None
    end = slippage.end.count
    variance = slippage.end.variance or 0
    rounds = period.rounds.filter(number__gt=start.last_round if start else 0, number__lte=end.last_round)
    dealt = list(rounds.order_by("number").values_list("number", "dealer"))
    there = Q(ended_at=None) | Q(ended_at__gt=start.at if start else period.opened_at)
    spells = write.table.assignments.filter(there, id__lt=end.id).order_by("id")
    dealers = dict.fromkeys([*(dealer for _, dealer in dealt), *spells.values_list("dealer", flat=True)])

    text = f"The tray is {over_or_short(variance)} at {_when(write, slippage.end)}."
    if slippage.amount == variance:
        text += " That arose"
    else:
        text += f" It {'gained' if slippage.amount > 0 else 'lost'} {money.shown(abs(slippage.amount))}"
    since = _when(write, slippage.start) if slippage.start else "the opener"
    text += f" after {since}, {_in_rounds([number for number, _ in dealt])}."
    return AlertRaised(
        topic=SHORT if variance < 0 else OVER,
        text=text,
        subject=subject,
        round=dealt[0][0] if dealt else None,
        evidence={Alert.DEALERS: list(dealers)},
    )


def _when(write: Writer, reading: Reading) -> str:
    return f"the count of {wall_clock.time_of_day(reading.count.at, ZoneInfo(write.casino.time_zone))}"


def _in_rounds(numbers: list[int]) -> str:
    if not numbers:
        return "with no round dealt"
    if len(numbers) == 1:
        return f"in round {numbers[0]}"
    return f"in rounds {numbers[0]} to {numbers[-1]}"
