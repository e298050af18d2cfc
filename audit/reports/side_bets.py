"""The side-bets report: what each side bet took, and how often it hit beside how often it should."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import Any

from django.db.models import Sum

from audit.models import BetRollup
from audit.reports import edge_unknown, since_closing
from audit.reports.fields import Grouping
from audit.reports.filters import PIT, TABLE, Filters
from audit.reports.groups import VIA_PERIOD, Group, in_natural_order, named, scope
from audit.reports.query import Query
from audit.reports.report import THE_FLOOR, Report
from audit.reports.sheet import Chart, Column, Kind, Row, Series, Sheet, columns, percent
from payouts import SIDE_BETS as OFFERED
from payouts import Rules, bet_title
from payouts.odds import hit_chance, hit_covariance, side_bet_odds
from tables.models import RuleSet, Table
from tables.selectors.odds import MILLION

FIGURES = [
    Column("bet", "Key", printed=False),
    Column("title", "Side bet", added=True),
    Column("bets", "Bets", Kind.INTEGER),
    *columns(Kind.MONEY, handle="Handle", win="Win", expected_win="Expected win"),
    Column("win_percent", "Win % of handle", Kind.PERCENT),
    Column("hits", "Hits", Kind.INTEGER),
    *columns(Kind.DECIMAL, expected_hits="Expected hits", deviations="Standard deviations off"),
    Column("capped", "Kept by the cap", Kind.MONEY, rare=True),
]
NOTES = [
    "Expected figures are for a full shoe, under the paytable that each bet was dealt by. They leave the cap out,"
    " and the win includes what it kept.",
    "Different side bets rest on the same cards, so a total over several has no standard deviation.",
    "The standard deviation allows for the seats of a round sharing the dealer's cards.",
    "A round that was closed as paid adds its stakes to the handle, and nothing else.",
]


class SideBetFilters(Filters):
    by = Grouping("table", "bet")
    table = TABLE
    pit = PIT


@dataclass(frozen=True)
class Taken:
    """One side bet, at one table and under one rule set."""

    table: Table
    rules: Rules
    bet: str
    late: bool  # these are the changes to days that were closed
    bets: int
    handle: int
    win: int
    hits: int
    capped: int
    pairs: int


@dataclass
class Tally:
    bets: int = 0
    handle: int = 0
    win: int = 0
    hits: int = 0
    capped: int = 0
    expected_win: float = 0
    expected_hits: float = 0
    variance: float = 0
    without_odds: set[str] = field(default_factory=set)  # tables' codes
    adjusted: bool = False
    handle_adjustment: int = 0
    win_adjustment: int = 0

    def add(self, taken: Taken) -> None:
        if taken.late:
            self.adjusted = True
            self.handle_adjustment += taken.handle
            self.win_adjustment += taken.win
            return
        self.bets += taken.bets
        self.handle += taken.handle
        self.win += taken.win
        self.hits += taken.hits
        self.capped += taken.capped
        odds = side_bet_odds(taken.bet, taken.rules)
        chance = hit_chance(taken.bet, taken.rules)
        covariance = hit_covariance(taken.bet, taken.rules)
        if odds is None or chance is None or covariance is None:
            self.expected_win += taken.handle * taken.table.edge / MILLION
            self.without_odds.add(taken.table.code)
            return
        self.expected_win += taken.handle * odds.edge
        self.expected_hits += taken.bets * chance
        self.variance += taken.bets * chance * (1 - chance) + taken.pairs * covariance

    def figures(self) -> dict[str, Any]:
        figures: dict[str, Any] = {
            "bets": self.bets,
            "handle": self.handle,
            "win": self.win,
            "hits": self.hits,
            "capped": self.capped,
            "expected_win": round(self.expected_win),
            "win_percent": percent(self.win, self.handle),
            "expected_hits": None,
            "deviations": None,
            "adjusted": self.adjusted,
            "handle_adjustment": self.handle_adjustment,
            "win_adjustment": self.win_adjustment,
        }
        if self.without_odds:
            return figures | edge_unknown.cell(self.without_odds)
        figures["expected_hits"] = round(100 * self.expected_hits)
        if self.variance:
            figures["deviations"] = round(100 * (self.hits - self.expected_hits) / sqrt(self.variance))
        return figures


def side_bets(query: Query) -> Sheet:
    """Each side bet's handle and win, and its hits beside their expected number."""
    keys = ["bet"] if query["by"] == "bet" else ["table", "bet"]
    whole = Tally()
    groups = defaultdict[Group, Tally](Tally)
    for taken in _taken(query):
        group = (taken.table.code, taken.bet) if "table" in keys else (taken.bet,)
        groups[group].add(taken)
        whole.add(taken)
    in_order = in_natural_order(groups)
    rows = [named(keys, group) | {"title": bet_title(group[-1])} | groups[group].figures() for group in in_order]
    total = whole.figures()
    if len({row["bet"] for row in rows}) > 1:
        total["deviations"] = None
    shown = [Column("table", "Table"), *FIGURES] if "table" in keys else FIGURES
    sheet = Sheet("Side bets", shown, rows, len(rows), total, NOTES, _chart(rows))
    sheet = edge_unknown.noted(sheet, whole.without_odds)
    return since_closing.marked(
        sheet, whole.adjusted, since_closing.AS_CLOSED, handle_adjustment="Adjusts handle", win_adjustment="Adjusts win"
    )


def _taken(query: Query) -> Iterator[Taken]:
    found = BetRollup.objects.filter(scope(query, VIA_PERIOD), bet__in=OFFERED)
    keys = ("table", "bet", "rule_set", "late")
    sums = map(Sum, ("decided", "handle", "win", "hits", "capped", "pairs"))
    summed = list(found.values_list(*keys).annotate(*sums).order_by(*keys))
    tables = Table.objects.in_bulk()
    rule_sets = RuleSet.objects.in_bulk()
    for table, bet, rule_set, late, bets, handle, win, hits, capped, pairs in summed:
        if handle or win or hits:
            yield Taken(tables[table], rule_sets[rule_set].rules, bet, late, bets, handle, win, hits, capped, pairs)


def _chart(rows: Sequence[Row]) -> Chart | None:
    if len(rows) < 2:
        return None
    labels = [f"{row.get('table', '')} {OFFERED[row['bet']].short}".lstrip() for row in rows]
    series = [
        Series("Hits", [100 * row["hits"] for row in rows]),
        Series("Expected", [row["expected_hits"] for row in rows]),
    ]
    return Chart("bar", "Hits beside their expected number", Kind.DECIMAL, labels, series)


SIDE_BETS = Report("side-bets", "Side bets", side_bets, SideBetFilters, THE_FLOOR, rolled_up=True)
