"""What the cage may know of a player who cashes out. It leaves out buy-ins, which would tell what a box holds."""

from datetime import datetime

from django.db.models import Q
from msgspec import Struct

from tables.actor import Actor
from tables.clock import DAY
from tables.models import Casino, Sitting
from tables.selectors.paging import Page, cut
from tables.selectors.periods import amount
from tables.selectors.players import search
from tables.selectors.scope import MOST_LISTED
from tables.selectors.sittings import RATED


class CashOutView(Struct, frozen=True):
    """`chips_in` and `chips_out` are null unless a pit boss noted them."""

    name: str
    card: str
    table: str
    started_at: datetime
    ended_at: datetime | None
    chips_in: str | None
    chips_out: str | None


def cash_outs(*, by: Actor, q: str, page: Page | None = None) -> list[CashOutView]:
    """The chips brought and left with, at today's and yesterday's sittings of a player or at a table, latest first.

    `q` is a card, a part of a name or of a guest's description, or a table's code.
    """
    sought = q.strip()
    if not sought:
        return []
    yesterday = Casino.objects.get().calendar.today() - DAY
    people = search(sought).order_by().values("pk")
    theirs = Q(player__in=people) | Q(player__joined_to__in=people) | Q(table__code=sought.upper())
    recent = Q(day__gte=yesterday) | Q(pk__in=Sitting.objects.filter(seats__isnull=False).values("pk"))
    sittings = Sitting.objects.filter(RATED, recent, theirs).select_related("table", "player__joined_to")
    return [_view(sitting) for sitting in cut(sittings, page, "-started_at", "-id", usual=MOST_LISTED)]


def _view(sitting: Sitting) -> CashOutView:
    person = sitting.player.person
    return CashOutView(
        name=str(person),
        card=person.card,
        table=sitting.table.code,
        started_at=sitting.started_at,
        ended_at=sitting.ended_at,
        chips_in=amount(sitting.chips_in),
        chips_out=amount(sitting.chips_out),
    )
