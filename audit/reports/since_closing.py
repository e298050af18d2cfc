"""What was put right after its gaming day was closed, and how a report marks it."""

from collections import Counter
from dataclasses import replace

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from audit.reports.query import Query
from audit.reports.sheet import Column, Kind, Sheet
from tables.facts.markers import RepaymentSuperseded
from tables.facts.periods import Superseded
from tables.facts.remedies import Remedy
from tables.facts.seats import ChipsNoted
from tables.journal.origins import origins
from tables.models import Adjustment, BuyIn, ClosedDay, Figure, FloorException, RatingChange, Record, Round, Sitting

ADJUSTED = Column("adjusted", "Adjusted", Kind.FLAG, added=True)
AS_IT_STANDS = "Adjusted: something in the row was put right after its gaming day was closed. It shows as it now is."
AS_CLOSED = "Adjusted: something was put right after its gaming day was closed. The figures stay as they were closed."


def rounds(adjustments: Q) -> Counter[int]:
    """By id, how much each one's played win has changed. A round is listed even if that is nothing."""
    changes = Counter[int]()
    for body in origins(Adjustment.objects.filter(adjustments, figure=Figure.PLAYED_WIN)):
        if isinstance(fact := body.fact, Remedy):
            changes[fact.id] += fact.played_win - sum(fact.moved.values())
    return changes


def slips(adjustments: Q) -> Counter[int]:
    """By id, how much each one's amount has changed."""
    changes = Counter[int]()
    for body in origins(Adjustment.objects.filter(adjustments, figure__in=[Figure.FILLS, Figure.CREDITS])):
        if isinstance(fact := body.fact, Superseded) and fact.slip:
            changes[fact.slip] += fact.amount - fact.was
    return changes


def buy_ins(adjustments: Q) -> Counter[int]:
    """Likewise."""
    changes = Counter[int]()
    for body in origins(Adjustment.objects.filter(adjustments, figure=Figure.BUY_INS)):
        if isinstance(fact := body.fact, Superseded) and fact.buy_in:
            changes[fact.buy_in] += fact.amount - fact.was
    return changes


def cash_repayments() -> Counter[int]:
    """By id, how much cash each repayment has gained. Cash is no figure of a period, so it has no adjustment."""
    changes = Counter[int]()
    for body in origins(FloorException.objects.filter(kind="superseded")):
        if isinstance(fact := body.fact, RepaymentSuperseded) and fact.adjusts and fact.more_cash:
            changes[fact.repayment] += fact.more_cash
    return changes


def reaching(query: Query) -> Q:
    """The adjustments that may touch a shoe or a sitting begun on the days asked for, which can outlast its day."""
    return query.but({"to": None}).where("period__day", table="table__code")


def sittings(adjustments: Q) -> set[int]:
    """Those with such a round or buy-in."""
    ids = set(BuyIn.objects.filter(id__in=buy_ins(adjustments)).values_list("sitting", flat=True))
    for seated, behind in Round.objects.filter(id__in=rounds(adjustments)).values_list("sittings", "owners"):
        ids.update(seated.values(), behind.values())
    return ids - {None}


def rated_again(among: QuerySet[Sitting]) -> set[int]:
    """Those whose chips were noted, or whose estimate changed, once both they and their day were over."""
    closed_by_then = ClosedDay.objects.filter(day=OuterRef(OuterRef("sitting__day")), at__lt=OuterRef("at"))
    late = Record.objects.filter(
        Exists(closed_by_then), stream=OuterRef("stream"), seq=OuterRef("seq"), at__gt=OuterRef("sitting__ended_at")
    )
    changes = RatingChange.objects.filter(sitting__in=among, stream=F("sitting__table"))
    chips_noted = Exists(late.filter(kind=ChipsNoted.kind))
    estimated = Q(Exists(late), sitting__keyed=False)
    return set(changes.filter(chips_noted | estimated).values_list("sitting", flat=True))


def marked(sheet: Sheet, adjusted: bool, note: str = AS_IT_STANDS, **amounts: str) -> Sheet:
    """With the flag, and columns of money by key and label. A page and the total have those only if it is adjusted."""
    beside = [Column(key, label, Kind.MONEY, printed=adjusted, added=True) for key, label in amounts.items()]
    sheet = replace(sheet, columns=[*sheet.columns, *beside, ADJUSTED])
    if adjusted:
        return replace(sheet, total={**sheet.total, ADJUSTED.key: True}, notes=[*sheet.notes, note])
    return replace(sheet, total={key: value for key, value in sheet.total.items() if key not in amounts})
