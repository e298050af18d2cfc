"""Periods, slips, buy-ins and closed days."""

from collections.abc import Iterable
from copy import copy
from datetime import date, datetime

from django.db.models import Q
from msgspec import Struct, structs

from payouts import money
from tables.actor import Actor, Role
from tables.facts.base import Chips
from tables.models import Adjustment, BuyIn, ClosedDay, Figure, Period, Slip
from tables.ordering import natural
from tables.selectors.paging import Page, cut, cut_list
from tables.selectors.scope import MOST_LISTED, table_for

PENDING = Q(status__in=Slip.PENDING)
PARTLY_SIGNED = Q(status=Slip.Status.ISSUED) & ~Q(dealer=None, pit_boss=None)


class PeriodHeading(Struct, frozen=True):
    """What a dealer or a cashier may know of a period: no figure."""

    table: str
    number: int
    day: date
    shift: int | None
    opened_at: datetime
    closed_at: datetime | None
    estimated: bool
    incomplete: bool


class PeriodFigures(PeriodHeading, frozen=True):
    """`tray` is what the tray should hold. A figure that cannot be known is null.

    In a day imported with only its drop and win, those that are never null are empty.
    """

    opener_chips: Chips
    closer_chips: Chips
    rounds: int
    opener: str
    fills: str
    credits: str
    buy_ins: str
    closer: str | None
    drop: str
    win: str | None
    played_win: str | None
    coupons: str
    adjustments: str
    tray: str | None
    tray_variance: str | None
    box_variance: str
    variance: str | None
    repaid: str = money.text(0)


class SlipView(Struct, frozen=True):
    table: str
    number: int
    kind: str
    status: str
    chips: Chips
    amount: str
    requested_at: datetime
    dealer_signed: bool
    pit_boss_signed: bool
    carrier_signed: bool


class BuyInView(Struct, frozen=True):
    id: int
    at: datetime
    amount: str
    marker: str
    player: str | None


def amount(hundredths: int | None) -> str | None:
    return None if hundredths is None else money.text(hundredths)


def over_or_short(variance: int) -> str:
    if not variance:
        return "exact"
    return f"{money.shown(abs(variance))} {'over' if variance > 0 else 'short'}"


def is_hidden(figure: str, role: str) -> bool:
    """Dealers and cashiers count blind: neither is told a count that is on the record."""
    return role in (Role.DEALER, Role.CASHIER) and figure in (Figure.OPENER, Figure.CLOSER, Figure.COUNTED)


def as_adjusted(period: Period) -> Period:
    """A copy of a closed day's period with its adjustments added in. It is never saved."""
    return with_adjustments(period, period.adjustment_set.all())


def with_adjustments(period: Period, adjustments: Iterable[Adjustment]) -> Period:
    adjusted = copy(period)
    for adjustment in adjustments:
        adjusted.change(adjustment.figure, adjustment.amount)
    return adjusted


def period_heading(period: Period, code: str) -> PeriodHeading:
    return PeriodHeading(
        table=code,
        number=period.number,
        day=period.day,
        shift=period.shift,
        opened_at=period.opened_at,
        closed_at=period.closed_at,
        estimated=period.estimated,
        incomplete=period.incomplete,
    )


def period_figures(period: Period, code: str) -> PeriodFigures:
    figures = PeriodFigures(
        **structs.asdict(period_heading(period, code)),
        opener_chips=period.opener_chips,
        closer_chips=period.closer_chips,
        rounds=period.round_count,
        opener=money.text(period.opener),
        fills=money.text(period.fills),
        credits=money.text(period.credits),
        buy_ins=money.text(period.buy_ins),
        closer=amount(period.closer),
        drop=money.text(period.drop),
        win=amount(period.win),
        played_win=None if period.incomplete else money.text(period.played_win),
        coupons=money.text(period.coupons),
        adjustments=money.text(period.adjustments),
        tray=None if period.incomplete else money.text(period.tray),
        tray_variance=amount(period.tray_variance),
        box_variance=money.text(period.box_variance),
        variance=amount(period.variance),
        repaid=money.text(period.repaid),
    )
    if period.tray_known:
        return figures
    return structs.replace(figures, opener="", fills="", credits="", closer=None, buy_ins="", box_variance="")


def periods(code: str, *, by: Actor, day: date | None = None, page: Page | None = None) -> list[PeriodFigures]:
    """A table's latest periods, or those of one gaming day, with their figures."""
    table = table_for(code, by)
    rows = table.periods.filter(day=day) if day else table.periods.all()
    return [period_figures(period, table.code) for period in cut(rows, page, "-day", "-number", usual=MOST_LISTED)]


def boxes(*, by: Actor, day: date | None = None, page: Page | None = None) -> list[PeriodHeading]:
    """The drop boxes that wait to be counted, or all those of one gaming day. What they should hold is not given."""
    rows = Period.objects.filter(Q(day=day) if day else Q(counted=None), closed_at__isnull=False)
    in_order = cut_list(rows.select_related("table"), page, lambda row: (row.day, natural(row.table.code), row.id))
    return [period_heading(row, row.table.code) for row in in_order]


def slip_view(slip: Slip, code: str) -> SlipView:
    return SlipView(
        table=code,
        number=slip.number,
        kind=slip.kind,
        status=slip.status,
        chips=slip.chips,
        amount=money.text(slip.amount),
        requested_at=slip.requested_at,
        dealer_signed=slip.dealer_id is not None,
        pit_boss_signed=slip.pit_boss_id is not None,
        carrier_signed=slip.carrier_id is not None,
    )


def slips(*, by: Actor, day: date | None = None, page: Page | None = None) -> list[SlipView]:
    """The slips that are under way, or all those of one gaming day, in sequence."""
    rows = Slip.objects.filter(Q(day=day) if day else PENDING).select_related("table")
    return [slip_view(slip, slip.table.code) for slip in cut(rows, page, "number")]


def buy_ins(code: str, number: int, *, by: Actor, page: Page | None = None) -> list[BuyInView]:
    """A period's buy-ins, latest first."""
    rows = BuyIn.objects.filter(table=table_for(code, by), period__number=number).select_related("player")
    return [
        BuyInView(row.id, row.at, money.text(row.amount), row.marker, str(row.player) if row.player else None)
        for row in cut(rows, page, "-id")
    ]


def closed_days() -> set[date]:
    return set(ClosedDay.objects.values_list("day", flat=True))
