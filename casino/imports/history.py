"""Imports the days before Pitbook."""

from collections import defaultdict
from functools import partial
from typing import Any

from casino.imports import cells, games
from casino.imports.batch import Batch, Differs, Kind
from casino.imports.headings import Column, Local
from casino.imports.rows import TOTAL, Row
from casino.imports.tables import TABLE, plan_table
from payouts import Invalid, money
from tables.actions.imports import import_days, supersede_days
from tables.models import Casino, Period, Table
from tables.models.money import counted_win
from tables.preconditions import require_past
from tables.procedures.past_days import FIGURES, PastDay, PastTotals, figures
from tables.selectors.periods import closed_days

DAYS_TO_A_PART = 100


def take(batch: Batch) -> None:
    games.spell_alike(batch.contents.rows)
    by_table: dict[str, list[Row]] = defaultdict(list)
    for row in batch.distinct(lambda values: (values["table"], values["gaming_day"]), "table and day"):
        by_table[row.values["table"]].append(row)
    known = set(Table.objects.values_list("code", flat=True))
    for code, rows in sorted(by_table.items()):
        rows.sort(key=lambda row: row.values["gaming_day"])
        if code not in known:
            _add_table(batch, code, rows)
        _take_days(batch, code, rows)


def _take_days(batch: Batch, code: str, rows: list[Row]) -> None:
    today = Casino.objects.get().calendar.today()
    closed = closed_days()
    stored = {period.day: period for period in Period.objects.filter(table__code=code)}
    new = []
    wrong = []
    for place, values in rows:
        with batch.at(place):
            past = _past(values)
            period = stored.get(past.day)
            if not period:
                require_past(past.day, today, closed)
                new.append(past)
            elif not period.imported:
                raise Invalid(f"Pitbook kept the books of {code} on {past.day} itself.")
            elif _supersedes(batch, code, past, period):
                require_past(past.day, today, closed)
                wrong.append(past)
    supersede = partial(supersede_days, reason=batch.supersede)
    for action, days in (import_days, new), (supersede, wrong):
        for start in range(0, len(days), DAYS_TO_A_PART):
            write = partial(action, code, by=batch.by, days=days[start : start + DAYS_TO_A_PART])
            batch.writes.append((rows[0].place, write))
    batch.added += len(new)
    batch.superseded += len(wrong)


def _past(values: dict[str, Any]) -> PastDay | PastTotals:
    day = values["gaming_day"]
    game = values.get("game", "")
    if "opener" not in values or "closer" not in values:
        if "opener" in values or "closer" in values or values["fills"] or values["credits"]:
            raise Invalid("Give both the opener and the closer, or of the money only the drop and the win.")
        return PastTotals(day=day, game=game, drop=values["drop"], win=values["win"])
    past = PastDay(day=day, game=game, **{name: values[name] for name in FIGURES})
    win = counted_win(**figures(past))
    if values.get("win", win) != win:
        raise Invalid(f"win: The row's figures give {money.text(win)}, not {money.text(values['win'])}.")
    return past


def _supersedes(batch: Batch, code: str, past: PastDay | PastTotals, period: Period) -> bool:
    """Whether the row differs from its stored day. That is a fault, unless the person chose to supersede."""
    given = figures(past)
    if past.game:
        given["game"] = past.game
    stored = dict.fromkeys(FIGURES) | {"game": period.game, "drop": period.drop, "win": period.win}
    if period.tray_known:
        stored |= {name: getattr(period, name) for name in FIGURES}
    try:
        batch.agree(f"{code} on {past.day}", given, stored, amounts=(*FIGURES, "win"))
    except Differs as difference:
        if batch.supersede:
            return True
        raise Differs(difference.message, "supersede") from None
    return False


def _add_table(batch: Batch, code: str, rows: list[Row]) -> None:
    latest = {name: value for row in rows for name, value in row.values.items()}
    with batch.at(rows[0].place):
        if TOTAL.fullmatch(code) or code in ("ALL", "TOTALE", "TOTAAL"):
            raise Invalid(f"table: {code} may be a total. Delete the row or, if it is a table, add that in Set-up.")
        if "game" not in latest:
            raise Invalid(f"game: {code} is a new table, so name its game.")
        plan_table(batch, rows[0].place, latest.get("pit"), code=code, game=latest["game"])


GAMING_DAY = Column("gaming_day", Local.DATE, ("gaming date", "date", "day"), required=True)
HISTORY = Kind(
    "history",
    "One row for each table and gaming day before Pitbook, with the tray's figures or just the drop and the win.",
    [
        GAMING_DAY,
        TABLE,
        Column("game", games.game),
        Column("opener", Local.AMOUNT, ("opening",), required=True, unless="win"),
        Column("fills", Local.AMOUNT, ("fill",), required=True, unless="win", blank=0),
        Column("credits", Local.AMOUNT, ("credit",), required=True, unless="win", blank=0),
        Column("closer", Local.AMOUNT, ("closing",), required=True, unless="win"),
        Column("drop", Local.AMOUNT, ("total drop", "table drop"), required=True),
        Column("win", Local.AMOUNT, ("win/loss", "table win", "total win")),
        Column("pit", cells.text),
    ],
    take,
    most_rows=200_000,
    writes_to_tables=True,
)
