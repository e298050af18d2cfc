"""Enters as an exception each month whose hold is far from the year before's."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date, timedelta

from audit.reports.hold import hold_of, year_before
from audit.reports.query import Query
from audit.reports.takings import Group, Takings, takings
from payouts import money
from tables.actions.oversight import flag
from tables.actor import SYSTEM
from tables.clock import DAY
from tables.facts.oversight import ExceptionNoted
from tables.models import HOUSE, Casino, Record

TOPIC = "hold_swing"
KEYS = ("month", "game")
ALL_GAMES = ""


def flag_swings() -> int:
    """Judge the months that are over and counted, game by game and as a whole. Says how many exceptions were new.

    It looks back a year, but not into the imported past, of which only last month is still news.
    """
    if not (casino := Casino.objects.first()):
        return 0
    this_month = casino.calendar.today().replace(day=1)
    founded = Record.objects.values_list("day", flat=True).get(stream=HOUSE, seq=1)
    first = max(this_month.replace(year=this_month.year - 1), min(founded, this_month - DAY).replace(day=1))
    query = Query(casino, {"from": first, "to": this_month - DAY})
    now, before, new = _by_month(takings(query, KEYS)), _by_month(year_before(query, KEYS)), 0
    for month, games in sorted(now.items()):
        if any(sums.estimated for sums in games.values()):
            continue
        earlier = before[month]
        if len(games.keys() | earlier.keys()) > 1:
            for both in games, earlier:
                both[ALL_GAMES] = Takings.total(both.values())
        for game, sums in sorted(games.items()):
            hold, then = hold_of(sums), hold_of(earlier.get(game, Takings()))
            if hold is not None and then is not None and abs(hold - then) > 100 * casino.hold_swing:
                new += flag(None, by=SYSTEM, finding=_swing(month, game, hold, then))
    return new


def _by_month(found: Mapping[Group, Takings]) -> dict[date, dict[str, Takings]]:
    months: dict[date, dict[str, Takings]] = defaultdict(dict)
    for (month, game), sums in found.items():
        months[month][game] = sums
    return months


def _swing(month: date, game: str, hold: int, then: int) -> ExceptionNoted:
    text = (
        f"{game or 'All games together'} held {money.text(hold)} % in {month:%Y-%m},"
        f" against {money.text(then)} % the year before."
    )
    last_day = (month + timedelta(days=31)).replace(day=1) - DAY
    return ExceptionNoted(topic=TOPIC, text=text, day=last_day, subject=f"{month:%Y-%m}:{game}")
