"""The rows that tiles are made from, in the same few statements however many tables are read.

They are hand-written: a busy floor is read every second, and building ORM queries would cost more than running them.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, cast

from tables.journal import sql
from tables.models import Dealer, Period, Pit, Round, Shoe, Staff, Table
from tables.selectors.rotation import StintStart, stint_starts

PACE_ROUNDS = 20
"""The pace is that of a period's latest rounds, up to now, so it falls while a table stands idle."""

_SHOWN = sql.Joined(
    {Table: "t", Pit: "pit", Dealer: "dealer", Staff: "staff", Shoe: "shoe", Round: "round"},
    only={
        Table: """id code game min_bet max_bet seat_count round_count rule_set enters_hands suspended pit period dealer
            relief round shoe dealt_from cards_changed_at card_change_count retired""",
        Pit: "id name",
        Dealer: "staff expires games",
        Staff: "id name",
        Shoe: "id shuffle incomplete dealt cards cut_card",
        Round: "id period ended_at bets",
    },
)
_TABLES = f"""SELECT period.day, t.round_count - earliest.number + 1, earliest.started_at, {_SHOWN.columns}
    FROM tables_table t
    JOIN tables_pit pit ON pit.id = t.pit_id
    LEFT JOIN tables_period period ON period.id = t.period_id
    LEFT JOIN tables_dealer dealer ON dealer.staff_id = t.dealer_id
    LEFT JOIN tables_staff staff ON staff.id = t.dealer_id
    LEFT JOIN tables_shoe shoe ON shoe.id = t.shoe_id
    LEFT JOIN tables_round round ON round.id = t.round_id
    LEFT JOIN tables_round earliest ON earliest.id = (
        SELECT id FROM tables_round
        WHERE table_id = t.id AND number > t.round_count - {PACE_ROUNDS} AND period_id = t.period_id
        ORDER BY number LIMIT 1
    )
    WHERE t.id AMONG"""
_PERIOD = sql.Joined({Period: "period"})
_PERIODS = f"SELECT {_PERIOD.columns} FROM tables_period period WHERE table_id AMONG AND day AMONG ORDER BY id"
_TAKEN = "SELECT table_id, number FROM tables_seat WHERE table_id AMONG AND sitting_id IS NOT NULL"


@dataclass(frozen=True)
class TableRows:
    """What a tile is made from. None of it goes out of date by the clock."""

    table: Table
    open_day: date | None
    latest_rounds: int  # those that its pace goes by
    latest_began: datetime | None
    periods: list[Period]
    taken: set[int]  # seats
    stint: StintStart | None


def read_tables(ids: Collection[int], days: set[date]) -> dict[int, TableRows]:
    """By id, with their periods of these days and of any day in which one of them is open."""
    if not ids:
        return {}
    found = [(_table(values), day, rounds, began) for day, rounds, began, *values in sql.among(_TABLES, ids)]
    periods = _periods(ids, days | {day for _, day, *_ in found if day})
    taken = defaultdict(set)
    for id, seat in sql.among(_TAKEN, ids):
        taken[id].add(seat)
    dealers = [table.dealer_id for table, *_ in found if table.dealer_id]
    starts = stint_starts(dealers)
    return {
        table.id: TableRows(table, day, rounds, began, periods[table.id], taken[table.id], starts.get(table.dealer_id))
        for table, day, rounds, began in found
    }


def _table(values: list[Any]) -> Any:
    rows: dict[type, Any] = {type(row): row for row in _SHOWN.rows(values)}
    table = rows[Table]
    sql.attach(table, pit=rows[Pit], shoe=rows.get(Shoe), round=rows.get(Round), dealer=rows.get(Dealer))
    if Dealer in rows:
        sql.attach(rows[Dealer], staff=rows[Staff])
    return table


def _periods(tables: Collection[int], days: set[date]) -> dict[int, list[Period]]:
    periods = defaultdict(list)
    for values in sql.among(_PERIODS, tables, days):
        (period,) = cast(list[Period], _PERIOD.rows(list(values)))
        periods[period.table_id].append(period)
    return periods
