"""Changing a person: their details, their bar, and which records are theirs."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db.models import Q

from payouts import Invalid, Refusal
from tables import aliases, names
from tables.facts.house import PlayerSaved
from tables.facts.oversight import AlertRaised, ExceptionNoted
from tables.facts.players import PlayersJoined
from tables.journal.writer import Writer
from tables.models import Alert, Alias, Player, Sitting
from tables.permissions import require_person
from tables.players import matching
from tables.players.cash import watch_joined_cash
from tables.selectors import players
from tables.selectors.matches import possible_matches
from tables.selectors.sittings import going_on
from tables.validation import changed

DETAILS = ("name", "card", "bar", "born", "other_names")


def checked(record: Player, details: Mapping[str, Any]) -> Player:
    """A copy of a record with these details, if they are sound. A guest needs no name to be given a card or a bar."""
    unnamed = record.pk and not record.name and "name" not in details
    wanted = changed(record, details, tuple(field for field in DETAILS if field != "name" or not unnamed))
    new_card = wanted.card and names.number_key(wanted.card) != names.number_key(record.card)
    if new_card and any(holder.pk != record.pk for holder in players.with_card(wanted.card)):
        raise Invalid("Another player has that card number.")
    return wanted


def store(record: Player) -> None:
    """Save a record, and the aliases and possible matches that follow from it."""
    if record.card or record.bar:
        record.guest_on = None
    record.save()
    index(record.person)


def store_new(records: Sequence[Player]) -> None:
    """`store`, for many new records of known players."""
    entries = [aliases.entries(record) for record in records]
    for record, theirs in zip(records, entries, strict=True):
        record.search = aliases.search_text(theirs)
    Player.objects.bulk_create(records, batch_size=1000)
    found = (
        Alias(person=record, **entry._asdict())
        for record, theirs in zip(records, entries, strict=True)
        for entry in theirs
    )
    Alias.objects.bulk_create(found, batch_size=1000)
    for start in range(0, len(records), 500):
        matching.refresh([record.pk for record in records[start : start + 500]])


def index(person: Player) -> None:
    records = list(person.records())
    entries = aliases.entries(person, [record for record in records if record.joined_to_id])
    Alias.objects.filter(person__in=records).delete()
    Alias.objects.bulk_create(Alias(person=person, **entry._asdict()) for entry in entries)
    person.search = aliases.search_text(entries)
    Player.objects.filter(pk=person.pk).update(search=person.search)
    matching.refresh([person.pk])


def set_bar(write: Writer, person: Player, bar: str) -> None:
    """On each of their records that lacks it."""
    lacking = list(person.records().exclude(bar=bar))
    for record in lacking:
        Player.objects.filter(pk=record.pk).update(bar=bar, guest_on=None)
        write.also(PlayerSaved(player=record.pk, bar=bar, changed=["bar"]))
    if lacking:
        person.refresh_from_db()
        matching.refresh([person.pk])


def note_lifting(write: Writer, person: Player, reason: str) -> int:
    """Enter the lifting of a bar as an exception, with a second signature if the casino wants one."""
    require_person(write.by, "lift a bar")
    what = f"player {person.pk}, who was {person.get_bar_display().lower()}: {reason}"
    if write.casino.sign_to_lift_bar:
        write.require_signature(f"Lift the bar on {what}")
    return write(ExceptionNoted(topic="bar_lifted", text=f"Lifted the bar on {what}", day=write.day))


def join(write: Writer, other: Player, person: Player) -> None:
    """Make `other` a record of `person`. Of two bars, a self-exclusion is the one kept."""
    watch_joined_cash(write, other, person)
    bars = {person.bar, other.bar}
    bar = Player.Bar.SELF_EXCLUDED.value if Player.Bar.SELF_EXCLUDED in bars else person.bar or other.bar
    person.name = person.name or other.name
    person.guest_on = max(person.guest_on, other.guest_on) if person.guest_on and other.guest_on else None
    person.bar_until = max(filter(None, (person.bar_until, other.bar_until)), default=None)
    other.records().update(joined_to=person, search="")
    store(person)
    write(PlayersJoined(player=other.pk, into=person.pk))
    set_bar(write, person, bar)
    warn_of_seated(write, [person.pk])


@contextmanager
def keeping_matches(people: Collection[int]) -> Iterator[None]:
    """Refuse a change to these people, on either side of a possible match, that would end it with no ID seen."""
    before = possible_matches(of=people) + possible_matches(listed=people)
    yield
    for match in before:
        person = players.person(match.player.pk)
        listed = players.person(match.listed.pk)
        if listed.bar and not person.bar and not possible_matches(of=[person.pk], listed=[listed.pk]):
            raise Refusal("possible_match", "That would end a possible match. A pit boss answers it first.")


def warn_of_seated(write: Writer, people: Collection[int]) -> None:
    """After a change to these people, raise an alert for anyone at a table who now may not play."""
    matches = possible_matches(of=people) + possible_matches(listed=people)
    doubtful = {match.player.pk for match in matches}
    concerned = [*people, *doubtful]
    seated = Sitting.objects.filter(Q(player__in=concerned) | Q(player__joined_to__in=concerned), going_on())
    for sitting in seated.select_related("player", "table"):
        record = sitting.player
        if record.bar:
            topic = "barred"
            who = f"A player who is now {record.get_bar_display().lower()}"
        elif record.person_id in doubtful:
            topic = "possible_match"
            who = "A player who may be a barred person"
        else:
            continue
        subject = f"sitting:{sitting.id}"
        if not Alert.objects.filter(kind=topic, subject=subject, answered_at=None).exists():
            text = f"{who} {'has been betting behind' if sitting.behind else 'is seated'} at {sitting.table.code}."
            write.also(AlertRaised(topic=topic, text=text, subject=subject, player=record.person_id))
