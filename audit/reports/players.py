"""The players report: their ratings, summed for each player or sitting by sitting."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import Any, NamedTuple

from audit.reports import edge_unknown, since_closing
from audit.reports.fields import Grouping, PlayerId
from audit.reports.filters import TABLE, Filters
from audit.reports.query import Query
from audit.reports.report import THE_FLOOR, Report
from audit.reports.sheet import Column, Kind, Row, Sheet, columns, ratio
from tables.models import Sitting
from tables.ordering import natural
from tables.selectors.players import person
from tables.selectors.ratings import Rating, rate_sittings
from tables.selectors.sittings import RATED

CHUNK = 500
WHO = [Column("player_id", "No.", Kind.INTEGER), Column("player", "Player"), Column("card", "Card")]
SITTING = [Column("day", "Day", Kind.DATE), Column("table", "Table"), Column("started_at", "Sat down", Kind.TIME)]
BEHIND = Column("behind", "Betting behind", Kind.FLAG)
FIGURES = [
    Column("hours", "Hours", Kind.DECIMAL),
    Column("rounds", "Rounds", Kind.INTEGER),
    *columns(Kind.MONEY, buy_ins="Buy-ins", average_bet="Average bet", result="Player's result"),
    *columns(Kind.MONEY, handle="Handle", theoretical_win="Theoretical win", standard_deviation="Standard deviation"),
    Column("chips_in", "Chips in", Kind.MONEY, added=True),
    Column("chips_out", "Chips out", Kind.MONEY, added=True),
    *columns(Kind.FLAG, estimated="Estimated", unrated="Unrated"),
    Column("partial", "Entered hands only", Kind.FLAG, added=True),
]
NOTES = [
    "The result is the player's gain, and the theoretical win the house's.",
    "Players at a table share the dealer's hand, so their total has no standard deviation. The hold report has it.",
    "Where hands were not entered, a rating is the pit boss's estimate. A sitting that has none is marked unrated.",
    "Where only some were entered, it has the figures of those until a pit boss estimates the whole sitting.",
]


class PlayerFilters(Filters):
    by = Grouping("player", "sitting")
    table = TABLE
    player = PlayerId("Player's id or card")


class Who(NamedTuple):
    player_id: int
    player: str
    card: str


@dataclass
class Tally:
    """Ratings added up. A figure that no rating has is None."""

    sittings: int = 0
    minutes: int = 0
    rounds: int = 0
    buy_ins: int = 0
    staked: int = 0  # average bets, each times its rounds
    staked_rounds: int = 0
    result: int | None = None
    chips_in: int | None = None
    chips_out: int | None = None
    handle: int | None = None
    theoretical_win: int | None = None
    spread: int | None = 0  # the square of the standard deviation, while every rating has one
    estimated: bool = False
    partial: bool = False
    unrated: bool = False
    adjusted: bool = False
    without_odds: set[str] = field(default_factory=set)  # tables' codes

    def add(self, rating: Rating, adjusted: Container[int]) -> None:
        self.adjusted |= rating.sitting.id in adjusted
        self.sittings += 1
        self.minutes += rating.minutes
        self.rounds += rating.sitting.rounds
        self.buy_ins += rating.sitting.buy_ins
        self.estimated |= rating.estimated
        self.partial |= rating.partial
        if rating.edge_unknown:
            self.without_odds.add(rating.sitting.table.code)
        if rating.average_bet:
            rounds = _rounds_bet(rating)
            self.staked += rounds * rating.average_bet
            self.staked_rounds += rounds
        if rating.result is not None:
            self.result = (self.result or 0) + rating.result
        if rating.sitting.chips_in is not None:
            self.chips_in = (self.chips_in or 0) + rating.sitting.chips_in
        if rating.sitting.chips_out is not None:
            self.chips_out = (self.chips_out or 0) + rating.sitting.chips_out
        if rating.theoretical_win is None:
            self.unrated = True
        else:
            self.theoretical_win = (self.theoretical_win or 0) + rating.theoretical_win
            self.handle = (self.handle or 0) + (rating.handle or 0)
        if self.spread is None or rating.standard_deviation is None:
            self.spread = None
        else:
            self.spread += rating.standard_deviation**2

    def figures(self) -> dict[str, Any]:
        return {
            "sittings": self.sittings,
            "rounds": self.rounds,
            "buy_ins": self.buy_ins,
            "chips_in": self.chips_in,
            "chips_out": self.chips_out,
            "hours": ratio(self.minutes, 60),
            "average_bet": ratio(self.staked, 100 * self.staked_rounds),
            "result": self.result,
            "theoretical_win": self.theoretical_win,
            "handle": self.handle,
            "standard_deviation": None if self.spread is None else round(sqrt(self.spread)),
            "estimated": self.estimated,
            "partial": self.partial,
            "unrated": self.unrated,
            "adjusted": self.adjusted,
            **edge_unknown.cell(self.without_odds),
        }


def players(query: Query) -> Sheet:
    """Each player's time, buy-ins, average bet, result, handle and theoretical win."""
    found = Sitting.objects.filter(RATED, query.where(table="table__code"))
    if query["player"]:
        found = found.filter(player__in=person(query["player"]).records())
    ids = list(found.order_by("started_at", "id").values_list("id", flat=True))
    adjusted = since_closing.sittings(since_closing.reaching(query)) | since_closing.rated_again(found)
    whole = Tally()
    each = defaultdict[Who, Tally](Tally)
    for rating in _ratings(ids):
        whole.add(rating, adjusted)
        each[_who(rating)].add(rating, adjusted)
    total = whole.figures()
    if len(each) > 1:
        total["standard_deviation"] = None

    if query["by"] == "sitting":
        rows = (_sitting(rating, adjusted) for rating in _ratings(ids))
        sheet = Sheet("Players' sittings", [*WHO, *SITTING, *FIGURES, BEHIND], rows, len(ids), total, NOTES)
    else:
        best_first = sorted(each, key=lambda who: (-(each[who].theoretical_win or 0), natural(who.player), who))
        summed = (who._asdict() | each[who].figures() for who in best_first)
        sittings = Column("sittings", "Sittings", Kind.INTEGER)
        sheet = Sheet("Players", [*WHO, sittings, *FIGURES], summed, len(each), total, NOTES)
    return edge_unknown.noted(since_closing.marked(sheet, whole.adjusted), whole.without_odds)


def _ratings(ids: Sequence[int]) -> Iterator[Rating]:
    for start in range(0, len(ids), CHUNK):
        sittings = Sitting.objects.filter(id__in=ids[start : start + CHUNK]).order_by("started_at", "id")
        yield from list(rate_sittings(sittings))


def _who(rating: Rating) -> Who:
    player = rating.sitting.player.person
    return Who(player.id, str(player), player.card)


def _sitting(rating: Rating, adjusted: Container[int]) -> Row:
    sitting = rating.sitting
    where = {"day": sitting.day, "table": sitting.table.code, "started_at": sitting.started_at}
    alone = Tally()
    alone.add(rating, adjusted)
    return _who(rating)._asdict() | where | alone.figures() | {"behind": sitting.behind}


def _rounds_bet(rating: Rating) -> int:
    """Those that were entered, or else those that the table's pace gives."""
    if rating.estimated and not rating.partial:
        return max(1, rating.minutes * rating.sitting.table.pace // 60)
    return rating.sitting.rounds


PLAYERS = Report("players", "Players", players, PlayerFilters, THE_FLOOR)
