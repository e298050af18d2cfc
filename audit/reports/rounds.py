"""The rounds report: each round as it now stands, in the form that `pitbook replay` reads."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.db.models import Count, Max, QuerySet, Sum

from audit.reports import since_closing
from audit.reports.fields import Choice
from audit.reports.filters import PERSON, ROUND, TABLE, Filters
from audit.reports.names import staff_names, table_codes
from audit.reports.query import Query
from audit.reports.report import THE_FLOOR, Report
from audit.reports.sheet import Column, Kind, Row, Sheet, in_order
from audit.reports.spans import Span
from payouts import bet_title, read_rules
from payouts.notation import FOLLOWS
from payouts.views import by_seat
from tables.models import Round, RuleSet
from tables.ordering import natural

STORED = (
    "id",
    "number",
    "day",
    "shift",
    "started_at",
    "dealer_id",
    "rule_set_id",
    "status",
    "bets",
    "banker",
    "play",
    "net",
    "played_win",
    "remedied",
)


def bets_in_words(bets: Sequence[Mapping[str, Any]]) -> str:
    return "; ".join(map(_bet_in_words, bets))


def _bet_in_words(bet: Mapping[str, Any]) -> str:
    sides = [f"{bet_title(name)} {stake}" for name, stake in bet.get("side", {}).items()]
    riders = map(_rider_in_words, bet.get("riders", ()))
    return ", ".join([f"seat {bet['seat']}: {bet['main']}", *sides, *riders])


def _rider_in_words(rider: Mapping[str, Any]) -> str:
    words = f"{rider['kind']} {rider['amount']}"
    if "player" in rider:
        return f"{words} (player no. {rider['player']})"
    return f"{words} at 1:1" if rider.get("evens") else words


def seats_in_words(amounts: Mapping[str, str]) -> str:
    return "; ".join(f"seat {seat}: {amount}" for seat, amount in amounts.items())


def _riders_in_words(riders: Sequence[Mapping[str, Any]]) -> str:
    return "; ".join(f"seat {rider['seat']}: {_rider_in_words(rider)}" for rider in riders)


def _rules_in_words(row: Row) -> str:
    return "; ".join(read_rules(row["rules"]).sign())


COLUMNS = [
    Column("table", "Table"),
    Column("number", "Round", Kind.INTEGER),
    Column("day", "Day", Kind.DATE, printed=False),
    Column("shift", "Shift", Kind.INTEGER, printed=False),
    Column("started_at", "Started", Kind.TIME),
    Column("dealer", "Dealer"),
    Column("status", "Status"),
    Column("rule_set", "Rule set"),
    Column("bets", "Bets", Kind.DATA, words=bets_in_words),
    Column("riders", "Riders", Kind.DATA, words=_riders_in_words),
    Column("banker", "Banker", Kind.INTEGER, printed=False),
    Column("play", "Play without riders", printed=False),
    Column("entered", "Play", added=True),
    Column("net", "Net", Kind.DATA, words=seats_in_words),
    Column("played_win", "Played win", Kind.MONEY),
    Column("remedied", "Remedied", Kind.FLAG),
    Column("rules", "Rules", Kind.DATA, printed=False, words=json.dumps, read=_rules_in_words),
]
LEADING = ("table", "number", "played_win", "status", "started_at", "dealer", "bets", "entered", "net")
NOTES = [
    "Net is what the rules give each seat, without riders. Played win is what the house really gained, with them.",
    "Chips that put a round right count here with that round, and in the hold report on the day that they moved.",
]


class RoundFilters(Filters):
    table = TABLE
    round = ROUND
    person = PERSON
    kind = Choice("Status", lambda: [(status.value, str(status.label)) for status in Round.Status])


def rounds(query: Query) -> Sheet:
    """Every round, card by card, with its bets and what each seat won or lost."""
    found = Round.objects.filter(query.where(table="table__code", round="number", person="dealer", kind="status"))
    tables = list(found.values("table").annotate(rounds=Count("id"), last=Max("number"), win=Sum("played_win")))
    total = {"rounds": sum(table["rounds"] for table in tables), "played_win": sum(table["win"] for table in tables)}
    late = since_closing.rounds(query.where("period__day", table="table__code"))
    changes = {id: late[id] for id in found.filter(id__in=late).values_list("id", flat=True)}
    total["played_win_as_closed"] = total["played_win"] - sum(changes.values())
    last = {table["table"]: table["last"] for table in tables}
    sheet = Sheet("Rounds", COLUMNS, _rows(found, last, changes), total["rounds"], total, NOTES, leading=LEADING)
    return since_closing.marked(sheet, bool(changes), played_win_as_closed="Played win as closed")


def _rows(found: QuerySet[Round], last: Mapping[int, int], changes: Mapping[int, int]) -> Iterator[Row]:
    """`last` is each table's latest round when the total was taken, and `changes` are those since days closed."""
    codes = table_codes()
    names = staff_names()
    rule_sets = {row.id: (str(row), json.loads(row.options)) for row in RuleSet.objects.all()}
    for table in sorted(last, key=lambda id: natural(codes[id])):
        for round in in_order(found.filter(table=table).values(*STORED), "number", within=(1, last[table])):
            bets = round["bets"]
            rule_set, rules = rule_sets[round["rule_set_id"]]
            yield round | {
                "table": codes[table],
                "dealer": names[round["dealer_id"]],
                "rule_set": rule_set,
                "rules": rules,
                "bets": [{key: bet[key] for key in ("seat", "main", "side") if key in bet} for bet in bets],
                "riders": [{"seat": bet["seat"], **rider} for bet in bets for rider in bet.get("riders", ())],
                "net": None if round["status"] == Round.Status.OPEN else by_seat(round["net"]),
                "play": _without_riders(round["play"]),
                "entered": round["play"],
                "played_win_as_closed": round["played_win"] - changes.get(round["id"], 0),
                "adjusted": round["id"] in changes,
            }


def _without_riders(play: str) -> str:
    """They are taken out of the entries as they are out of the bets, or the row would not replay."""
    if FOLLOWS not in play:
        return play
    return " ".join(entry.partition(FOLLOWS)[0] for entry in play.split())


ROUNDS = Report("rounds", "Rounds", rounds, RoundFilters, THE_FLOOR, opens_on=Span.TODAY)
