"""The sums behind the hold report: periods added up in the database, in groups."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from math import sqrt
from typing import Any, Self

from django.db.models import BigIntegerField, Count, Exists, F, OuterRef, Q, QuerySet, Sum
from django.db.models.functions import Cast, Coalesce, Round, TruncMonth
from msgspec import Struct, structs

from audit.models import ShiftRollup
from audit.reports.query import Query
from tables.models import Adjustment, Period
from tables.selectors.odds import MILLION

Group = tuple[Any, ...]

PATHS = {"table": "table__code", "pit": "pit__name", "game": "game", "day": "day"}


class _Sums(Struct, frozen=True, gc=False):
    @classmethod
    def total(cls, parts: Iterable[Self]) -> Self:
        """A few hundred at a time: a long report's all at once would keep the garbage collector busy."""
        whole, rest = structs.astuple(cls()), map(structs.astuple, parts)
        while some := list(islice(rest, 250)):
            whole = tuple(map(sum, zip(whole, *some, strict=True)))
        return cls(*whole)


class Takings(_Sums, frozen=True, gc=False):
    """`win` and `drop_of_win` leave out the periods whose win is `unknown`. `periods` and the rest are counts."""

    opener: int = 0
    fills: int = 0
    credits: int = 0
    closer: int = 0
    drop: int = 0
    buy_ins: int = 0
    win: int = 0
    drop_of_win: int = 0
    complete_win: int = 0  # of the complete periods, as are the next two
    played_win: int = 0
    variance: int = 0
    coupons: int = 0
    put_right: int = 0
    rounds: int = 0
    periods: int = 0
    estimated: int = 0
    incomplete: int = 0
    open: int = 0
    unknown: int = 0
    from_hands: int = 0  # shifts that had no count of their own


class Expectation(_Sums, frozen=True, gc=False):
    """Of the complete periods, under `ShiftRollup`'s names. Here `theoretical` is in hundredths."""

    handle: int = 0
    theoretical: int = 0
    spread: float = 0
    mistakes: int = 0
    riders: int = 0
    closed: int = 0
    mispaid: int = 0

    @property
    def deviation(self) -> int:
        return round(sqrt(max(0, self.spread)))


def takings(query: Query, keys: Sequence[str]) -> dict[Group, Takings]:
    """Each group's takings. A shift that was not counted is estimated from its buy-ins and hands."""
    periods = Period.objects.filter(scope(query))
    if not by_shift(query, keys):
        return _each_tray_once(_counted(periods, keys), periods, keys)
    found = _counted(periods.filter(shift__isnull=False).filter(_in_shift(query)), keys)
    for group, estimate in _from_hands(query, keys).items():
        found[group] = Takings.total([found.get(group, Takings()), estimate])
    return found


def expectations(query: Query, keys: Sequence[str]) -> dict[Group, Expectation]:
    """With closed days as they were closed. Each shift is rounded before it is summed, so every grouping agrees."""
    rows = ShiftRollup.objects.filter(scope(query, "period__"), late=False, period__incomplete=False)
    rows = rows.alias(booked=_path("shift", "period__"))
    if query["shift"]:
        rows = rows.filter(booked=query["shift"])
    special = {"theoretical": _sum(Round(F("theoretical") / MILLION)), "spread": Sum("spread")}
    sums = [special.get(name) or _sum(name) for name in Expectation.__struct_fields__]
    return {group: Expectation(*row) for group, row in summed(rows, keys, *sums, via="period__")}


def adjustments(query: Query, keys: Sequence[str]) -> dict[Group, list[Adjustment]]:
    """What was changed after the days were closed. It belongs to a shift only if the shift was counted."""
    rows = Adjustment.objects.filter(scope(query, "period__")).exclude(amount=0).select_related("period__table")
    if by_shift(query, keys):
        rows = rows.filter(period__shift__isnull=False).filter(_in_shift(query, "period__"))
    paths = {f"key_{key}": F("period__shift") if key == "shift" else _path(key, "period__") for key in keys}
    found = defaultdict(list)
    for row in rows.annotate(**paths).order_by("id"):
        found[tuple(getattr(row, name) for name in paths)].append(row)
    return found


def by_shift(query: Query, keys: Sequence[str]) -> bool:
    return "shift" in keys or bool(query["shift"])


def scope(query: Query, via: str = "") -> Q:
    return query.where(**{name: via + path for name, path in PATHS.items()})


