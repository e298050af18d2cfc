"""Imports the counts of drop boxes. No message says what a box should hold, or tells a cashier what it held."""

from functools import partial
from typing import Any

from casino.imports import cells
from casino.imports.batch import Batch, Kind
from casino.imports.headings import Column, Local
from casino.imports.history import GAMING_DAY
from casino.imports.tables import TABLE
from payouts import Invalid
from tables.actions.periods import count_drop
from tables.actor import Role
from tables.facts.counts import box_in_words
from tables.models import Casino, Figure, Period, Table
from tables.procedures.counts import read_box, require_countable
from tables.selectors.counts import Box, counts_of_box
from tables.selectors.periods import is_hidden

BANKNOTES = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000)
NOTES = {f"notes_{note}": 100 * note for note in BANKNOTES}


def take(batch: Batch) -> None:
    banknotes = Casino.objects.get().banknotes
    taken: dict[int, Box] = {}  # two rows can name one box in different ways
    for place, values in batch.distinct(lambda values: tuple(map(values.get, BOX)), "box"):
        with batch.at(place):
            period = _box(values)
            parts = _parts(values)
            box = read_box(banknotes, **parts)
            if "coin" in values and not parts["notes"]:
                batch.note(place, "Coin without notes, not added to the cash")
            if period.counted is not None and is_hidden(Figure.COUNTED, batch.by.role):
                batch.pass_over(place, "Boxes counted before, not compared with the file (a new figure is a recount)")
            elif period.counted is None and period.id not in taken:
                require_countable(period)
                taken[period.id] = box
                batch.writes.append((place, partial(count_drop, values["table"], period.number, by=batch.by, **parts)))
                batch.added += 1
            elif _is_among(box, [taken[period.id]] if period.id in taken else _stored(period)):
                batch.known += 1
            else:
                held = box_in_words(box.drop, box.markers)
                raise Invalid(f"That box has been counted, and not as {held}. A new figure is a recount.")


def _parts(values: dict[str, Any]) -> dict[str, Any]:
    """The arguments of `count_drop`. A row gives the notes, the cash or the whole drop, or several that agree."""
    notes = {note: values[name] for name, note in NOTES.items() if name in values}
    coin = values.get("coin", 0) if notes else None
    markers = values.get("markers", 0)
    if "cash" in values:
        cash = values["cash"]
    elif notes:
        cash = values.get("coin", 0) + sum(note * count for note, count in notes.items())
    elif "drop" in values:
        cash = values["drop"] - markers
    else:
        raise Invalid("Give the box's notes, its cash, or its whole drop.")
    if values.get("drop") not in (None, cash + markers):
        raise Invalid("drop: It is not the cash and the markers together.")
    divided = bool(notes) or "cash" in values or "markers" in values
    return {"cash": cash, "markers": markers if divided else None, "notes": notes, "coin": coin}


def _stored(period: Period) -> list[Box]:
    """A file that was imported once is still known after a recount."""
    counted = [count.box for count in counts_of_box(period)]
    return [Box(period.drop), *counted] if period.imported else counted


def _is_among(box: Box, others: list[Box]) -> bool:
    differences = (box.less(other) for other in others)
    return any(not difference.drop and not difference.markers for difference in differences)


def _box(values: dict[str, Any]) -> Period:
    code = values["table"]
    day = values["gaming_day"]
    narrowed = {field: values[name] for name, field in (("period", "number"), ("shift", "shift")) if name in values}
    match list(Period.objects.filter(table__code=code, day=day, **narrowed).order_by("number")):
        case [period]:
            return period
        case [] if not Table.objects.filter(code=code).exists():
            raise Invalid(f"There is no table {code}.")
        case []:
            which = "".join(f", {name} {values[name]}" for name in ("shift", "period") if name in values)
            raise Invalid(f"{code} has no box for {day}{which}.")
        case periods:
            numbers = ", ".join(str(period.number) for period in periods)
            raise Invalid(f"{code} has several boxes for {day}. Say which in a period column: {numbers}.")


BOX = ("table", "gaming_day", "shift", "period")
COUNTS = Kind(
    "counts",
    "One row for each drop box, with its notes or cash and its markers, or its whole drop."
    " Of several that day, name the period.",
    [
        GAMING_DAY,
        TABLE,
        Column("cash", Local.AMOUNT, ("cash drop", "total cash")),
        Column("markers", Local.AMOUNT, ("marker", "credit markers", "marker drop", "total markers")),
        Column("drop", Local.AMOUNT, ("count", "counted", "amount", "total")),
        *(Column(name, Local.COUNT, (f"{note // 100} notes", f"{note // 100} bills")) for name, note in NOTES.items()),
        Column("coin", Local.AMOUNT, ("coins",)),
        Column("shift", cells.whole),
        Column("period", cells.whole, ("box",)),
    ],
    take,
    roles=(Role.CASHIER,),
    writes_to_tables=True,
)
