"""Ratings: what each sitting came to, exactly where its hands were entered and by estimate elsewhere."""

from collections.abc import Iterator, Mapping
from datetime import date, datetime, timedelta
from fractions import Fraction

from django.db.models import Q, QuerySet
from msgspec import Struct

from payouts import money
from tables import clock
from tables.actor import Actor
from tables.models import Odds, Sitting
from tables.selectors.periods import amount

MILLION = 10**6


class Rating(Struct, frozen=True):
    """Amounts are hundredths. `result` is the player's gain, and `theoretical_win` the house's."""

    sitting: Sitting
    minutes: int
    estimated: bool
    average_bet: int | None
    result: int | None
    theoretical_win: int | None


class RatingView(Struct, frozen=True):
    sitting: int
    table: str
    player: int
    name: str
    started_at: datetime
    ended_at: datetime | None
    minutes: int
    rounds: int
    buy_ins: str
    estimated: bool
    average_bet: str | None
    result: str | None
    theoretical_win: str | None


def rate_sittings(sittings: QuerySet[Sitting]) -> Iterator[Rating]:
    edges, now = dict(Odds.objects.values_list("rule_set", "edges")), clock.now()
    for sitting in sittings.select_related("table", "player").iterator():
        yield _rating(sitting, edges, now)


def ratings(*, by: Actor, day: date | None = None, table: str = "", player: int | None = None) -> list[RatingView]:
    """The ratings of those now seated, or of a gaming day's sittings, or of all of one player's."""
    wanted = Q(day=day) if day else Q() if player else Q(ended_at=None)
    if table:
        wanted &= Q(table__code=table.upper())
    if player:
        wanted &= Q(player=player)
    return [_view(rating) for rating in rate_sittings(Sitting.objects.filter(wanted).order_by("-started_at", "id"))]


def _rating(sitting: Sitting, edges: Mapping[int, Mapping[str, int]], now: datetime) -> Rating:
    def edge(rule_set: int | None, bet: str) -> Fraction:
        return Fraction(edges.get(rule_set or 0, {}).get(bet, sitting.table.edge), MILLION)

    seconds = max(0, ((sitting.ended_at or now) - sitting.started_at) // timedelta(seconds=1))
    if not sitting.keyed:
        bet, rounds = sitting.estimated_bet, Fraction(seconds * sitting.table.pace, 3600)
        theoretical = round(bet * rounds * edge(sitting.table.rule_set_id, "main")) if bet else None
        return Rating(sitting, seconds // 60, True, bet, sitting.estimated_result, theoretical)
    stakes = [(*name.split(":", 1), stake) for name, stake in sitting.stakes.items()]
    main = sum(stake for _, bet, stake in stakes if bet == "main")
    average = round(Fraction(main, sitting.rounds)) if sitting.rounds else None
    exact = round(sum(stake * edge(int(rule_set), bet) for rule_set, bet, stake in stakes))
    return Rating(sitting, seconds // 60, False, average, sitting.result, exact)


def _view(rating: Rating) -> RatingView:
    sitting = rating.sitting
    return RatingView(
        sitting=sitting.id,
        table=sitting.table.code,
        player=sitting.player_id,
        name=str(sitting.player),
        started_at=sitting.started_at,
        ended_at=sitting.ended_at,
        minutes=rating.minutes,
        rounds=sitting.rounds,
        buy_ins=money.text(sitting.buy_ins),
        estimated=rating.estimated,
        average_bet=amount(rating.average_bet),
        result=amount(rating.result),
        theoretical_win=amount(rating.theoretical_win),
    )
