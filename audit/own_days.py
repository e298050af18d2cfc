"""Which gaming day a record is for. A box is counted, and a day closed or put right, on a later one."""

from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, date, datetime, time
from typing import Any

from django.db.models import Exists, F, Max, Min, OuterRef, Q, QuerySet
from django.db.models.lookups import In

from tables.facts import KINDS
from tables.facts.clock import PeriodRebooked
from tables.facts.house import DayClosed
from tables.facts.markers import RepaymentSuperseded
from tables.facts.oversight import ExceptionNoted
from tables.facts.periods import DropCounted, PeriodOpened, Superseded
from tables.facts.remedies import Remedy
from tables.journal import encoding
from tables.journal.encoding import Body
from tables.journal.origins import origins
from tables.models import ClosedDay, FloorException, Period, Record, Round
from tables.models.fields import RECORDS_IN_A_STREAM

Days = tuple[date, date]
"""The first and the last."""

NAMING_A_DAY = {PeriodOpened.kind, PeriodRebooked.kind, ExceptionNoted.kind, DayClosed.kind}
NAMING_A_PERIOD = {DropCounted.kind, Superseded.kind, RepaymentSuperseded.kind}
REMEDIES = {kind for (kind, _), fact in KINDS.items() if issubclass(fact, Remedy)}

OF_ONE_DAY = {*NAMING_A_DAY, DropCounted.kind}
"""These are no part of the day on which they are made. A correction is: it is dated then, and may move chips then."""


def own_day(body: Body) -> date:
    if body.kind in NAMING_A_DAY:
        return date.fromisoformat(body.facts["day"])
    if body.kind in NAMING_A_PERIOD:
        return Period.objects.values_list("day", flat=True).get(id=body.facts["period"])
    if body.kind in REMEDIES:
        return Round.objects.values_list("day", flat=True).get(id=body.facts["id"])
    return body.day


def of_days(first: date | None, last: date | None) -> Q:
    """The records of these gaming days, whenever they were made.

    The journal is indexed only by the day on which a record was made, so the others are found through the books.
    """
    if not (first or last):
        return Q()
    days = (first or date.min, last or date.max)
    periods = set(Period.objects.filter(day__range=days).values_list("id", flat=True))

    def is_ours(body: Body) -> bool:
        if body.kind in NAMING_A_PERIOD:
            return body.facts["period"] in periods  # as `own_day` would say, with a query for each
        return days[0] <= own_day(body) <= days[1]

    made_then = list(_bodies(Q(day__range=days), OF_ONE_DAY))
    strays = list(_made_early(first)) if first else []
    if last:
        strays += _later_counts(days, [*strays, *made_then])
        strays += origins(ClosedDay.objects.filter(day__range=days))
        strays += origins(_later_exceptions(days))
    others = [body for body in made_then if not is_ours(body)]
    ours = [body for body in strays if not days[0] <= body.day <= days[1] and is_ours(body)]
    return _with_rebookings((Q(day__range=days) & ~_among(others)) | _among(ours), days)


def _with_rebookings(records: Q, days: Days) -> Q:
    """A rebooked period's records still carry the day that the wrong clock gave."""
    for body in origins(FloorException.objects.filter(kind="rebooked").order_by("-id")):
        fact = PeriodRebooked.from_json(body.facts)
        its_own = Q(stream=body.stream, seq__range=(fact.period % RECORDS_IN_A_STREAM, body.seq), day=fact.was)
        if days[0] <= fact.day <= days[1]:
            records |= its_own
        elif days[0] <= fact.was <= days[1]:
            records &= ~its_own
    return records


def _made_early(first: date) -> Iterator[Body]:
    """A table that is rolled over early may even be closed and counted before its day begins."""
    yield from origins(Period.objects.filter(day=first, imported=False))
    if eve := Record.objects.filter(day__lt=first).aggregate(eve=Max("day"))["eve"]:
        yield from _bodies(Q(day=eve), NAMING_A_DAY | NAMING_A_PERIOD | REMEDIES)


def _later_counts(days: Days, found: Iterable[Body]) -> Iterator[Body]:
    """A count leaves no row of its own, so the days that follow are searched until every counted box is found."""
    counted = Period.objects.filter(day__range=days, imported=False, counted__isnull=False)
    sought = set(counted.values_list("id", flat=True))
    sought -= {body.facts["period"] for body in found if body.kind == DropCounted.kind}
    day = days[1]
    while sought and (day := Record.objects.filter(day__gt=day).aggregate(next=Min("day"))["next"]):
        for body in _bodies(Q(day=day), [DropCounted.kind]):
            sought.discard(body.facts["period"])
            yield body


def _later_exceptions(days: Days) -> QuerySet[FloorException]:
    """Those whose records may be for these days. Every correction is an exception."""
    its_round = Round.objects.filter(table=OuterRef("table"), number=OuterRef("round"), day__range=days)
    corrections = Q(kind__in=["superseded", "recount"]) | Q(Exists(its_round), kind__in=REMEDIES)
    noted = Q(day__range=days, at__gte=datetime.combine(days[1], time.min, UTC))  # before any later day begins
    return FloorException.objects.filter(Q(corrections, day__gt=days[1]) | noted)


def _bodies(made: Q, kinds: Collection[str]) -> Iterator[Body]:
    return map(encoding.decode, Record.objects.filter(made, kind__in=kinds).values_list("body", flat=True))


def _among(bodies: Collection[Body]) -> Q:
    """The streams and the numbers let the database use its index, and the ids pair them."""
    paired: In[Any] = In(F("stream") * RECORDS_IN_A_STREAM + F("seq"), [body.stamp.id for body in bodies])
    return Q(paired, stream__in={body.stream for body in bodies}, seq__in={body.seq for body in bodies})
