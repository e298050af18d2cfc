"""Loading the exclusion list, answering a possible match, and lifting a bar."""

from collections.abc import Sequence

from django.db.models import QuerySet

from payouts import Invalid, Refusal
from tables.actor import Actor, Role
from tables.exclusions import AT_ONCE, Excluded, plan, plans, stand_apart
from tables.facts.house import PlayerSaved
from tables.facts.oversight import AlertAnswered
from tables.facts.players import ExclusionsLoaded, MatchCleared
from tables.journal.transaction import writing
from tables.journal.writer import Writer
from tables.models import Alert, Match, Player
from tables.permissions import allowed, require_person
from tables.players import register
from tables.preconditions import require_reason
from tables.selectors import players
from tables.selectors.matches import possible_matches


@allowed(Role.PIT_BOSS, Role.ADMIN)
def load_exclusions(*, by: Actor, people: Sequence[Excluded]) -> ExclusionsLoaded:
    """Bar those whose card matches, or whose name and birth date do, and add the rest. It never lifts a bar."""
    records = [_sound(number, row) for number, row in enumerate(people, 1)]
    apart = stand_apart(people)
    barred = 0
    added = 0
    concerned = []
    strangers = []  # most of a first list, who can be stored together
    with writing(None, by=by) as write:
        for row, record, alone, at_first in zip(people, records, apart, plans(people), strict=True):
            if alone and at_first.changes_nothing:
                continue
            if alone and not at_first.updates:
                strangers.append(record)
                continue
            planned = plan(row)  # an earlier row may have changed it
            barred += len(planned.bars)
            concerned += [_update(write, person, changes) for person, changes in planned.updates.items() if changes]
            if planned.adds:
                concerned += _add(write, [record])
                added += 1
        concerned += _add(write, strangers)
        added += len(strangers)
        for start in range(0, len(concerned), AT_ONCE):
            register.warn_of_seated(write, concerned[start : start + AT_ONCE])
        loaded = ExclusionsLoaded(rows=len(people), barred=barred, added=added)
        write(loaded)
    return loaded


@allowed(Role.PIT_BOSS)
def answer_match(player: int, listed: int, *, by: Actor, same: bool) -> None:
    """Say, having seen their ID, whether a possible match is the barred person. If so, the two records are joined.

    The player's alerts are answered with their last match.
    """
    require_person(by, "look at a player's ID")
    called_to = _match_alerts(players.person(player)).exclude(table=None)
    codes = sorted(set(called_to.values_list("table__code", flat=True)))
    with writing(None, by=by, holding=codes) as write:
        person = players.person(player)
        barred = players.person(listed)
        unanswered = [match.listed for match in possible_matches(of=[person.pk])]
        if barred not in unanswered:
            raise Refusal("already_answered", "Those two are not a possible match, or someone has answered it.")
        if not same:
            write(MatchCleared(player=person.pk, listed=barred.pk))
            Match.objects.filter(player=person, listed=barred).delete()
        elif person.guest_on:
            register.join(write, person, barred)
        else:
            register.join(write, barred, person)
        if same or unanswered == [barred]:
            _answer_alerts(write, players.person(player), codes, "The same person." if same else "Someone else.")


@allowed(Role.PIT_BOSS, Role.ADMIN)
def lift_bar(player: int, *, by: Actor, reason: str, bar: str = "") -> None:
    """Let a barred or self-excluded person play again. `bar`, if given, is the one that the caller saw."""
    reason = require_reason(reason)
    with writing(None, by=by) as write:
        person = players.person(player)
        if not person.bar:
            raise Refusal("no_change", "This player is not barred.")
        if bar and bar != person.bar:
            raise Refusal("bar_changed", f"This player is now {person.get_bar_display().lower()}. Look again.")
        register.note_lifting(write, person, reason)
        register.set_bar(write, person, "")


def _match_alerts(person: Player) -> QuerySet[Alert]:
    return Alert.objects.filter(kind=Alert.POSSIBLE_MATCH, player__in=person.records(), answered_at=None).order_by("id")


def _answer_alerts(write: Writer, person: Player, codes: list[str], answer: str) -> None:
    """The house's, and those at the tables whose turns are held."""
    for alert in _match_alerts(person).select_related("table"):
        answered = AlertAnswered(alert=alert.id, answer=answer)
        if not alert.table:
            write.also(answered)
        elif alert.table.code in codes:
            with writing(alert.table.code, by=Actor(write.by.id, write.by.role)) as write_at_table:
                write_at_table(answered)


def _sound(number: int, row: Excluded) -> Player:
    try:
        return row.as_player()
    except Invalid as error:
        raise Invalid(f"Person {number}: {error.message}") from None


def _add(write: Writer, records: Sequence[Player]) -> list[int]:
    register.store_new(records)
    for record in records:
        write.also(PlayerSaved(player=record.pk, bar=record.bar))
    return [record.pk for record in records]


def _update(write: Writer, person: Player, changes: dict[str, object]) -> int:
    for field, value in changes.items():
        setattr(person, field, value)
    register.store(person)
    write.also(PlayerSaved(player=person.pk, bar=person.bar, changed=list(changes)))
    register.set_bar(write, person, person.bar)
    return person.pk
