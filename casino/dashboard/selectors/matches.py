"""Possible matches as a pit boss meets them: those of people who are at a table come first."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from tables.models import Alert, Match, Player, Sitting, Table
from tables.ordering import natural
from tables.selectors.matches import possible_matches, waiting
from tables.selectors.sittings import behind_now

PERSON = Coalesce("player__joined_to", "player")
"""The id of the person, for a row that names a player's record."""


@dataclass(frozen=True)
class PlacedMatch:
    player: Player
    listed: Player
    on: str
    seated_at: list[str]  # tables' codes
    behind_at: list[str]
    refused_at: list[str]  # where the alert is still open

    @property
    def pressing(self) -> bool:
        return bool(self.seated_at or self.behind_at or self.refused_at)


def pressing_matches(table: Table | None = None) -> list[PlacedMatch]:
    """Of those who sit or bet behind at a table, or were refused at one."""
    where = Q(table=table) if table else Q()
    present = _sittings(), _behind(), _refusals()
    people = {person for rows in present for person in _tables_by_person(rows.filter(where))}
    return placed(possible_matches(of=people))


def other_matches(pressing: list[PlacedMatch]) -> QuerySet[Match]:
    others = waiting().exclude(player__in=[match.player for match in pressing])
    return others.select_related("player", "listed").order_by("player_id", "listed_id")


def matches_of(person: Player) -> list[PlacedMatch]:
    """On whichever side they are."""
    return placed(possible_matches(listed=[person.pk]) if person.bar else possible_matches(of=[person.pk]))


def doubtful(people: Iterable[int]) -> set[int]:
    """Those of these people who are a possible match."""
    return set(Match.objects.filter(player__in=list(people)).values_list("player", flat=True))


def seated_at() -> defaultdict[int, list[str]]:
    """The codes of the tables where each person sits."""
    return _tables_by_person(_sittings())


def placed(matches: list[Match]) -> list[PlacedMatch]:
    if not matches:
        return []
    seated = seated_at()
    behind = _tables_by_person(_behind())
    refused = _tables_by_person(_refusals())
    found = [
        PlacedMatch(
            match.player,
            match.listed,
            match.on,
            seated[match.player_id],
            behind[match.player_id],
            refused[match.player_id],
        )
        for match in matches
    ]
    return sorted(found, key=lambda match: (not match.seated_at, not match.behind_at, not match.refused_at))


def _sittings() -> QuerySet[Sitting]:
    return Sitting.objects.filter(seats__isnull=False)


def _behind() -> QuerySet[Sitting]:
    return Sitting.objects.filter(behind_now())


def _refusals() -> QuerySet[Alert]:
    """An alert that names a round comes of a correction, and not of someone who stands at the table."""
    return Alert.objects.filter(kind=Alert.POSSIBLE_MATCH, answered_at=None, table__isnull=False, round=None)


def _tables_by_person(rows: QuerySet[Sitting] | QuerySet[Alert]) -> defaultdict[int, list[str]]:
    codes = defaultdict(list)
    for person, code in sorted(set(rows.values_list(PERSON, "table__code")), key=lambda row: natural(row[1])):
        codes[person].append(code)
    return codes
