"""The cash report: the log from which a compliance officer files what the law asks for."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import islice
from typing import NamedTuple

from audit.reports.fields import PlayerId
from audit.reports.filters import Filters
from audit.reports.names import listed, table_codes
from audit.reports.query import Query
from audit.reports.report import THE_FLOOR, Report
from audit.reports.sheet import Column, Kind, Row, Sheet, columns
from audit.reports.spans import Span
from payouts import money
from tables.models import Casino, Player
from tables.selectors import players
from tables.selectors.cash import cash_buy_ins

CHUNK = 500
NOBODY = 0
"""In place of an id, for cash that was taken with no seat, player or description."""


class CashFilters(Filters):
    player = PlayerId("Player's id or card")


class PersonsDay(NamedTuple):
    day: date
    person: int


@dataclass
class Cash:
    amount: int = 0
    times: list[datetime] = field(default_factory=list)
    tables: set[int] = field(default_factory=set)


def cash(query: Query) -> Sheet:
    """Each person's cash buy-ins over all tables, by the gaming day of the clock."""
    log = _log(query)
    casino = query.casino
    total = {
        "cash_in": sum(entry.amount for entry in log.values()),
        "buy_ins": sum(len(entry.times) for entry in log.values()),
    }
    shown = [
        Column("gaming_day", "Gaming day", Kind.DATE),
        Column("player_id", "No.", Kind.INTEGER),
        *columns(Kind.TEXT, player="Player", card="Card"),
        Column("cash_in", "Cash in", Kind.MONEY),
        Column("buy_ins", "Buy-ins", Kind.INTEGER),
        Column("tables", "Tables"),
        *columns(Kind.TIME, first_at="First", last_at="Last"),
        *columns(Kind.FLAG, guest="Guest", reportable="Reportable"),
    ]
    notes = [
        "A buy-in counts for the gaming day by the clock, whichever period it was booked to. So a day's cash can differ"
        " from its drop, which also holds markers.",
        f"Reportable is more than {money.shown(casino.cash_report)} from one person in one gaming day.",
    ]
    if any(key.person == NOBODY for key in log):
        notes.append("Cash taken with no seat, player or description is on one row a day. It may be several people's.")
    return Sheet("Cash log", shown, _rows(log, casino), len(log), total, notes)


def _log(query: Query) -> dict[PersonsDay, Cash]:
    calendar = query.casino.calendar
    bought = cash_buy_ins(calendar, query["from"], query["to"]).filter(amount__gt=0)
    if query["player"]:
        bought = bought.filter(player__in=players.person(query["player"]).records())
    joins = {record.pk: record.person_id for record in Player.objects.exclude(joined_to=None).only("joined_to")}
    log = defaultdict[PersonsDay, Cash](Cash)
    for buy_in in bought.iterator():
        record = buy_in.player_id or NOBODY
        entry = log[PersonsDay(buy_in.cash_day(calendar), joins.get(record, record))]
        entry.amount += buy_in.amount
        entry.times.append(buy_in.at)
        entry.tables.add(buy_in.table_id)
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
                "buy_ins": len(entry.times),
                "tables": listed(codes[table] for table in entry.tables),
                "first_at": min(entry.times),
                "last_at": max(entry.times),
                "guest": not person or person.guest_on is not None,
                "reportable": entry.amount > casino.cash_report,
            }


CASH = Report("cash", "Cash log", cash, CashFilters, THE_FLOOR, opens_on=Span.WEEK)
