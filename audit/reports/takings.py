"""What the trays and boxes took, for each group of periods."""

from collections.abc import Sequence

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When
from django.db.models.functions import Coalesce
from msgspec import structs

from audit.models import ShiftRollup
from audit.reports.groups import VIA_PERIOD, Group, Sums, by_shift, count_of, in_shift, scope, sum_of, summed
from audit.reports.query import Query
from audit.reports.sheet import percent
from tables.models import Period
from tables.models.money import counted_win, expected_tray


class Takings(Sums, frozen=True, gc=False):
    opener: int = 0
    fills: int = 0
    credits: int = 0
    closer: int = 0
    drop: int = 0
    buy_ins: int = 0
    repaid: int = 0
    coupons: int = 0
    put_right: int = 0
    rounds: int = 0

    # Of the periods whose win is known:
    win: int = 0
    drop_of_win: int = 0

    # Of the periods in which every hand was entered:
    complete_win: int = 0
    complete_drop: int = 0
    complete_buy_ins: int = 0
    played_win: int = 0
    variance: int = 0

    # How many periods there are, and how many of them lack something:
    periods: int = 0
    estimated: int = 0  # the box's count
    open: int = 0  # the tray's count
    incomplete: int = 0  # some hands
    running: int = 0  # both the closer and some hands, so that the win is that of an interim count
    unknown: int = 0  # any count of the tray and some hands, and so the win
    without_tray: int = 0  # all but an imported drop and win
    from_hands: int = 0  # shifts that had no count of their own

    @property
    def known_win(self) -> int | None:
        """None if no period's win is known."""
        return None if 0 < self.unknown == self.periods else self.win

    @property
    def hold(self) -> int | None:
        return percent(self.win, self.drop_of_win)


NOTHING = Takings()


class _RolledOver(Sums, frozen=True, gc=False):
    tray: int = 0


def takings(query: Query, keys: Sequence[str]) -> dict[Group, Takings]:
    """Each group's takings. A shift that was not counted is estimated from its buy-ins and hands."""
    periods = Period.objects.filter(scope(query))
    if by_shift(query, keys):
        found = takings_of(periods.filter(in_shift(query), shift__isnull=False), keys)
        for group, estimate in _from_hands(query, keys).items():
            found[group] = Takings.total([found.get(group, NOTHING), estimate])
        return found

    found = takings_of(periods, keys)
    for group, rolled in _rolled_over_within_a_day(periods, keys).items():
        if sums := found.get(group):
            found[group] = structs.replace(sums, opener=sums.opener - rolled.tray, closer=sums.closer - rolled.tray)
    return found


def takings_of(periods: QuerySet[Period], keys: Sequence[str]) -> dict[Group, Takings]:
    """Those of whole periods, in one query."""
    tray = expected_tray(
        opener=F("opener"),
        fills=F("fills"),
        credits=F("credits"),
        buy_ins=F("buy_ins"),
        repaid=F("repaid"),
        played_win=F("played_win"),
        adjustments=F("adjustments"),
    )
    closer = Coalesce("closer", tray)
    drop = Coalesce("counted", "buy_ins")
    win = counted_win(
        opener=F("opener"), fills=F("fills"), credits=F("credits"), closer=closer, drop=drop, repaid=F("repaid")
    )
    win = Coalesce("stated_win", win)
    complete = Q(incomplete=False)
    tracked = complete | Q(closer__isnull=False)
    running = ~tracked & Q(interim_win__isnull=False)
    return summed(
        Takings,
        periods,
        keys,
        opener=sum_of("opener"),
        fills=sum_of("fills"),
        credits=sum_of("credits"),
        closer=sum_of(closer),
        drop=sum_of(drop),
        buy_ins=sum_of("buy_ins"),
        repaid=sum_of("repaid"),
        coupons=sum_of("coupons"),
        put_right=sum_of("adjustments"),
        rounds=sum_of("round_count"),
        win=sum_of(Case(When(tracked, win), default="interim_win")),
        drop_of_win=sum_of(Case(When(tracked, drop), default="interim_drop")),
        complete_win=sum_of(win, complete),
        complete_drop=sum_of(drop, complete),
        complete_buy_ins=sum_of("buy_ins", complete),
        played_win=sum_of("played_win", complete),
        variance=sum_of(win - F("played_win") - F("adjustments"), complete),
        periods=count_of(),
        estimated=count_of(Q(counted=None)),
        open=count_of(Q(closer=None)),
        incomplete=count_of(~complete),
        running=count_of(running),
        unknown=count_of(~tracked & ~running),
        without_tray=count_of(Q(stated_win__isnull=False)),
    )


def _from_hands(query: Query, keys: Sequence[str]) -> dict[Group, Takings]:
    """The shifts of periods that span several: the drop is their buy-ins, and the win their played win."""
    shifts = ShiftRollup.objects.filter(scope(query, VIA_PERIOD), in_shift(query), period__shift=None, late=False)
    complete = Q(period__incomplete=False)
    win = sum_of("played_win", complete)
    return summed(
        Takings,
        shifts,
        keys,
        via=VIA_PERIOD,
        drop=sum_of("buy_ins"),
        buy_ins=sum_of("buy_ins"),
        coupons=sum_of("coupons"),
        rounds=sum_of("rounds"),
        win=win,
        drop_of_win=sum_of("buy_ins", complete),
        complete_win=win,
        complete_drop=sum_of("buy_ins", complete),
        complete_buy_ins=sum_of("buy_ins", complete),
        played_win=win,
        periods=count_of(),
        estimated=count_of(),
        incomplete=count_of(~complete),
        unknown=count_of(~complete),
        from_hands=count_of(),
    )


def _rolled_over_within_a_day(periods: QuerySet[Period], keys: Sequence[str]) -> dict[Group, _RolledOver]:
    """Such a tray is neither the day's opener nor its closer."""
    next_that_day = Period.objects.filter(
        table=OuterRef("table"),
        number=OuterRef("number") + 1,
        day=OuterRef("day"),
        pit=OuterRef("pit"),
        game=OuterRef("game"),
    )
    rolled_over = periods.filter(Exists(next_that_day), rolled_over=True)
    return summed(_RolledOver, rolled_over, keys, tray=sum_of("closer"))
