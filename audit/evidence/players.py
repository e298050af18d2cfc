"""Holds the aliases and possible matches, which keep a barred person out, against the players' own records."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from audit.evidence import journal_rows
from audit.evidence.comparing import read
from audit.evidence.verdict import Broken
from tables import aliases
from tables.models import Alias, Clearance, Match, Player

PAGE = 900


def check_aliases(players: QuerySet[Player]) -> None:
    ids = read(players.order_by("id").values_list("id", flat=True))
    for start in range(0, len(ids), PAGE):
        with journal_rows.snapshot():
            _check_page(ids[start : start + PAGE])


def _check_page(ids: Collection[int]) -> None:
    joined = defaultdict(list)
    for record in read(Player.objects.filter(joined_to__in=ids).order_by("id")):
        joined[record.person_id].append(record)
    stored = defaultdict(set)
    for person, *entry in read(Alias.objects.filter(person__in=ids).values_list("person", "kind", "key", "text")):
        stored[person].add(tuple(entry))
    for player in read(Player.objects.filter(pk__in=ids).order_by("id")):
        has = stored[player.pk], player.search
        if player.name == f"Erased player {player.pk}" and has == (set(), ""):
            continue
        try:
            entries = [] if player.joined_to_id else aliases.entries(player, joined[player.pk])
        except (TypeError, AttributeError):
            raise Broken(f"The other names of player {player.pk} cannot be read.") from None
        if has != (set(entries), aliases.search_text(entries)):
            raise Broken(f"Player {player.pk} was changed: their aliases are not those of their names and card.")


def check_matches() -> None:
    listed = Alias.objects.exclude(person__bar="")
    others = Alias.objects.filter(person__bar="", key__in=listed.values("key")).select_related("person")
    people = Coalesce("player__joined_to", "player"), Coalesce("listed__joined_to", "listed")
    with journal_rows.snapshot():
        shared = read(listed.filter(key__in=others.values("key")))
        found = aliases.matches(players=read(others), listed=shared)
        cleared = set(map(frozenset, read(Clearance.objects.values_list(*people))))
        stored = read(Match.objects.order_by("id").values_list("player", "listed", "on"))
    due = {pair for pair in found if frozenset(pair) not in cleared}
    texts = {(alias.person_id, alias.text) for alias in shared}
    for player, barred, on in stored:
        if (player, barred) not in due or (barred, on) not in texts:
            raise Broken(f"The possible match of player {player} with the barred player {barred} was added or changed.")
        due.remove((player, barred))
    if due:
        player, barred = min(due)
        raise Broken(f"The possible match of player {player} with the barred player {barred} is gone, unanswered.")
