"""Enters as an exception each month whose hold is far from the year before's."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date, timedelta

from audit.reports.groups import Group
from audit.reports.query import Query
from audit.reports.takings import NOTHING, Takings, takings
from audit.reports.year_before import year_before
from payouts import money
from tables import steady
from tables.actions.oversight import flag
from tables.actor import SYSTEM
from tables.clock import DAY
from tables.facts.oversight import ExceptionNoted
from tables.models import HOUSE, Casino, Record

TOPIC = "hold_swing"
KEYS = ("month", "game")


def flag_swings() -> int:
    """Judge the months that are over and counted, game by game and as a whole. Says how many exceptions were new.

    It looks back a year, but not into the imported past, of which only last month is still news.
    """
    casino = Casino.objects.first()
    if not casino:
        return 0
    today, _ = casino.calendar.place(steady.reckon().for_jobs)
    this_month = today.replace(day=1)
    last = this_month - DAY
    founded = Record.objects.values_list("day", flat=True).get(stream=HOUSE, seq=1)
    a_year_ago = this_month.replace(year=this_month.year - 1)
    first = max(a_year_ago, min(founded, last).replace(day=1))
    query = Query(casino, {"from": first, "to": last})
    before = _by_month(year_before(query, KEYS))

    new = 0
    for month, games in sorted(_by_month(takings(query, KEYS)).items()):
        if any(sums.estimated for sums in games.values()):
            continue
        for game, hold, then in _holds(games, before[month]):
            if hold is None or then is None or abs(hold - then) <= 100 * casino.hold_swing:
                continue
            if flag(None, by=SYSTEM, finding=_swing(month, game, hold, then)):
                new += 1
    return new


def _holds(
    games: Mapping[str, Takings], before: Mapping[str, Takings]
) -> Iterator[tuple[str | None, int | None, int | None]]:
    """Each game, its hold and that of the year before. None stands for all the games, if there are several."""
    if len(games.keys() | before.keys()) > 1:
        yield None, Takings.total(games.values()).hold, Takings.total(before.values()).hold
    for game, sums in sorted(games.items()):
        yield game, sums.hold, before.get(game, NOTHING).hold


def _by_month(found: Mapping[Group, Takings]) -> dict[date, dict[str, Takings]]:
    months: dict[date, dict[str, Takings]] = defaultdict(dict)
    for (month, game), sums in found.items():
        months[month][game] = sums
    return months


def _swing(month: date, game: str | None, hold: int, then: int) -> ExceptionNoted:
    text = (
        f"{game or 'All games together'} held {money.shown(hold)} % in {month:%Y-%m},"
        f" against {money.shown(then)} % the year before."
    )
    last_day = (month + timedelta(days=31)).replace(day=1) - DAY
    return ExceptionNoted(topic=TOPIC, text=text, day=last_day, subject=f"{month:%Y-%m}:{game or ''}")
