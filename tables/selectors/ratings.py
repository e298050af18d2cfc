"""Ratings: what each sitting came to, exactly where its hands were entered and by estimate elsewhere."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from datetime import date, datetime, timedelta
from fractions import Fraction
from functools import cache
from math import sqrt

from django.db.models import Q, QuerySet
from msgspec import Struct
from msgspec.structs import replace

from payouts import money
from tables import clock
from tables.actor import Actor
from tables.models import Player, Sitting
from tables.selectors.odds import MILLION, BetOdds, bet_odds
from tables.selectors.paging import Page, cut
from tables.selectors.periods import amount
from tables.selectors.sittings import RATED, going_on


class Rating(Struct, frozen=True):
    """Amounts are hundredths. `result` is the player's gain, and `theoretical_win` the house's."""

    sitting: Sitting
    minutes: int
    estimated: bool
    average_bet: int | None
    result: int | None
    handle: int | None
    theoretical_win: int | None
    standard_deviation: int | None  # of the result; not known where a player banks, or without the odds
    edge_unknown: bool = False  # some bets count at the table's `edge`, as their rule set has no odds for them
    partial: bool = False  # some hands were not entered, and the figures are those of the rest


class RatingView(Struct, frozen=True, omit_defaults=True):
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
    chips_in: str | None  # what the player brought, if a pit boss noted it
    chips_out: str | None
    edge_unknown: bool = False
    behind: bool = False  # they had no seat, and `ended_at` is the end of their last round so far
    partial: bool = False


def rate_sittings(sittings: QuerySet[Sitting]) -> Iterator[Rating]:
    return rate_every(sittings.filter(RATED))


def rate_every(sittings: QuerySet[Sitting]) -> Iterator[Rating]:
    """Even those of which nothing is left."""
    odds = cache(bet_odds)
    now = clock.now()
    for sitting in sittings.select_related("table", "player__joined_to").iterator():
        yield _rating(sitting, odds, now)


def ratings(
    *, by: Actor, day: date | None = None, table: str = "", player: int | None = None, page: Page | None = None
) -> list[RatingView]:
    """The ratings of those now at a table, or of a gaming day's sittings, or of all of one player's."""
    wanted = Q()
    if day:
        wanted &= Q(day=day)
    elif not player:
        wanted &= going_on()
    if table:
        wanted &= Q(table__code=table.upper())
    if player:
        record = Player.objects.filter(pk=player).first()
        wanted &= Q(player__in=record.records() if record else [])
    sittings = cut(Sitting.objects.filter(RATED, wanted), page, "-started_at", "id")
    return [rating_view(rating) for rating in rate_every(sittings)]


def _rating(sitting: Sitting, odds: Callable[[int], BetOdds | None], now: datetime) -> Rating:
    seconds = max(0, ((sitting.ended_at or now) - sitting.started_at) // timedelta(seconds=1))
    if sitting.keyed:
        return _exact(sitting, seconds, odds)
    if sitting.rounds and not sitting.estimated_bet:
        return replace(_exact(sitting, seconds, odds), estimated=True, partial=True)
    return _estimate(sitting, seconds, odds)


def _exact(sitting: Sitting, seconds: int, odds: Callable[[int], BetOdds | None]) -> Rating:
    main = 0
    theoretical = 0
    unknown = 0
    for rule_set, stakes in _by_rule_set(sitting.stakes).items():
        main += stakes.get("main", 0)
        if known := odds(rule_set):
            theoretical += sum(stake * known.edges[bet] for bet, stake in stakes.items() if bet in known.edges)
            unknown += sum(stake for bet, stake in stakes.items() if bet not in known.edges)
    return Rating(
        sitting=sitting,
        minutes=seconds // 60,
        estimated=False,
        average_bet=round(Fraction(main, sitting.rounds)) if sitting.rounds else None,
        result=sitting.result,
        handle=sitting.handle,
        theoretical_win=round(Fraction(theoretical + unknown * sitting.table.edge, MILLION)),
        standard_deviation=_deviation(sitting, odds),
        edge_unknown=unknown > 0,
    )


def _deviation(sitting: Sitting, odds: Callable[[int], BetOdds | None]) -> int | None:
    total = 0.0
    for rule_set, squares in _by_rule_set(sitting.squares).items():
        known = odds(rule_set)
        variance = known.variance(squares) if known else None
        if variance is None:
            return None
        total += variance
    return round(sqrt(total))


def _by_rule_set(sums: Mapping[str, int]) -> dict[int, dict[str, int]]:
    """A sitting keeps its sums under names like `3:main`."""
    found: dict[int, dict[str, int]] = defaultdict(dict)
    for name, figure in sums.items():
        rule_set, _, bet = name.partition(":")
        found[int(rule_set)][bet] = figure
    return found


def _estimate(sitting: Sitting, seconds: int, odds: Callable[[int], BetOdds | None]) -> Rating:
    """As if the pit boss's average bet had been made on one seat in every round."""
    table = sitting.table
    bet = sitting.estimated_bet
    rating = Rating(
        sitting=sitting,
        minutes=seconds // 60,
        estimated=True,
        average_bet=bet,
        result=sitting.estimated_result,
        handle=None,
        theoretical_win=None,
        standard_deviation=None,
    )
    if not bet:
        return rating
    rounds = Fraction(seconds * table.pace, 3600)

    def at_edge(edge: int) -> Rating:
        return replace(rating, handle=round(bet * rounds), theoretical_win=round(bet * rounds * edge / MILLION))

    if not table.rule_set_id:
        return at_edge(table.edge)
    known = odds(table.rule_set_id)
    if not known:  # a player banks
        return at_edge(0)
    if "main" not in known.edges:
        return replace(at_edge(table.edge), edge_unknown=True)
    deviation = round(bet * sqrt(rounds * known.variances["main"]))
    return replace(at_edge(known.edges["main"]), standard_deviation=deviation)


def rating_view(rating: Rating) -> RatingView:
    sitting = rating.sitting
    return RatingView(
        sitting=sitting.id,
        table=sitting.table.code,
        player=sitting.player.person_id,
        name=str(sitting.player.person),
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
        chips_in=amount(sitting.chips_in),
        chips_out=amount(sitting.chips_out),
        edge_unknown=rating.edge_unknown,
        behind=sitting.behind,
        partial=rating.partial,
    )
