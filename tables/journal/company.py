"""Who is at a table, in one statement."""

from datetime import datetime
from typing import NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections

from tables.journal import sql
from tables.models import Table


class SeatRow(NamedTuple):
    number: int
    sitting: int | None
    kept_minimum: int | None
    person: int | None
    name: str | None
    bar: str | None


class Company(NamedTuple):
    """Who is at a table, and whether anything waits there."""

    pit: str
    dealer: str | None
    has_slips: bool
    has_approvals: bool
    round_is_anothers: bool  # it had ended when the table's dealer arrived
    seats: list[SeatRow]


def company_at(table: Table, since: datetime) -> Company:
    """For the view that every tablet polls. Approvals count if they are pending or were asked `since`."""
    db = connections[DEFAULT_DB_ALIAS]
    statement = """SELECT (SELECT name FROM tables_pit WHERE id = %(pit)s),
            (SELECT name FROM tables_staff WHERE id = %(dealer)s),
            EXISTS (SELECT 1 FROM tables_slip WHERE table_id = %(table)s AND status IN ('requested', 'issued')),
            EXISTS (SELECT 1 FROM tables_approval WHERE table_id = %(table)s AND status = 'pending')
                OR EXISTS (SELECT 1 FROM tables_approval WHERE table_id = %(table)s AND asked_at >= %(since)s),
            EXISTS (SELECT 1 FROM tables_round round, tables_assignment spell
                WHERE round.id = %(round)s AND spell.id = %(spell)s AND round.ended_at <= spell.started_at),
            seat.number, sitting.id, sitting.kept_minimum, person.id, person.name, person.bar
        FROM tables_seat seat
        LEFT JOIN tables_sitting sitting ON sitting.id = seat.sitting_id
        LEFT JOIN tables_player player ON player.id = sitting.player_id
        LEFT JOIN tables_player person ON person.id = COALESCE(player.joined_to_id, player.id)
        WHERE seat.table_id = %(table)s ORDER BY seat.number"""
    ids = {
        "table": table.id,
        "pit": table.pit_id,
        "dealer": table.dealer_id,
        "round": table.round_id,
        "spell": table.assignment_id,
    }
    rows = sql.fetch(statement, {**ids, "since": db.ops.adapt_datetimefield_value(since)})
    pit, dealer, slips, approvals, anothers = rows[0][:5]
    seats = [SeatRow(*row[5:]) for row in rows[: table.seat_count]]
    return Company(pit, dealer, bool(slips), bool(approvals), bool(anothers), seats)
