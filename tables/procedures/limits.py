"""Each side bet's own limits, and the limit on a box: checking a change to them, and recording it."""

from collections.abc import Mapping

from payouts import SIDE_BETS, Invalid, money
from payouts.errors import quote
from payouts.limits import MOST_BET
from tables.facts.table import BoxLimitSet, SideLimitsSet
from tables.journal.writer import Writer
from tables.models import Table
from tables.preconditions import require_amount

ENDS = {"min": "minimum", "max": "maximum"}

SideChanges = Mapping[str, Mapping[str, int | None] | None]
"""By side bet, a new `min`, `max` or both. None gives an end, or the whole bet, the table's limit again."""


def change_side_limits(wanted: Table, changes: SideChanges | None) -> None:
    """Change a copy of a table. What is not named stays as it is."""
    for name, ends in (changes or {}).items():
        if name not in SIDE_BETS:
            raise Invalid(f"side_limits: {quote(name)} is no side bet. They are {', '.join(SIDE_BETS)}.")
        own = {} if ends is None else _own_limits(wanted, name, ends)
        limits = {**wanted.side_limits, name: own}
        wanted.side_limits = {bet: kept for bet, kept in limits.items() if kept}


def require_reachable_limits(wanted: Table, was: Table) -> None:
    """The rules take no bet above `MOST_BET`. A higher limit that was stored before holds up no other change."""
    stored = _limits_for_the_rules(was)
    for name, limit in _limits_for_the_rules(wanted).items():
        if limit > MOST_BET and limit != stored.get(name):
            raise Invalid(f"{name}: It cannot be {money.shown(limit)}. No bet may be above {money.shown(MOST_BET)}.")


def note_limits(write: Writer, wanted: Table) -> None:
    if wanted.side_limits != write.table.side_limits:
        write.also(SideLimitsSet.of(wanted.side_limits))
    if wanted.box_limit != write.table.box_limit:
        write.also(BoxLimitSet.copied_from(wanted))


def limits_as_seen(table: Table) -> dict[str, str]:
    """What a change's `seen` is held against, under the names of the dialog's fields."""
    seen = {"box_limit": "true" if table.box_limit else "false"}
    for name in SIDE_BETS:
        own = table.side_limits.get(name, {})
        for end in ENDS:
            seen[f"side_limits[{name}][{end}]"] = money.text(own[end]) if end in own else ""
    return seen


def _limits_for_the_rules(table: Table) -> dict[str, int]:
    if table.rule_set_id is None:
        return {}
    limits = {name: getattr(table, name) for name in ("min_bet", "max_bet", "min_side", "max_side")}
    for name, own in table.side_limits.items():
        limits |= {f"The {ENDS[end]} for {SIDE_BETS[name].title}": limit for end, limit in own.items()}
    return limits


def _own_limits(table: Table, name: str, changes: Mapping[str, int | None]) -> dict[str, int]:
    title = SIDE_BETS[name].title
    if changes.keys() - ENDS.keys():
        raise Invalid(f"side_limits: Give {title} a min, a max or both.")
    ends = {**table.side_limits.get(name, {}), **changes}
    own = {
        end: require_amount(f"{ENDS[end]} for {title}", amount) for end, amount in ends.items() if amount is not None
    }
    least = own.get("min", table.min_side)
    most = own.get("max", table.max_side)
    if least > most:
        raise Invalid(f"The minimum for {title}, {money.text(least)}, cannot be above its maximum, {money.text(most)}.")
    return own
