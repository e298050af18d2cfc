"""The whole floor at a glance, in the same few queries however many tables it has."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import OuterRef, QuerySet, Subquery

from casino.dashboard.selectors.floor_flags import Flag, may_not_play, silent_tables, waiting
from casino.dashboard.selectors.totals import Totals
from tables import clock, wall_clock
from tables.models import Assignment, Casino, Period, Round, Seat, Shoe, Table
from tables.ordering import natural
from tables.selectors.cards import cards_view
from tables.selectors.rotation import StintStart, licence_fault, stint, stint_starts

MINUTE = timedelta(minutes=1)
PACE_ROUNDS = 20
"""The pace is that of a period's latest rounds, up to now, so it falls while a table stands idle."""
SHOWN = """code game min_bet max_bet seat_count round_count rule_set enters_hands suspended pit__name period__day
    dealer__staff__name dealer__expires dealer__games relief round__period round__ended_at round__bets
    shoe__shuffle shoe__incomplete shoe__dealt shoe__cards shoe__cut_card
    dealt_from cards_changed_at card_change_count retired"""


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

    @property
    def taken(self) -> int:
        return self.seats.count(True)

    @property
    def urgent(self) -> bool:
        return any(flag.urgent for flag in self.flags)


@dataclass(frozen=True)
class TableRows:
    """What a tile is made from. None of it goes out of date by the clock."""

    table: Table
    periods: list[Period]
    taken: set[int]  # seats
    stint: StintStart | None


def tiles(casino: Casino, code: str = "") -> list[Tile]:
    """Every table that is not retired, by pit; or the one with this code."""
    now = clock.now()
    chosen = Table.objects.filter(code=code) if code else Table.objects.filter(retired=False)
    unfit = may_not_play(chosen)
    waits = waiting().flags
    silent = silent_tables(now)
    found = [
        tile_of(rows, casino, now, [*unfit.get(id, ()), *waits.get(id, ())], silent=id in silent)
        for id, rows in read_tables(chosen, {casino.calendar.today()}).items()
    ]
    return sorted(found, key=lambda tile: place_of(tile.pit, tile.code))


@lru_cache(maxsize=4000)
def place_of(pit: str, code: str) -> Any:
    return natural(pit), natural(code)


def read_tables(chosen: QuerySet[Table], days: set[date]) -> dict[int, TableRows]:
    """By id, with their periods of these days and of any day in which one of them is open."""
    recent = Round.objects.filter(
        table=OuterRef("pk"), number__gt=OuterRef("round_count") - PACE_ROUNDS, period=OuterRef("period")
    ).order_by("number")
    tables = list(
        chosen.select_related("pit", "period", "dealer__staff", "shoe", "round")
        .only(*SHOWN.split())
        .annotate(paced_from=Subquery(recent.values("number")[:1]), paced_at=Subquery(recent.values("started_at")[:1]))
    )
    if not tables:
        return {}
    ids = [table.id for table in tables]
    open_days = {table.period.day for table in tables if table.period}
    periods = defaultdict(list)
    for period in Period.objects.filter(day__in=days | open_days, table__in=ids).defer("opener_chips", "closer_chips"):
        periods[period.table_id].append(period)
    taken = defaultdict(set)
    for id, seat in Seat.objects.filter(table__in=ids, sitting__isnull=False).values_list("table", "number"):
        taken[id].add(seat)
    starts = stint_starts(Assignment.objects.filter(dealer__in=[table.dealer_id for table in tables]))
    return {
        table.id: TableRows(table, periods[table.id], taken[table.id], starts.get(table.dealer_id or 0))
        for table in tables
    }


def tile_of(rows: TableRows, casino: Casino, now: datetime, from_outside: Iterable[Flag], *, silent: bool) -> Tile:
    table = rows.table
    today = casino.calendar.place(now)[0]
    dealers_stint = stint(casino, rows.stint, now)
    day = table.period.day if table.period else today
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
        pace=_pace(table, now),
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


def _pace(table: Any, now: datetime) -> int | None:
    """Rounds an hour, of a table that `tiles` has annotated with the first of its latest rounds."""
    if not table.paced_at:
        return None
    rounds: int = table.round_count - table.paced_from + 1
    taken: timedelta = now - table.paced_at
    return rounds * timedelta(hours=1) // max(taken, MINUTE)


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
