"""Notes, beside an act's records, which ratings it closed or changed."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db.models import Q

from tables.facts import Fact
from tables.facts.house import PersonErased, PlayerSaved
from tables.facts.players import PlayerParted, PlayersJoined
from tables.journal import sql
from tables.models import Player, RatingChange, Sitting, Stream, Table

AT_ONCE = 400
Snapshot = dict[str, Any]


def is_news(sitting: Sitting, before: Snapshot | None) -> bool:
    """`before` is None if it is new. One behind is made before its first round is played."""
    if not sitting.ended_at:
        return False
    if before:
        return sql.snapshot(sitting) != before
    return bool(sitting.rounds or sitting.buy_ins)


def moved_by_set_up(table: Table, before: Snapshot) -> set[int]:
    """The closed sittings that may be rated by a setting of this table which has changed."""
    if (table.edge, table.pace, table.rule_set_id) == (before["edge"], before["pace"], before["rule_set_id"]):
        return set()
    moved = Q(keyed=False, estimated_bet__gt=0)
    if table.edge != before["edge"]:
        moved |= Q(rounds__gt=0)  # any of their bets may lack odds, and so count at that edge
    return set(table.sittings.filter(moved).exclude(ended_at=None).values_list("id", flat=True))


def of_changed_players(facts: Iterable[Fact]) -> set[int]:
    """The sittings whose person, name or card these facts of the house change."""
    records = []
    people = []  # with all that is joined to them
    for fact in facts:
        match fact:
            case PlayerSaved() if "name" in fact.changed or "card" in fact.changed:
                people.append(fact.player)
            case PersonErased() if fact.player:
                records.append(fact.player)
            case PlayersJoined():
                records += Player.objects.filter(joined_to=fact.into).values_list("id", flat=True)
                people += _if_borrowing(fact.into)
            case PlayerParted():
                records.append(fact.player)
                people += _if_borrowing(fact.person)
    return _sittings("player__in", records + people) | _sittings("player__joined_to__in", people)


def _if_borrowing(person: int) -> list[int]:
    """One who has no card goes by that of a record that is joined to them."""
    return [person] if Player.objects.filter(pk=person, card="").exists() else []


def _sittings(lookup: str, players: Sequence[int]) -> set[int]:
    found: set[int] = set()
    for start in range(0, len(players), AT_ONCE):
        theirs = Q(**{lookup: players[start : start + AT_ONCE]})
        found.update(Sitting.objects.filter(theirs).values_list("id", flat=True))
    return found


def note(owner: Stream, sittings: Collection[int]) -> None:
    if sittings:
        sql.insert(RatingChange, [{"stream": owner.id, "seq": owner.length, "sitting_id": id} for id in sittings])
