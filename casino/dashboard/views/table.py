"""A table's page, and the dealers' rotation."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.http import HttpRequest

from casino.dashboard.pages import Shown, page
from casino.dashboard.selectors.felt import felt_of, owner_names
from casino.dashboard.selectors.floor import tiles
from casino.dashboard.selectors.matches import pressing_matches
from payouts import bet_title
from payouts.stakes import SideLimits
from tables import clock
from tables.actor import Actor
from tables.models import Casino, Table
from tables.models.people import game_key
from tables.ordering import natural
from tables.permissions import OVERSEEING
from tables.procedures.counting_moment import Counted
from tables.selectors.cards import cards_view
from tables.selectors.inbox import inbox
from tables.selectors.interims import latest_reading
from tables.selectors.markers import followed, owed_at
from tables.selectors.periods import PENDING
from tables.selectors.ratings import rate_sittings
from tables.selectors.rotation import RotationLine, rotation
from tables.selectors.scope import MOST_LISTED, table_for
from tables.selectors.sittings import behind_now

LATEST_ROUNDS = 8
LATEST_PERIODS = 4


@page("table", *OVERSEEING)
def table(request: HttpRequest, code: str, *, by: Actor) -> Shown:
    casino = Casino.objects.get()
    table = table_for(code, by, "period", "shoe", "rule_set", "round__rule_set")
    ratings = {rating.sitting.id: rating for rating in rate_sittings(table.sittings.filter(seats__isnull=False))}
    seats = table.seats.filter(number__lte=table.seat_count)
    matches = pressing_matches(table)
    felt = None
    if table.round and table.round.period_id == table.period_id:
        felt = felt_of(table.round)
    return {
        "table": table,
        "tile": tiles(casino, table.code)[0],
        "chips": sorted(casino.chips, reverse=True),
        "cards": cards_view(table, casino, clock.now()),
        "last_cards": table.card_changes.select_related("by").order_by("id").last(),
        "felt": felt,
        "owners": owner_names(table.round) if table.round else {},
        "behind": list(rate_sittings(table.sittings.filter(behind_now()).order_by("id"))),
        "side_bets": _side_bets(table),
        "rounds": table.rounds.select_related("dealer__staff").order_by("-number")[:LATEST_ROUNDS],
        "seats": [(seat.number, ratings.get(seat.sitting_id or 0)) for seat in seats],
        "slips": table.slips.filter(PENDING).select_related("table").order_by("number"),
        "markers": followed(owed_at(table)[:MOST_LISTED]),
        "interim": latest_reading(table.period) if table.period else None,
        "counted_choices": Counted.choices,
        "periods": table.periods.order_by("-day", "-number")[:LATEST_PERIODS],
        "devices": table.devices.filter(revoked=False).order_by("id"),
        "free_dealers": [line for line in rotation(by=by) if table.code in line.can_take],
        "matches": matches,
        "doubtful": {match.player.pk for match in matches},
        "inbox": inbox(by=by, table=table),
    }


@dataclass(frozen=True)
class OnOffer:
    name: str
    title: str
    limits: SideLimits
    own: Mapping[str, int]  # those of its limits that are not the table's


def _side_bets(table: Table) -> list[OnOffer]:
    names = table.rule_set.newest.rules.side_bets if table.rule_set else ()
    return [OnOffer(name, bet_title(name), table.limits_of(name), table.side_limits.get(name, {})) for name in names]


@dataclass(frozen=True)
class ReliefChoice:
    """Who may relieve a dealer of one game, and the id of the dialog that offers them."""

    dialog: str
    game: str
    free: list[RotationLine]


@page("rotation", *OVERSEEING)
def dealers(request: HttpRequest, *, by: Actor) -> Shown:
    lines = rotation(by=by)
    tables = Table.objects.in_bulk(field_name="code")
    free = [line for line in lines if not (line.table or line.waits_for)]
    choices: dict[str, ReliefChoice] = {}
    working = []
    for line in lines:
        if not line.table:
            continue
        table = tables[line.table]
        key = game_key(table.game)
        if key not in choices:
            able = [other for other in free if table.code in other.can_take]
            choices[key] = ReliefChoice(f"relieve-{key}", table.game, able)
        working.append((line, table, choices[key]))
    return {
        "working": working,
        "choices": choices.values(),
        "waiting": [line for line in lines if line.waits_for and not line.table],
        "free": free,
        "unstaffed": sorted(Table.objects.filter(period__isnull=False, dealer=None), key=lambda row: natural(row.code)),
    }
