"""What the hands should have won, for each group of periods."""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt

from django.db.models import F, FloatField, QuerySet, Sum
from django.db.models.functions import Cast, Round

from audit.models import ShiftRollup
from audit.reports.groups import VIA_PERIOD, Group, Sums, in_shift, key_path, key_paths, scope, sum_of, summed
from audit.reports.query import Query
from tables.selectors.odds import MILLION

_EDGE = Cast("period__table__edge", FloatField())  # times the stakes, it can pass 64 bits
THEORETICAL = F("theoretical") + F("unknown_stakes") * _EDGE
"""Of a roll-up's row, in millionths of a hundredth."""


class Expectation(Sums, frozen=True, gc=False):
    """Of the complete periods, under `ShiftRollup`'s names. Here `theoretical` is in hundredths."""

    handle: int = 0
    theoretical: int = 0
    spread: float = 0
    mistakes: int = 0
    riders: int = 0
    awards: int = 0
    capped: int = 0
    closed: int = 0
    mispaid: int = 0
    unknown_stakes: int = 0

    @property
    def outside_the_odds(self) -> int:
        """The part of the played win that neither the edge nor its spread allows for."""
        return self.riders + self.awards + self.capped + self.closed + self.mispaid

    @property
    def deviation(self) -> int | None:
        if self.unknown_stakes:
            return None
        return round(sqrt(max(0, self.spread)))


UNPLAYED = Expectation()


def expectations(query: Query, keys: Sequence[str]) -> dict[Group, Expectation]:
    """Each shift is rounded before it is summed, so every grouping agrees."""
    closed = F("closed") - Round(F("unknown_closed") * _EDGE / MILLION)
    return summed(
        Expectation,
        _shifts(query),
        keys,
        via=VIA_PERIOD,
        handle=sum_of("handle"),
        theoretical=sum_of(Round(THEORETICAL / MILLION)),
        spread=Sum("spread"),
        mistakes=sum_of("mistakes"),
        riders=sum_of("riders"),
        awards=sum_of("awards"),
        capped=sum_of("capped"),
        closed=sum_of(closed),
        mispaid=sum_of("mispaid"),
        unknown_stakes=sum_of("unknown_stakes"),
    )


def tables_without_odds(query: Query, keys: Sequence[str]) -> dict[Group, set[str]]:
    """The codes of each group's tables that took bets whose edge is unknown."""
    paths = key_paths(keys, VIA_PERIOD)
    shifts = _shifts(query).filter(unknown_stakes__gt=0).annotate(**paths)
    found = defaultdict(set)
    for code, *group in shifts.values_list("table__code", *paths).distinct():
        found[tuple(group)].add(code)
    return found


def _shifts(query: Query) -> QuerySet[ShiftRollup]:
    """Those of the complete periods, with closed days as they were closed."""
    shifts = ShiftRollup.objects.filter(scope(query, VIA_PERIOD), late=False, period__incomplete=False)
    return shifts.alias(booked=key_path("shift", VIA_PERIOD)).filter(in_shift(query, "booked"))
