"""Imports the regulator's exclusion list."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import partial
from itertools import accumulate, groupby
from typing import Any

from casino.imports.bars import PERSON, details
from casino.imports.batch import NAMESAKES, Batch, Kind
from casino.imports.headings import Column, Local
from casino.imports.names import NOTHING
from casino.imports.rows import Place
from casino.imports.storing import MOST_TOGETHER
from payouts import Invalid
from tables.actions.bars import load_exclusions
from tables.actor import Role
from tables.exclusions import Excluded, plans, stand_apart
from tables.names import number_key, same_name, words

WORK_TO_A_PART = 340
"""In strangers, who are stored together."""
ONE_BY_ONE = 68
"""The work of a row about someone who is on file, or whom another row may be about."""
NO_END = ("life", "lifetime", "life time", "for life", "permanent", "indefinite", "never")
BEGAN = (
    "exclusion date",
    "date of exclusion",
    "date excluded",
    "excluded on",
    "excluded since",
    "exclusion start",
    "exclusion start date",
)


def take(batch: Batch) -> None:
    listed = _listed(batch)
    changing: dict[Place, int] = {}  # with the work that each is
    first_rows: dict[Hashable, Place] = {}
    people = list(listed.values())
    for place, person, planned, alone in zip(listed, people, plans(people), stand_apart(people), strict=True):
        if not planned.changes_nothing:
            changing[place] = 1 if alone and not planned.updates else ONE_BY_ONE
        if first_rows.setdefault(_identity(person), place) != place:
            batch.pass_over(place, "The same person as an earlier row")
        elif planned.bars:
            batch.barred += 1
        elif planned.adds:
            batch.added += 1
        elif planned.changes_nothing:
            batch.known += 1
        else:
            batch.updated += 1
    if not changing:
        return
    for places in _parts(changing) if batch.rows_to_store > MOST_TOGETHER else [list(changing)]:
        part = [listed[place] for place in places]
        batch.writes.append((places[0], partial(load_exclusions, by=batch.by, people=part)))


def _parts(work: dict[Place, int]) -> Iterator[list[Place]]:
    so_far = zip(work, accumulate(work.values()), strict=True)
    for _, part in groupby(so_far, key=lambda row: (row[1] - 1) // WORK_TO_A_PART):
        yield [place for place, _ in part]


def _listed(batch: Batch) -> dict[Place, Excluded]:
    """The sound rows."""
    listed: dict[Place, Excluded] = {}
    by_card: dict[str, Place] = {}
    names_alone: Counter[Hashable] = Counter()
    for place, written in batch.contents.rows:
        with batch.at(place):
            person = _excluded(details(written))
            first = by_card.setdefault(number_key(person.card), place) if person.card else place
            if first != place and not _may_be_one(listed[first], person):
                raise Invalid(f"It has the same card as {first}, but another name or birth date.")
            if not (person.card or person.born):
                name = _identity(person)
                person = replace(person, namesakes_above=names_alone[name])
                names_alone[name] += 1
            if person.namesakes_above:
                batch.note(place, NAMESAKES)
            listed[place] = person
    return listed


def _excluded(values: dict[str, Any]) -> Excluded:
    if values.get("bar") == "":
        raise Invalid("It says that they are not barred, but everyone on this list is. Delete the row, or mend it.")
    person = Excluded(**values)
    person.as_player()
    return person


def _may_be_one(one: Excluded, other: Excluded) -> bool:
    if one.born and other.born:
        return one.born == other.born
    return any(same_name(ours, theirs) for ours in one.names for theirs in other.names)


def _identity(person: Excluded) -> Hashable:
    if person.card:
        return number_key(person.card)
    return *sorted(words(person.name)), person.born, person.namesakes_above


EXCLUSIONS = Kind(
    "exclusions",
    "The regulator's list. It bars those whose card, or whose name and birth date, match, and adds the rest.",
    [
        *PERSON,
        Column(
            "until",
            Local.DATE,
            (
                "end date",
                "end",
                "ends",
                "expires",
                "expiry",
                "expiry date",
                "expiration date",
                "excluded until",
                "exclusion end date",
                "exclusion end",
                "exclusion ends",
                "barred until",
            ),
            nothing=(*NOTHING, *NO_END),
            not_these=BEGAN,
        ),
    ],
    take,
    roles=(Role.ADMIN, Role.PIT_BOSS),
    most_rows=100_000,
    personal=True,
    of_players=True,
)
