"""Founding a casino, and setting up its pits, rule sets and tables."""

from collections.abc import Mapping
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import Max

import payouts
from payouts import Invalid, Refusal
from tables import jobs
from tables.actor import Actor, Role
from tables.facts import Fact
from tables.facts.cards import CardHoursSet, DealtFromSet
from tables.facts.counts import CountingSet
from tables.facts.house import CasinoFounded, ControlsChanged, PitNamed, RuleSetSaved, SettingsChanged, TableListed
from tables.facts.pruning import PruningSet
from tables.facts.table import BoxLimitSet, DealerLeft, FewerTapsSet, TableAdded, TableChanged
from tables.journal.transaction import writing
from tables.journal.writer import Writer
from tables.models import HOUSE, Casino, Pit, RuleSet, Stream, Table
from tables.permissions import allowed
from tables.players.behind import interrupt_ratings
from tables.preconditions import require_as_seen, require_between_rounds
from tables.procedures.limits import SideChanges, change_side_limits, note_limits, require_reachable_limits
from tables.validation import changed

CONTROLS = ControlsChanged.__struct_fields__
SETTINGS = (
    *SettingsChanged.__struct_fields__,
    *CardHoursSet.__struct_fields__,
    *CountingSet.__struct_fields__,
    *PruningSet.__struct_fields__,
    *CONTROLS,
)
TABLE_SETTINGS = (
    *TableChanged.__struct_fields__,
    *FewerTapsSet.__struct_fields__,
    *BoxLimitSet.__struct_fields__,
    *DealtFromSet.__struct_fields__,
)


@allowed()
def found_casino(*, by: Actor, simulated: bool = False, **settings: Any) -> Casino:
    """Write the house's first record, which fixes the casino's id and currency."""
    casino = changed(Casino(id=HOUSE, uid=uuid4(), simulated=simulated), settings, (*SETTINGS, "currency"))
    with transaction.atomic():
        if Casino.objects.exists():
            raise Invalid("This database holds a casino already.")
        write = Writer(casino, by)
        write(CasinoFounded.copied_from(casino))
        _note_changes(write, casino, Casino(), CardHoursSet, CountingSet, PruningSet, ControlsChanged)
        write.save()
    return casino


@allowed(Role.ADMIN)
def change_settings(*, by: Actor, **changes: Any) -> Casino:
    """Change the casino's settings. Days and shifts already on the record stay as they are."""
    with writing(None, by=by) as write:
        wanted = changed(write.casino, changes, SETTINGS)
        write(SettingsChanged.copied_from(wanted))
        _note_changes(write, wanted, write.casino, CardHoursSet, CountingSet, PruningSet, ControlsChanged)
    return write.casino


@allowed(Role.ADMIN)
def save_pit(pit: int | None = None, *, by: Actor, name: str) -> Pit:
    """Add a pit, or rename one."""
    with writing(None, by=by) as write:
        changed(write.get(Pit, pit) if pit else Pit(), {"name": name}, ("name",))
        id = write(PitNamed(pit=pit, name=name))
    return write.get(Pit, pit or id)


@allowed(Role.ADMIN)
def save_rule_set(*, by: Actor, name: str, rules: object, seen: Mapping[str, str] | None = None) -> RuleSet:
    """Save a rule set, as the next version of any with that name. Its tables take it up between rounds."""
    read = payouts.read_rules(rules)
    changed(RuleSet(), {"name": name}, ("name",))
    with writing(None, by=by) as write:
        old = RuleSet.objects.filter(name=name, replaced_by=None).first()
        require_as_seen(seen, "this rule set", version=old.version if old else None)
        if old and old.game != read.game:
            raise Refusal("other_game", f"{name} is a rule set for {old.rules.title}. Choose a new name.")
        if old and old.rules == read:
            raise Refusal("no_change", f"{old} has just these rules.")
        number = old.version + 1 if old else 1
        id = write(RuleSetSaved(name=name, number=number, rules=read.as_json(), replaces=old.id if old else None))
        jobs.queue("audit.work_out_odds", str(id), rule_set=id)
    return write.get(RuleSet, id)


@allowed(Role.ADMIN)
def add_table(*, by: Actor, code: str, side_limits: SideChanges | None = None, **settings: Any) -> Table:
    """Add a table, closed, with a stream of its own. Its code is permanent."""
    with writing(None, by=by) as write:
        table = Table(id=(Table.objects.aggregate(last=Max("id"))["last"] or HOUSE) + 1)
        wanted = _set_up(table, {**settings, "code": code.strip().upper()}, (*TABLE_SETTINGS, "code"))
        change_side_limits(wanted, side_limits)
        require_reachable_limits(wanted, table)
        write(TableListed(table=table.id, code=wanted.code))
        first = write.beside(table)
        first(TableAdded(casino=write.casino.uid, code=wanted.code))
        first(TableChanged.copied_from(wanted))
        _note_changes(first, wanted, table, FewerTapsSet, DealtFromSet)
        note_limits(first, wanted)
        first.save()
    return table


@allowed(Role.ADMIN)
def change_table(code: str, *, by: Actor, side_limits: SideChanges | None = None, **changes: Any) -> Table:
    """Change a table's set-up, between rounds."""
    with writing(code, by=by) as write:
        table = write.table
        wanted = _set_up(write.table, changes, TABLE_SETTINGS)
        change_side_limits(wanted, side_limits)
        require_reachable_limits(wanted, table)
        require_between_rounds(write)
        if write.period and (wanted.retired or wanted.game != table.game):
            raise Refusal("table_open", f"Close {table.code} before it changes its game or is retired.")
        if any(seat.sitting_id and seat.number > wanted.seat_count for seat in write.seats()):
            raise Refusal("seat_taken", "A player is in a seat that would go. Move them first.")
        if wanted.retired and table.dealer_id:
            write.also(DealerLeft(dealer=table.dealer_id))
        write(TableChanged.copied_from(wanted))
        _note_changes(write, wanted, table, FewerTapsSet, DealtFromSet)
        interrupt_ratings(write)
        note_limits(write, wanted)
    return table


def _note_changes(write: Writer, wanted: Stream, was: Stream, *kinds: type[Fact]) -> None:
    """Settings that came after the first release have facts of their own, each written only when it changes."""
    for kind in kinds:
        fact = kind.copied_from(wanted)
        if fact != kind.copied_from(was):
            write.also(fact)


def _set_up(table: Table, changes: dict[str, Any], fields: tuple[str, ...]) -> Table:
    wanted = changed(table, changes, fields)
    if wanted.rule_set:
        wanted.game = wanted.rule_set.rules.title
    return wanted
