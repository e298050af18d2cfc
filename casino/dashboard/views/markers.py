"""The markers that the pit and the cage hold, and all that became of one."""

from django import forms
from django.db.models import Q, Sum
from django.http import HttpRequest

from casino.dashboard.filters import Filters, Page
from casino.dashboard.pages import Shown, page
from casino.dashboard.selectors.period import Correction, told
from tables.actor import Actor, Role
from tables.clock import DAY
from tables.errors import Missing
from tables.journal.origins import origins
from tables.models import BuyIn, Casino, Repayment, Staff, Table
from tables.permissions import OVERSEEING
from tables.selectors.cash import cash_repayments
from tables.selectors.counts import corrections
from tables.selectors.markers import STATUSES, Marker, Status, every_marker, followed, known_to, numbered
from tables.selectors.players import search


class MarkerFilters(Filters):
    q = forms.CharField(label="Number, name or card", required=False, max_length=100)
    status = forms.ChoiceField(label="Status", required=False, choices=[*Status.choices, ("any", "Any")])


@page("markers", *OVERSEEING, Role.CASHIER)
def markers(request: HttpRequest, *, by: Actor) -> Shown:
    filters = MarkerFilters(request, status=Status.OPEN)
    found = every_marker().filter(known_to(by), STATUSES.get(filters.chosen("status"), Q()))
    if sought := filters.chosen("q"):
        people = search(sought).order_by().values("pk")
        found = found.filter(numbered(sought) | Q(player__in=people) | Q(player__joined_to__in=people))
    listed = filters.paged(found.order_by("-at", "-id"))
    rows = followed(found.filter(pk__in=[row.pk for row in listed.rows]).order_by("-at", "-id"))
    today = Casino.objects.get().calendar.today()
    cash = cash_repayments(today - DAY).filter(amount__gt=0).select_related("table", "marker")
    return {
        "filters": filters,
        "page": Page(rows, listed.number, listed.more),
        "owed": found.aggregate(owed=Sum("open", default=0))["owed"],
        "transfers": by.role in (Role.PIT_BOSS, Role.CASHIER),
        "any_open": any(marker.open for marker in rows),
        "yesterday": today - DAY,
        "cash": cash.order_by("-at", "-id"),
    }


@page("marker", *OVERSEEING, Role.CASHIER)
def marker(request: HttpRequest, id: int, *, by: Actor) -> Shown:
    found = followed(every_marker().filter(known_to(by), pk=id))
    if not found:
        raise Missing(f"marker {id}")
    (issued,) = origins(BuyIn.objects.filter(pk=id))
    return {
        "marker": found[0],
        "issued_by": Staff.objects.filter(pk=issued.by or 0).first(),
        "approved_by": Staff.objects.filter(pk=issued.approver or 0).first(),
        "corrections": _corrections(found[0]),
        "transfers": by.role in (Role.PIT_BOSS, Role.CASHIER),
        "prints": by.role in OVERSEEING,
        "open_tables": Table.objects.exclude(period=None),
    }


def _corrections(marker: Marker) -> list[Correction]:
    """Of its amount and of its repayments, oldest first."""
    rows: list[BuyIn | Repayment] = [marker.buy_in, *marker.repayments]
    own = {row.id for row in rows}
    found: list[Correction] = []
    for period in {row.period for row in rows}:
        records = [
            body for body in corrections(period) if own & {body.facts.get("buy_in"), body.facts.get("repayment")}
        ]
        found += told(period, records)
    return sorted(found, key=lambda correction: correction.at)
