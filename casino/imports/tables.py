"""Imports tables."""

from typing import Any

from casino.imports import cells, games
from casino.imports.batch import Batch, Kind
from casino.imports.headings import Column, Local
from casino.imports.rows import Place
from payouts import SIDE_BETS, Invalid
from payouts.errors import quote
from tables.actions.house import TABLE_SETTINGS, add_table, save_pit
from tables.actor import Actor
from tables.models import Pit, RuleSet, Table
from tables.models.table import DealtFrom
from tables.procedures.limits import ENDS, SideChanges, change_side_limits, require_reachable_limits
from tables.validation import changed

FIRST_PIT = "Main"
LIMITS = ("min_bet", "max_bet", "min_side", "max_side")
AS_GIVEN = (*LIMITS, "box_limit", "game", "enters_hands", "dealt_from")
OWN_LIMITS = {f"{name}_{end}": (name, end) for name in SIDE_BETS for end in ENDS}
"""By column, the side bet and the end of its limits."""

dealt_from = cells.one_of(
    {word: way.value for way in DealtFrom for word in (way.value, str(way.label))}, "shoe, hand or no cards"
)


def pit_named(name: str | None, by: Actor) -> Pit:
    """That pit, or with no name the casino's first. It is added if there is none."""
    pits = (pit for pit in Pit.objects.order_by("id") if not name or cells.fold(pit.name) == cells.fold(name))
    return next(pits, None) or save_pit(by=by, name=name or FIRST_PIT)


def plan_table(
    batch: Batch, place: Place, pit: str | None, side_limits: SideChanges | None = None, **settings: Any
) -> None:
    """Check a new table and its pit, which may be new too, and list the write that adds them."""
    wanted = changed(Table(), settings, ("code", *(name for name in TABLE_SETTINGS if name != "pit")))
    change_side_limits(wanted, side_limits)
    require_reachable_limits(wanted, Table())
    settings["side_limits"] = side_limits
    if pit and not Pit.objects.filter(name=pit).exists():
        changed(Pit(), {"name": pit}, ("name",))
    batch.writes.append((place, lambda: add_table(by=batch.by, pit=pit_named(pit, batch.by), **settings)))


def take(batch: Batch) -> None:
    games.spell_alike(batch.contents.rows)
    stored = {table.code: table for table in Table.objects.select_related("pit", "rule_set")}
    rule_sets = {row.name.casefold(): row for row in RuleSet.objects.filter(replaced_by=None)}
    for place, values in batch.distinct(lambda values: values["table"], "code"):
        with batch.at(place):
            rule_set = _rule_set(values, rule_sets)
            if table := stored.get(values["table"]):
                given = dict(values)
                if rule_set and "game" in given:
                    given["game"] = rule_set.rules.title
                batch.agree(table.code, given, _as_columns(table), amounts=(*LIMITS, *OWN_LIMITS))
                continue
            settings = {name: values[name] for name in AS_GIVEN if name in values}
            if "seats" in values:
                settings["seat_count"] = values["seats"]
            if small := [name for name in LIMITS if values.get(name, 1) < 1]:
                raise Invalid(f"{small[0]}: It must be above zero.")
            plan_table(
                batch,
                place,
                values.get("pit"),
                _side_limits(values),
                code=values["table"],
                rule_set=rule_set,
                **settings,
            )
            batch.added += 1


def _rule_set(values: dict[str, Any], by_name: dict[str, RuleSet]) -> RuleSet | None:
    """The one that the row names or, if it names none, any that is called after its game."""
    if "rule_set" not in values:
        return by_name.get(values.get("game", "").casefold())
    rule_set = by_name.get(values["rule_set"].casefold())
    if not rule_set:
        raise Invalid(f"rule_set: There is none called {quote(values['rule_set'])}. Add it in Set-up first.")
    if "game" in values and values["game"] != rule_set.rules.title:
        raise Invalid(f"game: {rule_set.name} is a rule set for {rule_set.rules.title}.")
    return rule_set


def _side_limits(values: dict[str, Any]) -> SideChanges:
    limits: dict[str, dict[str, int | None]] = {}
    for column, (name, end) in OWN_LIMITS.items():
        if column in values:
            limits.setdefault(name, {})[end] = values[column]
    return limits


def _as_columns(table: Table) -> dict[str, Any]:
    held_to = {name: table.limits_of(name) for name in SIDE_BETS}
    return vars(table) | {
        **{f"{name}_min": limits.least for name, limits in held_to.items()},
        **{f"{name}_max": limits.most for name, limits in held_to.items()},
        "table": table.code,
        "pit": table.pit.name,
        "rule_set": table.rule_set.name if table.rule_set else "",
        "seats": table.seat_count,
    }


def _own_limit(column: str) -> Column:
    name, end = OWN_LIMITS[column]
    title = SIDE_BETS[name].title
    return Column(column, Local.AMOUNT, (f"{title} {ENDS[end]}", f"{end} {title}", f"{ENDS[end]} {title}"))


TABLE = Column("table", cells.code, ("code", "table code", "table no", "table id"), required=True)
TABLES = Kind(
    "tables",
    "One row for each table, with its rule set or its game.",
    [
        TABLE,
        Column("pit", cells.text),
        Column("rule_set", cells.text, ("rules",)),
        Column("game", games.game),
        Column("seats", cells.whole, ("seat count",)),
        Column("min_bet", Local.AMOUNT, ("min", "minimum", "minimum bet")),
        Column("max_bet", Local.AMOUNT, ("max", "maximum", "maximum bet")),
        Column("min_side", Local.AMOUNT, ("min side bet", "minimum side bet")),
        Column("max_side", Local.AMOUNT, ("max side bet", "maximum side bet")),
        Column("enters_hands", cells.yes_or_no),
        Column("dealt_from", dealt_from, ("cards are dealt",)),
        Column("box_limit", cells.yes_or_no, ("limit on a box",)),
        *map(_own_limit, OWN_LIMITS),
    ],
    take,
)
