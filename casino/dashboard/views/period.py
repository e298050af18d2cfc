"""The page of one of a table's periods."""

from django.http import HttpRequest

from audit.reports import adjustments
from casino.dashboard.pages import Shown, page
from casino.dashboard.selectors.period import countings, remedied, told, variance_lines, win_lines
from casino.dashboard.selectors.totals import Totals
from tables.actor import Actor
from tables.models import Casino, Figure, Staff
from tables.permissions import OVERSEEING
from tables.selectors.counts import bought, corrections, period_for
from tables.selectors.interims import readings
from tables.selectors.markers import every_marker, followed
from tables.selectors.periods import as_adjusted
from tables.selectors.ratings import rate_sittings


@page("period", *OVERSEEING)
def period(request: HttpRequest, code: str, number: int, *, by: Actor) -> Shown:
    period = period_for(code, number, by)
    table = period.table
    adjusted = as_adjusted(period)
    changes = list(told(period, corrections(period)))
    later = list(adjustments.listed().filter(period=period).order_by("id"))
    buy_ins = list(period.buy_in_set.select_related("player__joined_to").order_by("-id"))
    should_hold = bought(adjusted, buy_ins)
    interims = readings(adjusted)
    latest_chips = {change.figure: change.chips for change in changes}
    return {
        "table": table,
        "period": period,
        "adjusted": adjusted,
        "takings": Totals.of([period]),
        "chips": sorted(Casino.objects.get().chips, reverse=True),
        "win_lines": list(win_lines(period, adjusted, changes)),
        "variance_lines": list(variance_lines(period, adjusted, changes)),
        "opener_chips": latest_chips.get(Figure.OPENER, period.opener_chips),
        "closer_chips": latest_chips.get(Figure.CLOSER, period.closer_chips),
        "corrected": {change.figure for change in changes},
        "corrections": changes,
        "first_amounts": {change.buy_in: change.fact.was for change in reversed(changes)},
        "adjustments": later,
        "win_adjustment": adjustments.effect_on_win(later),
        "should_hold": should_hold,
        "countings": countings(adjusted, should_hold),
        "interims": interims,
        "counters": Staff.objects.in_bulk({reading.count.by_id for reading in interims}),
        "remedied": remedied(period),
        "buy_ins": buy_ins,
        "still_open": {marker.id: marker.open for marker in followed(every_marker().filter(period=period))},
        "repayments": period.repayments.select_related("marker", "table", "by", "approver").order_by("id"),
        "slips": period.slips.select_related("table").order_by("number"),
        "ratings": list(rate_sittings(table.sittings.filter(day=period.day).order_by("-id"))),
    }
