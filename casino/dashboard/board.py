"""The floor as this process last read it, shared by all who watch. Only the tables that have changed are read again."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from threading import Lock

from casino.dashboard.drawn import LATEST_DRAWN, Drawn
from casino.dashboard.selectors import floor_flags
from casino.dashboard.selectors.floor import Tile, place_of, tile_of
from casino.dashboard.selectors.floor_flags import Flag, Waiting
from casino.dashboard.selectors.floor_rows import TableRows, read_tables
from casino.dashboard.selectors.totals import Totals
from tables import clock
from tables.journal import marks
from tables.journal.marks import FloorMark
from tables.models import Casino
from tables.selectors import matches

TICK_SECONDS = 10
"""What changes by the clock alone, such as a pace, is worked out again this often."""
SHARED_FOR = timedelta(milliseconds=900)
"""A poll may be given a board that is this old. It is a page's own pause, so a page never goes back in time."""
OUT_OF_DATE = timedelta(seconds=3)


@dataclass(frozen=True, eq=False)
class Board:
    """It is never changed, so any thread may read it. Its dictionaries are by table."""

    mark: FloorMark
    at: datetime
    casino: Casino
    today: date
    days: set[date]  # those whose periods are in `rows`
    table_marks: dict[int, object] = field(default_factory=dict)
    rows: dict[int, TableRows] = field(default_factory=dict)
    unfit: dict[int, list[Flag]] = field(default_factory=dict)
    silent: set[int] = field(default_factory=set)
    waiting: Waiting = field(default_factory=lambda: Waiting(0, [], {}))
    matches: int = 0
    tiles: dict[int, Tile] = field(default_factory=dict)  # of those that are not retired, by pit

    def totals(self, day: date, pit: int | None) -> Totals:
        """Of all that is booked to the day, whichever day its table is open in now."""
        periods = (period for rows in self.rows.values() for period in rows.periods)
        return Totals.of([period for period in periods if period.day == day and pit in (None, period.pit_id)])

    def flags_from_outside(self, table: int) -> list[Flag]:
        return [*self.unfit.get(table, ()), *self.waiting.flags.get(table, ())]


_latest: Board | None = None
_reading = Lock()


def exact() -> Board:
    """As the record and the clock stand now."""
    with _reading:
        return _advance(marks.of_floor(), clock.now(), every_tile=True)


def recent(mark: FloorMark, now: datetime) -> Board | None:
    """For a poll. None if another thread is reading the floor just now: waiting would keep a thread from the taps."""
    board = _latest
    if board and will_do(board, mark, now):
        return board
    if not _reading.acquire(blocking=not board or now - board.at > OUT_OF_DATE):
        return None
    try:
        return _advance(mark, now, every_tile=False)
    finally:
        _reading.release()


def will_do(reading: Board | Drawn, mark: FloorMark, now: datetime) -> bool:
    """Whether a poll may be answered from it, with the floor now at this mark."""
    is_current = reading.mark == mark and _tick(reading.at) == _tick(now)
    return is_current or timedelta() < now - reading.at < SHARED_FOR


def forget() -> None:
    """For when the database is no longer the same one."""
    global _latest
    _latest = None
    LATEST_DRAWN.clear()


def _advance(mark: FloorMark, now: datetime, *, every_tile: bool) -> Board:
    """The mark was read before the rows are, so a change in between is found the next time."""
    global _latest
    old = _latest
    if not old or old.mark.house != mark.house or old.casino.calendar.place(now)[0] != old.today:
        old = _blank(mark, now)
    new = replace(old, mark=mark, at=now)
    if not old.rows or mark != old.mark:
        new = _with_changed_tables(old, new)
    elif old.waiting.approvals:  # they lapse
        new = replace(new, waiting=floor_flags.waiting())
    if every_tile or not old.rows or _tick(now) != _tick(old.at):
        new = replace(new, silent=floor_flags.silent_tables(now))
    _latest = _with_tiles(old, new, every_tile=every_tile)
    return _latest


def _blank(mark: FloorMark, now: datetime) -> Board:
    casino = Casino.objects.get()
    today = casino.calendar.place(now)[0]
    return Board(mark, now, casino, today, days={today})


def _with_changed_tables(old: Board, new: Board) -> Board:
    table_marks = marks.of_tiles()
    changed = [id for id, mark in table_marks.items() if old.table_marks.get(id) != mark]
    if not changed and new.mark.house_head == old.mark.house_head and not old.waiting.approvals:
        return new
    read = read_tables(changed, old.days)
    days = old.days | {rows.open_day for rows in read.values() if rows.open_day}
    if old.rows and days != old.days:  # other tables may have periods in the new day too
        read = read_tables(list(table_marks), days)
    if not old.rows or new.mark.house_head != old.mark.house_head:
        new = replace(new, unfit=floor_flags.may_not_play(list(table_marks)), matches=matches.count_waiting())
    else:
        unchanged = {id: flags for id, flags in old.unfit.items() if id not in changed}
        new = replace(new, unfit=unchanged | floor_flags.may_not_play(changed))
    return replace(new, table_marks=table_marks, days=days, rows=old.rows | read, waiting=floor_flags.waiting())


def _with_tiles(old: Board, new: Board, *, every_tile: bool) -> Board:
    def is_as_before(id: int) -> bool:
        """Tables take their ticks in turn, so that a large floor is not drawn all at once."""
        return (
            id in old.tiles
            and old.rows[id] is new.rows[id]
            and _tick(old.at, id) == _tick(new.at, id)
            and old.flags_from_outside(id) == new.flags_from_outside(id)
            and (id in old.silent) == (id in new.silent)
        )

    def tile(id: int) -> Tile:
        if not every_tile and is_as_before(id):
            return old.tiles[id]
        fresh = tile_of(new.rows[id], new.casino, new.at, new.flags_from_outside(id), silent=id in new.silent)
        return old.tiles[id] if old.tiles.get(id) == fresh else fresh  # the old one has been drawn

    tiles = {id: tile(id) for id, rows in new.rows.items() if not rows.table.retired}
    in_order = sorted(tiles.items(), key=lambda item: place_of(item[1].pit, item[1].code))
    return replace(new, tiles=dict(in_order))


def _tick(moment: datetime, offset: int = 0) -> int:
    return (int(moment.timestamp()) + offset) // TICK_SECONDS
