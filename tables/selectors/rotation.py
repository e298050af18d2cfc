"""The rotation: who is due a break, and who can take which game."""

from collections.abc import Collection
from datetime import date, datetime, timedelta

from msgspec import Struct

from tables import clock
from tables.actor import Actor, Role
from tables.journal import sql
from tables.models import Casino, Dealer, Table
from tables.ordering import natural
from tables.selectors.paging import Page, cut_list

SHORTEST_BREAK = timedelta(minutes=10)
"""A dealer who goes to another table sooner than this has had no break."""
_SPELLS = """SELECT dealer_id, started_at, ended_at FROM tables_assignment
    WHERE dealer_id AMONG AND (ended_at IS NULL OR ended_at >= %s) ORDER BY started_at, ended_at NULLS LAST"""


class Stint(Struct, frozen=True):
    """`minutes` is the time since the last break, or for a free dealer since the last table, if that was today."""

    minutes: int | None = None
    due_a_break: bool = False


class StintStart(Struct, frozen=True):
    """When a dealer's last break ended or, if they are `resting`, began."""

    at: datetime
    resting: bool


class RotationLine(Struct, frozen=True):
    """`minutes` is the time since the last break, or for a free dealer since the last table, if that was today.

    `licence_fault` says why they may not deal. `waits_for` is the table that they take when its round ends.
    """

    id: int
    name: str
    table: str | None
    minutes: int | None
    due_a_break: bool
    games: list[str]
    licence_expires: date
    licence_fault: str | None
    can_take: list[str]
    waits_for: str | None


def rotation(*, by: Actor, page: Page | None = None) -> list[RotationLine]:
    """Dealers at tables, longest on first; then free ones, longest rested first, with the tables they may take.

    That order changes by the minute, so pages are in order of id.
    """
    casino = Casino.objects.get()
    today = casino.calendar.today()
    tables = sorted(Table.objects.filter(retired=False), key=lambda table: natural(table.code))
    at_table = {table.dealer_id: table for table in tables}
    awaited_at = {table.relief_id: table.code for table in tables}
    games = {table.game for table in tables}
    dealers = list(Dealer.objects.filter(staff__is_active=True, staff__role=Role.DEALER).select_related("staff"))
    starts = stint_starts([dealer.pk for dealer in dealers])
    lines = []
    for dealer in dealers:
        table = at_table.get(dealer.pk)
        waits_for = awaited_at.get(dealer.pk)
        their_stint = stint(casino, starts.get(dealer.pk), clock.now())
        can_take = []
        if not (table or waits_for):
            licensed = {game for game in games if dealer.may_deal(game, today)}
            can_take = [other.code for other in tables if other.game in licensed]
        lines.append(
            RotationLine(
                id=dealer.pk,
                name=dealer.staff.name,
                table=table.code if table else None,
                minutes=their_stint.minutes,
                due_a_break=their_stint.due_a_break,
                games=dealer.games,
                licence_expires=dealer.expires,
                licence_fault=licence_fault(dealer, table, today),
                can_take=can_take,
                waits_for=waits_for,
            )
        )
    if page and (page.limit or page.after):
        return cut_list(lines, page, lambda line: [line.id])
    lines.sort(key=lambda line: natural(line.name))
    return sorted(lines, key=lambda line: (not line.table, line.minutes is None, -(line.minutes or 0)))


def licence_fault(dealer: Dealer, table: Table | None, today: date) -> str | None:
    if dealer.expires < today:
        return "Licence ran out"
    if table and not dealer.may_deal(table.game, today):
        return "Not licensed for the game"
    return None


def stint_starts(dealers: Collection[int]) -> dict[int, StintStart]:
    """Of those of these dealers who have been at a table in the last day."""
    began: dict[int, datetime] = {}
    ended: dict[int, datetime | None] = {}
    for dealer, started_at, ended_at in sql.among(_SPELLS, dealers, clock.now() - clock.DAY):
        left = ended.get(dealer)
        if not left or started_at - left >= SHORTEST_BREAK:
            began[dealer] = started_at
        ended[dealer] = ended_at
    return {dealer: StintStart(left or began[dealer], resting=bool(left)) for dealer, left in ended.items()}


def stint(casino: Casino, start: StintStart | None, now: datetime) -> Stint:
    if not start:
        return Stint()
    minutes = max(0, (now - start.at) // timedelta(minutes=1))
    return Stint(minutes, due_a_break=not start.resting and minutes >= casino.relief_minutes)
