"""The slips report: fills and credits in sequence, with every signature."""

from collections.abc import Iterator, Mapping

from django.db.models import Count, Max, Min, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from audit.reports import since_closing
from audit.reports.fields import Choice, spelt
from audit.reports.filters import TABLE, Filters
from audit.reports.names import staff_names, table_codes
from audit.reports.query import Query
from audit.reports.report import THE_FLOOR, Report
from audit.reports.sheet import Column, Kind, Row, Sheet, columns, in_order
from audit.reports.spans import Span
from tables.actor import Role
from tables.models import Printing, Slip

PEOPLE = ("requested_by", "issued_by", "carrier", "dealer", "pit_boss", "voided_by", "void_approver")
LEADING = ("number", "table", "kind", "amount")
SUMMED_IN = {Slip.Kind.FILL: "fills", Slip.Kind.CREDIT: "credits"}


def _chips_in_words(chips: Mapping[str, int]) -> str:
    return "; ".join(f"{count} × {chip}" for chip, count in chips.items())


COLUMNS = [
    Column("number", "Slip", Kind.INTEGER),
    Column("day", "Day", Kind.DATE),
    Column("requested_at", "Requested", Kind.TIME, printed=False),
    Column("ended_at", "Signed or voided", Kind.TIME),
    *columns(Kind.TEXT, table="Table", kind="Kind", status="Status"),
    *columns(Kind.MONEY, amount="Amount", fills="Filled", credits="Credited"),
    Column("chips", "Chips", Kind.DATA, printed=False, words=_chips_in_words),
    *columns(Kind.TEXT, requested_by="Requested by", issued_by="Issued by"),
    Column("carrier", "Carrier", added=True),
    *columns(Kind.TEXT, dealer="Dealer", pit_boss="Pit boss"),
    *columns(Kind.TEXT, voided_by="Voided by", void_approver="Void approved by", reason="Why void"),
    Column("printings", "Printings", Kind.INTEGER, added=True),
    Column("copies", "Copies", Kind.INTEGER, added=True, rare=True),
]


class SlipFilters(Filters):
    table = TABLE
    kind = Choice("Kind", lambda: spelt(Slip.Kind.values))


def slips(query: Query) -> Sheet:
    """The fill and credit slips in sequence, void ones too, with who signed each and how often it was printed."""
    found = Slip.objects.filter(query.where(table="table__code", kind="kind"))
    signed = Q(status=Slip.Status.SIGNED)
    total = found.aggregate(
        slips=Count("id"),
        first=Min("number", default=0),
        last=Max("number", default=0),
        fills=Sum("amount", filter=signed & Q(kind=Slip.Kind.FILL), default=0),
        credits=Sum("amount", filter=signed & Q(kind=Slip.Kind.CREDIT), default=0),
    )
    first = total.pop("first")
    last = total.pop("last")
    notes = ["Only signed slips moved chips, so only they are in the totals."]
    if total["slips"]:
        notes.append(_sequence_note(first, last))
    changes = since_closing.slips(query.where("period__day"))
    adjusted = list(found.filter(id__in=changes).values_list("id", "kind"))
    for kind, column in SUMMED_IN.items():
        total[f"{column}_as_closed"] = total[column] - sum(changes[id] for id, own in adjusted if own == kind)
    rows = _rows(found, first, last, changes)
    sheet = Sheet("Fill and credit slips", COLUMNS, rows, total["slips"], total, notes, leading=LEADING)
    return since_closing.marked(
        sheet, bool(adjusted), fills_as_closed="Filled, as closed", credits_as_closed="Credited, as closed"
    )


def _sequence_note(first: int, last: int) -> str:
    missing = last - first + 1 - Slip.objects.filter(number__range=(first, last)).count()
    state = f"lack {missing:,} of them. Run a verification" if missing else "hold every one"
    return f"Of the slips from {first} to {last}, the books {state}."


def _rows(found: QuerySet[Slip], first: int, last: int, changes: Mapping[int, int]) -> Iterator[Row]:
    codes = table_codes()
    names = staff_names()
    counted = found.annotate(printings=_printings(), copies=_printings(copy=True))
    for slip in in_order(counted.values(), "number", within=(first, last)):
        people = {role: names.get(slip[f"{role}_id"]) for role in PEOPLE}
        row = slip | people | {"table": codes[slip["table_id"]], "adjusted": slip["id"] in changes}
        if slip["status"] == Slip.Status.SIGNED:
            column = SUMMED_IN[slip["kind"]]
            row[column] = slip["amount"]
            row[f"{column}_as_closed"] = slip["amount"] - changes.get(slip["id"], 0)
        yield row


def _printings(**which: bool) -> Coalesce:
    rows = Printing.objects.filter(subject=OuterRef("pk"), **which).values("subject")
    return Coalesce(Subquery(rows.annotate(count=Count("id")).values("count")), 0)


SLIPS = Report("slips", "Fill and credit slips", slips, SlipFilters, (*THE_FLOOR, Role.CASHIER), opens_on=Span.WEEK)
