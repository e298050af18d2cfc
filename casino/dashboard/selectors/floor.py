"""The whole floor at a glance, in the same few queries however many tables it has."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import cached_property, lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from casino.dashboard.drawn import Part
from casino.dashboard.selectors.floor_flags import Flag, may_not_play, silent_tables, waiting
from casino.dashboard.selectors.floor_rows import TableRows, read_tables
from casino.dashboard.selectors.totals import Totals
from tables import clock, wall_clock
from tables.models import Casino, Period, Shoe, Table
from tables.ordering import natural
from tables.selectors.cards import cards_view
from tables.selectors.rotation import licence_fault, stint

MINUTE = timedelta(minutes=1)


@dataclass(frozen=True)
class Tile:
    """All that is shown of a table, as plain values, so that an equal one need not be drawn again."""

    code: str
    game: str
    pit_id: int
    pit: str
    min_bet: int
    max_bet: int
    is_open: bool
    dealer: str
    day: date  # the gaming day of its takings: its open period's, or else today
    is_today: bool
    takings: Totals
    win_at: str  # where hands are missing, the time of the count up to which its win is known
    tray: int | None
    minutes_on: int | None
    due_a_break: bool
    seats: tuple[bool, ...]
    depth: int | None  # in % of the shoe
    why_no_depth: str
    cut: int | None
    pace: int | None
    flags: tuple[Flag, ...]
    drawn: dict[str, Part] = field(default_factory=dict, compare=False, repr=False)  # by shape, for `drawn_tile`

    @cached_property
    def taken(self) -> int:
        return self.seats.count(True)

    @cached_property
    def urgent(self) -> bool:
        return any(flag.urgent for flag in self.flags)


def tiles(casino: Casino, code: str = "") -> list[Tile]:
    """Every table that is not retired, by pit; or the one with this code."""
    now = clock.now()
    chosen = Table.objects.filter(code=code) if code else Table.objects.filter(retired=False)
    ids = list(chosen.values_list("id", flat=True))
    unfit = may_not_play(ids)
    waits = waiting().flags
    silent = silent_tables(now)
    found = [
        tile_of(rows, casino, now, [*unfit.get(id, ()), *waits.get(id, ())], silent=id in silent)
        for id, rows in read_tables(ids, {casino.calendar.today()}).items()
    ]
    return sorted(found, key=lambda tile: place_of(tile.pit, tile.code))


@lru_cache(maxsize=4000)
def place_of(pit: str, code: str) -> Any:
    return natural(pit), natural(code)


def tile_of(rows: TableRows, casino: Casino, now: datetime, from_outside: Iterable[Flag], *, silent: bool) -> Tile:
    table = rows.table
    today = casino.calendar.place(now)[0]
    dealers_stint = stint(casino, rows.stint, now)
    day = rows.open_day or today
    own = [period for period in rows.periods if period.day == day]
    period = next((period for period in own if period.id == table.period_id), None)
    takings = Totals.of(own)
    shoe = _measured_shoe(table)
    betting = _betting(table, now)
    flags = [*from_outside, *_dealers_flags(table, today)]
    if period:
        flags += _troubles(table, silent=silent, overdue=period.day < today)
    cards = cards_view(table, casino, now)
    if cards and cards.overdue:
        flags.append(Flag("Cards overdue"))
    if period and _count_is_due(period, casino, now):
        flags.append(Flag("Count due"))
    return Tile(
        code=table.code,
        game=table.game,
        pit_id=table.pit_id,
        pit=table.pit.name,
        min_bet=table.min_bet,
        max_bet=table.max_bet,
        is_open=period is not None,
        dealer=table.dealer.staff.name if table.dealer else "",
        day=day,
        is_today=day == today,
        takings=takings,
        win_at=_win_at(period, casino) if period and takings.win is not None else "",
        tray=period.tray if period and not period.incomplete else None,
        minutes_on=dealers_stint.minutes,
        due_a_break=dealers_stint.due_a_break,
        seats=tuple(seat in rows.taken or seat in betting for seat in range(1, table.seat_count + 1)),
        depth=min(100, 100 * shoe.dealt // shoe.cards) if shoe else None,
        why_no_depth=_why_no_depth(table),
        cut=100 * shoe.cut_card // shoe.cards if shoe and shoe.cut_card else None,
        pace=_pace(rows, now),
        flags=tuple(sorted(flags, key=lambda flag: not flag.urgent)),
    )


def _win_at(period: Period, casino: Casino) -> str:
    """Until it has an interim count, the win is that of the day's earlier periods, which ended at its opener."""
    if not period.untracked:
        return ""
    return wall_clock.time_of_day(period.interim_at or period.opened_at, ZoneInfo(casino.time_zone))


def _dealers_flags(table: Table, today: date) -> Iterator[Flag]:
    fault = licence_fault(table.dealer, table, today) if table.dealer else None
    if fault:
        yield Flag(fault, urgent=table.period_id is not None)
    if table.relief_id:
        yield Flag("Relief waiting")


def _measured_shoe(table: Table) -> Shoe | None:
    """The shoe in play, if it is known how deep it has been dealt."""
    shoe = table.shoe
    if not shoe or not table.keying or shoe.fresh_each_round or shoe.incomplete:
        return None
    return shoe


def _why_no_depth(table: Table) -> str:
    if not table.keying:
        return "No hands entered"
    if not table.shoe:
        return "No shoe"
    return "Shoe incomplete" if table.shoe.incomplete else "Always shuffled"


def _betting(table: Table, now: datetime) -> set[int]:
    """The seats with a bet in a round that is on, or only just over. A guest may play without being seated."""
    round = table.round
    if not round or round.period_id != table.period_id:
        return set()
    if round.ended_at and now - round.ended_at > MINUTE:
        return set()
    return {bet["seat"] for bet in round.bets}


def _pace(rows: TableRows, now: datetime) -> int | None:
    """Rounds an hour."""
    if not rows.latest_began:
        return None
    return rows.latest_rounds * timedelta(hours=1) // max(now - rows.latest_began, MINUTE)


def _troubles(table: Table, *, silent: bool, overdue: bool) -> Iterator[Flag]:
    """What is amiss at an open table."""
    if silent:
        yield Flag("Tablet silent", urgent=True)
    if not table.dealer_id:
        yield Flag("No dealer")
    if table.suspended:
        yield Flag("Entry suspended")
    if overdue:
        yield Flag("Roll over")


def _count_is_due(period: Period, casino: Casino, now: datetime) -> bool:
    """Only where the casino has said how often it takes interim counts."""
    last = period.interim_at or period.opened_at
    return bool(casino.interim_minutes) and now - last > casino.interim_minutes * MINUTE
