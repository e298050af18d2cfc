"""Known players and today's guests, and all that is known of one person."""

from django import forms
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from casino.dashboard.filters import Filters, Page
from casino.dashboard.pages import Shown, page
from casino.dashboard.selectors.matches import doubtful, matches_of, seated_at
from tables.actor import Actor
from tables.models import Alert, BuyIn, Casino, CreditLimit, Player, Sitting
from tables.permissions import OVERSEEING
from tables.selectors.cash import cash_by_day, cash_repayments
from tables.selectors.markers import credit_of, every_marker, followed
from tables.selectors.players import person, search
from tables.selectors.ratings import rate_sittings
from tables.selectors.sittings import RATED

LATEST_LIMITS = 10


class PlayerFilters(Filters):
    lookups = {"bar": "bar"}

    q = forms.CharField(label="Name or card", required=False, max_length=100)
    bar = forms.ChoiceField(label="Standing", required=False, choices=[("", "Any"), *Player.Bar.choices])


@page("players", *OVERSEEING)
def players(request: HttpRequest, *, by: Actor) -> Shown:
    filters = PlayerFilters(request)
    found = filters.paged(search(filters.chosen("q") or ""))
    return {
        "filters": filters,
        "page": found,
        "seated": seated_at(),
        "doubtful": doubtful(row.pk for row in found.rows),
        "bars": Player.Bar.choices,
    }


@page("player", *OVERSEEING)
def player(request: HttpRequest, id: int, *, by: Actor) -> Shown | HttpResponse:
    """Its lists turn their pages together."""
    player = person(id)
    if player.pk != id:
        return redirect("player", player.pk)
    records = list(player.records())
    filters = Filters(request)
    bought = BuyIn.objects.filter(player__in=records).select_related("table", "period").order_by("-at", "-id")
    raised = Alert.objects.filter(player__in=records).select_related("table", "answered_by")
    sat = Sitting.objects.filter(RATED, player__in=records).order_by("-started_at", "-id")
    cash_buy_ins = filters.paged(bought.filter(marker=""))
    theirs = every_marker().filter(player__in=records).order_by(F("open").desc(), "-at", "-id")
    markers = filters.paged(theirs)
    repaid = cash_repayments().filter(marker__player__in=records).select_related("marker", "table", "by", "approver")
    repayments = filters.paged(repaid.order_by("-at", "-id"))
    limits = CreditLimit.objects.filter(player__in=records).select_related("by", "approver")
    alerts = filters.paged(raised.order_by("-raised_at", "-id"))
    sittings = filters.paged(sat)
    lists = cash_buy_ins, markers, repayments, alerts, sittings
    calendar = Casino.objects.get().calendar
    matches = matches_of(player)
    return {
        "player": player,
        "joined": [record for record in records if record.joined_to_id],
        "matches": matches,
        "doubtful": {match.player.pk for match in matches},
        "cash": cash_by_day(player, calendar, calendar.today()).total(),
        "cash_buy_ins": cash_buy_ins.rows,
        "markers": followed(theirs.filter(pk__in=[row.pk for row in markers.rows])),
        "repayments": repayments.rows,
        "credit": credit_of(player),
        "credit_limits": limits.order_by("-id")[:LATEST_LIMITS],
        "alerts": alerts.rows,
        "ratings": list(rate_sittings(sat.filter(pk__in=[row.pk for row in sittings.rows]))),
        "page": Page([], sittings.number, more=any(part.more for part in lists)),
        "bars": Player.Bar.choices,
    }
