"""The slips report: fills and credits in sequence, with every signature."""

from collections.abc import Iterator

from django.db.models import Count, Max, Min, Q, QuerySet, Sum

from audit.reports.query import DAYS, TABLE, Query, choice, spelt, staff_names, table_codes
from audit.reports.report import THE_FLOOR, Report
from audit.reports.sheet import Column, Kind, Row, Sheet, columns, in_order
from tables.actor import Role
from tables.models import Slip

SIGNERS = {"requested_by": "Requested by", "issued_by": "Issued by", "dealer": "Dealer", "pit_boss": "Pit boss"}
VOIDERS = {"voided_by": "Voided by", "void_approver": "Void approved by"}
COLUMNS = [
    Column("number", "Slip", Kind.INTEGER),
    Column("day", "Day", Kind.DATE),
    Column("requested_at", "Requested", Kind.TIME, printed=False),
    Column("ended_at", "Signed or voided", Kind.TIME),
    *columns(Kind.TEXT, table="Table", kind="Kind", status="Status"),
    *columns(Kind.MONEY, amount="Amount", fills="Filled", credits="Credited"),
    Column("chips", "Chips", Kind.DATA, False, lambda chips: "; ".join(f"{n} × {chip}" for chip, n in chips.items())),
    *(Column(key, label) for key, label in (SIGNERS | VOIDERS).items()),
    Column("reason", "Why void"),
]


def slips(query: Query) -> Sheet:
    """The fill and credit slips in sequence, void ones too, with who signed each."""
    found = Slip.objects.filter(query.where(table="table__code", kind="kind"))
    signed = {f"{kind}s": Q(kind=kind, status=Slip.Status.SIGNED) for kind in Slip.Kind}
    total = found.aggregate(
        slips=Count("id"),
        first=Min("number", default=0),
        last=Max("number", default=0),
        **{name: Sum("amount", filter=only, default=0) for name, only in signed.items()},
    )
    span = total.pop("first"), total.pop("last")
    notes = ["Only signed slips moved chips, so only they are in the totals."]
    if total["slips"]:
        missing = span[1] - span[0] + 1 - Slip.objects.filter(number__range=span).count()
        state = f"lack {missing:,} of them. Run a verification" if missing else "hold every one"
        notes.append(f"Of the slips from {span[0]} to {span[1]}, the books {state}.")
    return Sheet("Fill and credit slips", COLUMNS, _rows(found, span), total["slips"], total, notes)


def _rows(found: QuerySet[Slip], span: tuple[int, int]) -> Iterator[Row]:
    codes, names = table_codes(), staff_names()
    for slip in in_order(found.values(), "number", within=span):
        people = {role: names.get(slip[f"{role}_id"]) for role in (*SIGNERS, *VOIDERS)}
        moved = {f"{slip['kind']}s": slip["amount"]} if slip["status"] == Slip.Status.SIGNED else {}
        yield slip | people | moved | {"table": codes[slip["table_id"]]}


KIND = choice("kind", "Kind", lambda: spelt(Slip.Kind.values))
SLIPS = Report("slips", "Fill and credit slips", slips, (*DAYS, TABLE, KIND), (*THE_FLOOR, Role.CASHIER))
