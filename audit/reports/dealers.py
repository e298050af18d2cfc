"""The dealers report: each dealer's pace and mistakes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Sum

from audit.models import DealerRollup
from audit.reports import since_closing
from audit.reports.filters import PERSON, TABLE, Filters
from audit.reports.names import staff_names
from audit.reports.query import Query
from audit.reports.report import THE_FLOOR, Report
from audit.reports.sheet import Chart, Column, Kind, Row, Series, Sheet, columns, ratio
from audit.rollups.presence import LONGEST_PAUSE
from tables.models import Dealer, Round
from tables.ordering import natural

HOUR = 3_600_000
SUMS = (
    "rounds",
    "seats",
    "milliseconds",
    "undos",
    "refusals",
    "corrections",
    "voids",
    "wrong_payouts",
    "overpaid",
    "underpaid",
)
COLUMNS = [
    Column("dealer", "Dealer"),
    Column("rounds", "Rounds", Kind.INTEGER),
    *columns(Kind.DECIMAL, hours="Hours dealing", rounds_an_hour="Rounds an hour", seats_a_round="Seats a round"),
    Column("undos", "Undos", Kind.INTEGER),
    Column("undos_per_100", "Undos in 100 rounds", Kind.DECIMAL),
    *columns(Kind.INTEGER, refusals="Refusals", corrections="Corrections", voids="Voids"),
    Column("wrong_payouts", "Wrong payouts", Kind.INTEGER),
    *columns(Kind.MONEY, rare=True, overpaid="Overpaid", underpaid="Underpaid"),
]


class DealerFilters(Filters):
    table = TABLE
    person = PERSON


def dealers(query: Query) -> Sheet:
    """Each dealer's pace, undos, refusals, corrections and wrong payouts."""
    found = DealerRollup.objects.filter(query.where(table="table__code", person="dealer"))
    found = found.filter(dealer__in=Dealer.objects.values("staff"))
    names = staff_names()
    late = Round.objects.filter(id__in=since_closing.rounds(query.where("period__day", table="table__code")))
    adjusted = set(late.filter(query.where(person="dealer")).values_list("dealer", flat=True))
    rows: list[Row] = []
    whole = Counter[str]()
    for dealer, *amounts in found.values_list("dealer").annotate(*map(Sum, SUMS)).order_by("dealer"):
        sums = dict(zip(SUMS, amounts, strict=True))
        whole.update(sums)
        rows.append({"dealer": names[dealer], **_figures(sums), "adjusted": dealer in adjusted})
    rows.sort(key=lambda row: natural(row["dealer"]))
    notes = [
        f"Hours dealing are the rounds, and pauses of up to {LONGEST_PAUSE.seconds // 60} minutes between them."
        " Pace falls as a table fills, so read it beside the seats.",
        "Corrections, voids and wrong payouts count against the dealer of the round, on the day of the round.",
    ]
    sheet = Sheet("Dealers", COLUMNS, rows, len(rows), _figures(whole), notes, _chart(rows))
    return since_closing.marked(sheet, bool(adjusted))


def _chart(rows: Sequence[Row]) -> Chart | None:
    if len(rows) < 2:
        return None
    paces = Series("Rounds an hour", [row["rounds_an_hour"] for row in rows])
    return Chart("bar", paces.name, Kind.DECIMAL, [row["dealer"] for row in rows], [paces])


def _figures(sums: Mapping[str, int]) -> dict[str, Any]:
    return {column.key: sums[column.key] for column in COLUMNS if column.key in SUMS} | {
        "hours": ratio(sums["milliseconds"], HOUR),
        "rounds_an_hour": ratio(sums["rounds"] * HOUR, sums["milliseconds"]),
        "seats_a_round": ratio(sums["seats"], sums["rounds"]),
        "undos_per_100": ratio(100 * sums["undos"], sums["rounds"]),
    }


DEALERS = Report("dealers", "Dealers", dealers, DealerFilters, THE_FLOOR, rolled_up=True)
