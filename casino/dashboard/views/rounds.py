"""Finding a round, and replaying it."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from audit.reports.fields import Until
from casino.dashboard.filters import Day, Filters, Number
from casino.dashboard.pages import Shown, page
from casino.dashboard.selectors.felt import owner_names
from casino.dashboard.selectors.replay import accounts, moments
from payouts import RIDER_KINDS
from tables.actor import Actor
from tables.errors import Missing
from tables.facts.stakes import bets_behind
from tables.permissions import OVERSEEING
from tables.procedures.differences import MID_ROUND, Difference, decided_in_words
from tables.selectors.rounds import round_as_seen
from tables.selectors.scope import table_for


class RoundFilters(Filters):
    lookups = {
        "number": "number",
        "day": "day",
        "period": "period__number",
        "shoe": "shoe__number",
        "until": "started_at__lte",
        "remedied": "remedied",
    }

    number = Number("Round")
    day = Day()
    until = Until("Begun by")
    period = Number("Period")
    shoe = Number("Shoe")
    remedied = forms.BooleanField(label="Only with a remedy", required=False)


@page("rounds", *OVERSEEING)
def rounds(request: HttpRequest, code: str, *, by: Actor) -> Shown | HttpResponse:
    table = table_for(code, by)
    filters = RoundFilters(request)
    found = filters.paged(table.rounds.select_related("dealer__staff").order_by("-number"))
    if filters.chosen("number") and found.rows:
        return redirect("round", table.code, found.rows[0].number)
    return {"table": table, "filters": filters, "page": found}


@page("round", *OVERSEEING)
def round(request: HttpRequest, code: str, number: int, *, by: Actor) -> Shown:
    table = table_for(code, by)
    found = table.rounds.select_related("rule_set", "dealer__staff", "period", "shoe").filter(number=number).first()
    if not found:
        raise Missing(f"round {number} at {table.code}")
    bets = {bet["seat"]: bet for bet in found.bets}
    kinds = () if found.banker else RIDER_KINDS  # the house pays riders
    seats = sorted({*range(1, table.seat_count + 1), *bets})
    return {
        "table": table,
        "round": found,
        "moments": moments(found),
        "accounts": accounts(found),
        "bets": [(seat, bets.get(seat), _riders(bets.get(seat, {}), kinds)) for seat in seats],
        "side_bets": list(found.rule_set.rules.as_json().get("side_bets", ())),
        "seen": round_as_seen(found),
        "differences": Difference.choices,
        "mid_round_choices": MID_ROUND,
        "decided": decided_in_words(found) if found.is_open else [],
        "owners": owner_names(found),
        "behind": bets_behind(found.bets),
    }


def _riders(bet: dict[str, Any], kinds: tuple[str, ...]) -> list[dict[str, str]]:
    """A bet's riders, and a blank for each kind that it lacks. There is always room for one more bystander."""
    placed = bet.get("riders", [])
    riding = {rider["kind"] for rider in placed}
    blanks = [{"kind": kind} for kind in kinds if kind not in riding or kind == "bystander"]
    return [*placed, *blanks]
