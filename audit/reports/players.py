"""The players report: their ratings, summed for each player or sitting by sitting."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import sqrt
from typing import Any

from audit.reports.query import DAYS, PLAYER, TABLE, Query, grouping
from audit.reports.report import THE_FLOOR, Report
from audit.reports.sheet import Column, Kind, Row, Sheet, columns, ratio
from tables.models import Sitting
from tables.selectors.ratings import Rating, rate_sittings

CHUNK = 500
WHO = [Column("player_id", "No.", Kind.INTEGER), Column("player", "Player"), Column("card", "Card")]
SITTING = [Column("day", "Day", Kind.DATE), Column("table", "Table"), Column("started_at", "Sat down", Kind.TIME)]
FIGURES = [
    Column("hours", "Hours", Kind.DECIMAL),
    Column("rounds", "Rounds", Kind.INTEGER),
    *columns(Kind.MONEY, buy_ins="Buy-ins", average_bet="Average bet", result="Player's result"),
    *columns(Kind.MONEY, handle="Handle", theoretical_win="Theoretical win", standard_deviation="Standard deviation"),
    *columns(Kind.FLAG, estimated="Estimated", unrated="Unrated"),
]
NOTES = [
    "The result is the player's gain, and the theoretical win the house's.",
    "Players at a table share the dealer's hand, so their total has no standard deviation. The hold report has it.",
    "Where hands were not entered, a rating is the pit boss's estimate. A sitting that has none is marked unrated.",
]


def players(query: Query) -> Sheet:
    """Each player's time, buy-ins, average bet, result, handle and theoretical win."""
    found = Sitting.objects.filter(query.where(table="table__code", player="player"))
    ids = list(found.order_by("started_at", "id").values_list("id", flat=True))
    whole, each = Counter[str](), defaultdict[tuple[int, str, str], Counter[str]](Counter)
    for rating in _ratings(ids):
        whole.update(sums := _sums(rating))
        each[_who(rating)].update(sums)
    total = _figures(whole) | ({"standard_deviation": None} if len(each) > 1 else {})
    if query["by"] == "sitting":
        rows = map(_sitting, _ratings(ids))
        return Sheet("Players' sittings", [*WHO, *SITTING, *FIGURES], rows, len(ids), total, NOTES)
    best_first = sorted(each, key=lambda who: (-each[who]["theoretical_win"], who))
    summed = (_named(who) | _figures(each[who]) for who in best_first)
    sittings = Column("sittings", "Sittings", Kind.INTEGER)
    return Sheet("Players", [*WHO, sittings, *FIGURES], summed, len(each), total, NOTES)


def _ratings(ids: Sequence[int]) -> Iterator[Rating]:
    for start in range(0, len(ids), CHUNK):
        sittings = Sitting.objects.filter(id__in=ids[start : start + CHUNK]).order_by("started_at", "id")
        yield from list(rate_sittings(sittings))


def _who(rating: Rating) -> tuple[int, str, str]:
    player = rating.sitting.player
    return player.id, str(player), player.card


def _named(who: tuple[int, str, str]) -> dict[str, Any]:
    return {column.key: value for column, value in zip(WHO, who, strict=True)}


def _sitting(rating: Rating) -> Row:
    sitting = rating.sitting
    where = {"day": sitting.day, "table": sitting.table.code, "started_at": sitting.started_at}
    return _named(_who(rating)) | where | _figures(_sums(rating))


def _sums(rating: Rating) -> dict[str, int]:
    """An average bet weighs by its rounds: those entered, or else those that the table's pace gives."""
    sitting = rating.sitting
    rounds = max(1, rating.minutes * sitting.table.pace // 60) if rating.estimated else sitting.rounds
    weight = rounds if rating.average_bet else 0
    return {
        "sittings": 1,
        "minutes": rating.minutes,
        "rounds": sitting.rounds,
        "buy_ins": sitting.buy_ins,
        "weight": weight,
        "staked": weight * (rating.average_bet or 0),
        "result": rating.result or 0,
        "results": int(rating.result is not None),
        "theoretical_win": rating.theoretical_win or 0,
        "handle": rating.handle or 0,
        "spread": (rating.standard_deviation or 0) ** 2,
        "no_spread": int(rating.standard_deviation is None),
        "estimated": int(rating.estimated),
        "unrated": int(rating.theoretical_win is None),
    }


def _figures(sums: Mapping[str, int]) -> dict[str, Any]:
    return {name: sums[name] for name in ("sittings", "rounds", "buy_ins")} | {
        "hours": ratio(sums["minutes"], 60),
        "average_bet": ratio(sums["staked"], 100 * sums["weight"]),
        "result": sums["result"] if sums["results"] else None,
        "theoretical_win": sums["theoretical_win"] if sums["unrated"] < sums["sittings"] else None,
        "handle": sums["handle"] if sums["unrated"] < sums["sittings"] else None,
        "standard_deviation": None if sums["no_spread"] else round(sqrt(sums["spread"])),
        "estimated": sums["estimated"] > 0,
        "unrated": sums["unrated"] > 0,
    }


PLAYERS = Report("players", "Players", players, (*DAYS, grouping("player", "sitting"), TABLE, PLAYER), THE_FLOOR)