def summed(
    rows: QuerySet[Any], keys: Sequence[str], *sums: Any, via: str = ""
) -> Iterator[tuple[Group, tuple[Any, ...]]]:
    """Aggregates for each group. `via` leads from the rows to their period."""
    paths = {f"key_{key}": _path(key, via) for key in keys}
    named = {f"sum_{index}": aggregate for index, aggregate in enumerate(sums)}
    grouped = rows.order_by().values(**paths).annotate(**named).values_list(*paths, *named)
    width = len(keys)
    return ((row[:width], row[width:]) for row in grouped)


def _counted(periods: QuerySet[Period], keys: Sequence[str]) -> dict[Group, Takings]:
    """`Period`'s own arithmetic, in SQL."""
    drop, put_in = Coalesce("counted", "buy_ins"), F("opener") + F("fills") - F("credits")
    closer = Coalesce("closer", put_in - F("buy_ins") + F("played_win") + F("adjustments"))
    win, complete = closer + drop - put_in, Q(incomplete=False)
    known = complete | Q(closer__isnull=False)
    sums = {
        **{name: _sum(name) for name in ("opener", "fills", "credits", "buy_ins", "coupons")},
        "closer": _sum(closer),
        "drop": _sum(drop),
        "win": _sum(win, known),
        "drop_of_win": _sum(drop, known),
        "complete_win": _sum(win, complete),
        "played_win": _sum("played_win", complete),
        "variance": _sum(win - F("played_win") - F("adjustments"), complete),
        "put_right": _sum("adjustments"),
        "rounds": _sum("round_count"),
        "periods": _count(),
        "estimated": _count(Q(counted=None)),
        "incomplete": _count(~complete),
        "open": _count(Q(closer=None)),
        "unknown": _count(~known),
    }
    in_order = [sums[name] for name in Takings.__struct_fields__[: len(sums)]]
    return {group: Takings(*row) for group, row in summed(periods, keys, *in_order)}


def _from_hands(query: Query, keys: Sequence[str]) -> Mapping[Group, Takings]:
    complete = Q(period__incomplete=False)
    sums = {
        **dict.fromkeys(("drop", "buy_ins"), _sum("buy_ins")),
        **dict.fromkeys(("win", "complete_win", "played_win"), _sum("played_win", complete)),
        **dict.fromkeys(("periods", "estimated", "from_hands"), _count()),
        **dict.fromkeys(("incomplete", "unknown"), _count(~complete)),
        "drop_of_win": _sum("buy_ins", complete),
        "coupons": _sum("coupons"),
        "rounds": _sum("rounds"),
    }
    rows = ShiftRollup.objects.filter(scope(query, "period__"), _in_shift(query), period__shift=None, late=False)
    found = summed(rows, keys, *sums.values(), via="period__")
    return {group: Takings(**dict(zip(sums, row, strict=True))) for group, row in found}


def _each_tray_once(
    found: dict[Group, Takings], periods: QuerySet[Period], keys: Sequence[str]
) -> dict[Group, Takings]:
    """A roll-over within a day is neither the day's opener nor its closer."""
    same = {name: OuterRef(name) for name in ("table", "day", "pit", "game")}
    within = periods.filter(Exists(Period.objects.filter(number=OuterRef("number") + 1, **same)), rolled_over=True)
    for group, (tray,) in summed(within, keys, _sum("closer")):
        if whole := found.get(group):
            found[group] = structs.replace(whole, opener=whole.opener - tray, closer=whole.closer - tray)
    return found


def _in_shift(query: Query, via: str = "") -> Q:
    return Q(**{f"{via}shift": query["shift"]}) if query["shift"] else Q()


def _path(key: str, via: str) -> Any:
    if key == "shift":  # a counted shift has all of its period's rounds, even those dealt just before or after it
        return Coalesce(f"{via}shift", "shift") if via else F("shift")
    return TruncMonth(f"{via}day") if key == "month" else F(via + PATHS[key])


class _Whole(Cast):
    """PostgreSQL's sums are decimals, which take several times as long to read."""

    def get_db_converters(self, connection: object) -> list[Any]:
        return []  # both drivers give an int, and Django would call int() on each again


def _sum(amount: Any, only: Q | None = None) -> _Whole:
    return _Whole(Sum(amount, filter=only, default=0, output_field=BigIntegerField()), BigIntegerField())


def _count(only: Q | None = None) -> _Whole:
    return _Whole(Count("id", filter=only), BigIntegerField())
