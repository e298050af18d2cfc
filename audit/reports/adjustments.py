"""What was changed after a gaming day was closed, as the hold report lists it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.db.models import F, QuerySet

from audit.reports.groups import VIA_PERIOD, Group, by_shift, in_shift, key_paths, scope
from audit.reports.query import Query
from audit.reports.sheet import Row
from payouts import money
from tables.models import Adjustment, Figure
from tables.models.money import counted_win
from tables.wording import prose, words


def listed() -> QuerySet[Adjustment]:
    """Those that are listed and counted anywhere. A late remedy leaves a row even if it changes no figure."""
    return Adjustment.objects.exclude(amount=0).select_related("period__table")


def by_group(query: Query, keys: Sequence[str]) -> dict[Group, list[Adjustment]]:
    """An adjustment belongs to a shift only if the shift was counted."""
    rows = listed().filter(scope(query, VIA_PERIOD))
    if by_shift(query, keys):
        rows = rows.filter(in_shift(query, "period__shift"), period__shift__isnull=False)
    paths = key_paths(keys, VIA_PERIOD)
    if "shift" in keys:
        paths["key_shift"] = F("period__shift")  # it has no shift of its own
    found = defaultdict(list)
    for row in rows.annotate(**paths).order_by("id"):
        group = tuple(getattr(row, name) for name in paths)
        found[group].append(row)
    return found


def effect_on_win(rows: Sequence[Adjustment]) -> int:
    def change_to(figure: Figure) -> int:
        return sum(row.amount for row in rows if row.figure == figure)

    effect: int = counted_win(
        opener=change_to(Figure.OPENER),
        fills=change_to(Figure.FILLS),
        credits=change_to(Figure.CREDITS),
        closer=change_to(Figure.CLOSER),
        drop=change_to(Figure.COUNTED),
        repaid=change_to(Figure.REPAID),
    )
    return effect


def as_json(row: Adjustment) -> dict[str, str]:
    return {
        "table": row.period.table.code,
        "day": str(row.period.day),
        "made_on": str(row.day),
        "figure": _figure(row),
        "amount": money.text(row.amount),
        "reason": row.reason,
    }


def in_words(rows: Sequence[Mapping[str, str]]) -> str:
    return "; ".join(f"{row['table']} {row['day']} {row['figure']} {row['amount']}" for row in rows)


def as_read(row: Row) -> str:
    return prose(in_words([{**each, "figure": words(each["figure"]).lower()} for each in row["adjustments"]]))


def note(row: Adjustment) -> str:
    plus = "+" if row.amount > 0 else ""
    return (
        f"Adjustment of {row.day} to {row.period.table.code} on {row.period.day}, not in the figures above:"
        f" {what(row)} {plus}{money.shown(row.amount)} ({row.reason})"
    )


def what(row: Adjustment) -> str:
    """The figure that it changes, in the floor's words."""
    return words(_figure(row)).lower()


def _figure(row: Adjustment) -> str:
    return "drop" if row.figure == Figure.COUNTED else row.figure
