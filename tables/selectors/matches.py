"""Possible matches: people who are not barred, but share a name or a card with someone who is."""

from collections.abc import Collection
from datetime import date

from django.db.models import Exists, OuterRef, Q, QuerySet
from msgspec import Struct

from tables.actor import Actor
from tables.journal import sql
from tables.models import Casino, Match, Player, Sitting
from tables.selectors.paging import Page, cut


class PersonView(Struct, frozen=True):
    id: int
    name: str
    other_names: list[str]
    born: date | None
    card: str
    guest: bool
    bar: str
    bar_until: date | None


class MatchView(Struct, frozen=True):
    """`player` may be the barred person `listed`, whose name or card `on` they share."""

    player: PersonView
    listed: PersonView
    on: str


def list_matches(*, by: Actor, page: Page | None = None) -> list[MatchView]:
    """The possible matches that wait for a pit boss to see an ID."""
    found = cut(waiting().select_related("player", "listed"), page, "player_id", "listed_id")
    return [MatchView(_view(match.player), _view(match.listed), match.on) for match in found]


def possible_matches(*, of: Collection[int] | None = None, listed: Collection[int] | None = None) -> list[Match]:
    """Those that nobody has answered: `of` some people, with some `listed` ones, or all who may come in today."""
    if of is not None and not sql.among("SELECT 1 FROM tables_match WHERE player_id AMONG LIMIT 1", list(of)):
        return []  # as at most buy-ins
    found = waiting() if of is None else Match.objects.filter(player__in=of)
    if listed is not None:
        found = found.filter(listed__in=listed)
    return list(found.select_related("player", "listed").order_by("player_id", "listed_id"))


def count_waiting() -> int:
    return waiting().count() if sql.fetch("SELECT 1 FROM tables_match LIMIT 1") else 0


def waiting() -> QuerySet[Match]:
    """Without the guests of earlier days who have gone."""
    today = Casino.objects.get().calendar.today()
    seated = Exists(Sitting.objects.filter(player=OuterRef("player"), ended_at=None))
    return Match.objects.exclude(Q(player__guest_on__lt=today) & ~seated)


def _view(person: Player) -> PersonView:
    return PersonView(
        id=person.pk,
        name=str(person),
        other_names=person.other_names,
        born=person.born,
        card=person.card,
        guest=person.guest_on is not None,
        bar=person.bar,
        bar_until=person.bar_until,
    )
