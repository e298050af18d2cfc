"""Ratings: what each sitting came to, exactly where its hands were entered and by estimate elsewhere."""

from collections.abc import Callable, Iterator
from datetime import date, datetime, timedelta
from fractions import Fraction
from functools import cache
from math import sqrt

from django.db.models import Q, QuerySet
from msgspec import Struct

from payouts import money
from tables import clock
from tables.actor import Actor
from tables.models import Sitting
from tables.selectors.odds import MILLION, BetOdds, bet_odds
from tables.selectors.periods import amount


class Rating(Struct, frozen=True):
    """Amounts are hundredths. `result` is the player's gain, and `theoretical_win` the house's."""

    sitting: Sitting
    minutes: int
    estimated: bool
    average_bet: int | None
    result: int | None
    handle: int | None
    theoretical_win: int | None
    standard_deviation: int | None  # of the result; not known where a player banks, or without a rule set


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
    handle: str | None
    theoretical_win: str | None
    standard_deviation: str | None


def rate_sittings(sittings: QuerySet[Sitting]) -> Iterator[Rating]:
    odds, now = cache(bet_odds), clock.now()
    for sitting in sittings.select_related("table", "player").iterator():
        yield _rating(sitting, odds, now)


def ratings(*, by: Actor, day: date | None = None, table: str = "", player: int | None = None) -> list[RatingView]:
    """The ratings of those now seated, or of a gaming day's sittings, or of all of one player's."""
    wanted = Q(day=day) if day else Q() if player else Q(ended_at=None)
    if table:
        wanted &= Q(table__code=table.upper())
    if player:
        wanted &= Q(player=player)
    return [_view(rating) for rating in rate_sittings(Sitting.objects.filter(wanted).order_by("-started_at", "id"))]


def _rating(sitting: Sitting, odds: Callable[[int], BetOdds | None], now: datetime) -> Rating:
    seconds = max(0, ((sitting.ended_at or now) - sitting.started_at) // timedelta(seconds=1))
    if not sitting.keyed:
        return _estimate(sitting, seconds, odds)
    stakes, squares = (
        [(odds(int(name.partition(":")[0])), name.partition(":")[2], figure) for name, figure in sums.items()]
        for sums in (sitting.stakes, sitting.squares)
    )
    main = sum(stake for _, bet, stake in stakes if bet == "main")
    variance = sum(square * known.variances[bet] for known, bet, square in squares if known)
    return Rating(
        sitting=sitting,
        minutes=seconds // 60,
        estimated=False,
        average_bet=round(Fraction(main, sitting.rounds)) if sitting.rounds else None,
        result=sitting.result,
        handle=sitting.handle,
        theoretical_win=round(
            Fraction(sum(stake * known.edges[bet] for known, bet, stake in stakes if known), MILLION)
        ),
        standard_deviation=round(sqrt(variance)) if all(known for known, _, _ in squares) else None,
    )


def _estimate(sitting: Sitting, seconds: int, odds: Callable[[int], BetOdds | None]) -> Rating:
    """As if the pit boss's average bet had been made on one seat in every round."""
    table, bet = sitting.table, sitting.estimated_bet
    if not bet:
        return Rating(sitting, seconds // 60, True, bet, sitting.estimated_result, None, None, None)
    rounds, known = Fraction(seconds * table.pace, 3600), odds(table.rule_set_id) if table.rule_set_id else None
    edge = known.edges["main"] if known else 0 if table.rule_set_id else table.edge
    return Rating(
        sitting=sitting,
        minutes=seconds // 60,
        estimated=True,
        average_bet=bet,
        result=sitting.estimated_result,
        handle=round(bet * rounds),
        theoretical_win=round(bet * rounds * edge / MILLION),
        standard_deviation=round(bet * sqrt(rounds * known.variances["main"])) if known else None,
    )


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
        handle=amount(rating.handle),
        theoretical_win=amount(rating.theoretical_win),
        standard_deviation=amount(rating.standard_deviation),
    )
