"""Notes, beside an act's records, which ratings it closed or changed."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db.models import Q

from tables.facts import Fact
from tables.facts.house import PlayerSaved
from tables.facts.players import PlayerParted, PlayersJoined
from tables.journal import sql
from tables.models import RatingChange, Sitting, Stream

AT_ONCE = 400


def is_news(sitting: Sitting, before: dict[str, Any] | None) -> bool:
    """`before` is its snapshot, unless it is new. One behind is made before its first round is played."""
    if not sitting.ended_at:
        return False
    return sql.snapshot(sitting) != before if before else sitting.rounds > 0


def of_another_owner(facts: Iterable[Fact]) -> set[int]:
    """The sittings whose person or card these facts of the house change."""
    own = []
    joined = []
    for fact in facts:
        match fact:
            case PlayerSaved() if "card" in fact.changed:
                own.append(fact.player)
                joined.append(fact.player)
            case PlayersJoined():
                own.append(fact.player)
                joined.append(fact.into)
            case PlayerParted():
                own.append(fact.player)
    return _sittings("player__in", own) | _sittings("player__joined_to__in", joined)


def _sittings(lookup: str, players: Sequence[int]) -> set[int]:
    found: set[int] = set()
    for start in range(0, len(players), AT_ONCE):
        theirs = Q(**{lookup: players[start : start + AT_ONCE]})
        found.update(Sitting.objects.filter(theirs).values_list("id", flat=True))
    return found


def note(owner: Stream, sittings: Collection[int]) -> None:
    if sittings:
        sql.insert(RatingChange, [{"stream": owner.id, "seq": owner.length, "sitting_id": id} for id in sittings])
