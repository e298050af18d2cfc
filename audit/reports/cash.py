"""The cash report: the log from which a compliance officer files what the law asks for."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import islice
from typing import NamedTuple

from django.db.models import Q

from audit.reports import since_closing
from audit.reports.fields import PlayerId
from audit.reports.filters import Filters
from audit.reports.names import listed, table_codes
from audit.reports.query import Query
from audit.reports.report import THE_FLOOR, Report
from audit.reports.sheet import Column, Kind, Row, Sheet, columns
from audit.reports.spans import Span
from payouts import money
from tables.models import BuyIn, Casino, Player, Repayment
from tables.selectors import players
from tables.selectors.cash import cash_buy_ins, cash_repayments

CHUNK = 500
NOBODY = 0
"""In place of an id, for cash that was taken with no seat, player or description."""
LEADING = ("gaming_day", "player", "cash_in")


class CashFilters(Filters):
    player = PlayerId("Player's id or card")


class PersonsDay(NamedTuple):
    day: date
    person: int


@dataclass
class Cash:
    amount: int = 0
    buy_ins: int = 0
    repaid: int = 0
    late: list[int] = field(default_factory=list)  # what was put right after its day was closed
    times: list[datetime] = field(default_factory=list)
    tables: set[int] = field(default_factory=set)


def cash(query: Query) -> Sheet:
    """Each person's cash buy-ins and markers repaid in cash, over all tables, by the gaming day of the clock."""
    log = _log(query)
    casino = query.casino
    total = {
        "cash_in": sum(entry.amount for entry in log.values()),
        "buy_ins": sum(entry.buy_ins for entry in log.values()),
        "repaid": sum(entry.repaid for entry in log.values()),
        "cash_in_as_closed": sum(entry.amount - sum(entry.late) for entry in log.values()),
    }
    shown = [
        Column("gaming_day", "Gaming day", Kind.DATE),
        Column("player_id", "No.", Kind.INTEGER),
        *columns(Kind.TEXT, player="Player", card="Card"),
        Column("cash_in", "Cash in", Kind.MONEY),
        Column("buy_ins", "Buy-ins", Kind.INTEGER),
        Column("repaid", "Of it for markers", Kind.MONEY, added=True, rare=True),
        Column("tables", "Tables"),
        *columns(Kind.TIME, first_at="First", last_at="Last"),
        *columns(Kind.FLAG, guest="Guest", reportable="Reportable"),
    ]
    notes = [
        "Cash counts for the gaming day by the clock, whichever period it was booked to. So a day's cash can differ"
        " from its drop, which also holds markers, and lacks the cash that repaid them.",
        f"Reportable is more than {money.shown(casino.cash_report)} from one person in one gaming day.",
    ]
    if any(key.person == NOBODY for key in log):
        notes.append("Cash taken with no seat, player or description is on one row a day. It may be several people's.")
    sheet = Sheet("Cash log", shown, _rows(log, casino), len(log), total, notes, leading=LEADING)
    adjusted = any(entry.late for entry in log.values())
    return since_closing.marked(sheet, adjusted, cash_in_as_closed="Cash in, as closed")


def _log(query: Query) -> dict[PersonsDay, Cash]:
    calendar = query.casino.calendar
    first = query["from"]
    last = query["to"]
    late = since_closing.buy_ins(Q())
    late_repayments = since_closing.cash_repayments()
    bought = cash_buy_ins(calendar, first, last).filter(Q(amount__gt=0) | Q(pk__in=late))
    in_cash = Q(pk__in=cash_repayments(first, last).filter(amount__gt=0))
    repaid = Repayment.objects.filter(in_cash | Q(query.where("clock_day"), pk__in=late_repayments))
    if query["player"]:
        records = players.person(query["player"]).records()
        bought = bought.filter(player__in=records)
        repaid = repaid.filter(marker__player__in=records)
    joins = {record.pk: record.person_id for record in Player.objects.exclude(joined_to=None).only("joined_to")}
    log = defaultdict[PersonsDay, Cash](Cash)

    def enter(row: BuyIn | Repayment, record: int | None, day: date, amount: int, change: int | None) -> Cash:
        record = record or NOBODY
        entry = log[PersonsDay(day, joins.get(record, record))]
        entry.amount += amount
        entry.times.append(row.at)
        entry.tables.add(row.table_id)
        if change is not None:
            entry.late.append(change)
        return entry

    for buy_in in bought.iterator():
        entry = enter(buy_in, buy_in.player_id, buy_in.cash_day(calendar), buy_in.amount, late.get(buy_in.id))
        if buy_in.amount:
            entry.buy_ins += 1
    for row in repaid.select_related("marker").iterator():
        entry = enter(row, row.marker.player_id, row.clock_day, row.in_cash, late_repayments.get(row.id))
        entry.repaid += row.in_cash
    return log


def _rows(log: Mapping[PersonsDay, Cash], casino: Casino) -> Iterator[Row]:
    codes = table_codes()
    most_first = iter(sorted(log, key=lambda key: (key.day, -log[key].amount, key.person)))
    while keys := list(islice(most_first, CHUNK)):
        people = Player.objects.in_bulk(key.person for key in keys)
        for key in keys:
            person = people.get(key.person)
            entry = log[key]
            yield {
                "gaming_day": key.day,
                "player_id": person.pk if person else None,
                "player": str(person or "Not identified"),
                "card": person.card if person else "",
                "cash_in": entry.amount,
                "cash_in_as_closed": entry.amount - sum(entry.late),
                "adjusted": bool(entry.late),
                "buy_ins": entry.buy_ins,
                "repaid": entry.repaid,
                "tables": listed(codes[table] for table in entry.tables),
                "first_at": min(entry.times),
                "last_at": max(entry.times),
                "guest": not person or person.guest_on is not None,
                "reportable": entry.amount > casino.cash_report,
            }


CASH = Report("cash", "Cash log", cash, CashFilters, THE_FLOOR, opens_on=Span.WEEK)
