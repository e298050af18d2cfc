"""The penetration report: how deep each shoe was dealt."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any

from django.db.models import Count, F, QuerySet, Sum

from audit.models import ShoeRollup
from audit.reports import since_closing
from audit.reports.fields import Grouping
from audit.reports.filters import PERSON, TABLE, Filters
from audit.reports.names import staff_names, table_codes
from audit.reports.pace import Pace, paces
from audit.reports.query import Query
from audit.reports.report import THE_FLOOR, Report
from audit.reports.sheet import INCOMPLETE, Chart, Column, Kind, Series, Sheet, coded, columns, in_order, percent, ratio
from payouts import money
from tables.models import Casino, Round, Shuffle
from tables.ordering import natural

NO_PENETRATION = (Shuffle.EACH_ROUND, Shuffle.CONTINUOUS)
OF_THE_SHOE = ("number", "day", "dealer", "cards", "shuffle", "cut_card", "incomplete", "started_at", "ended_at")
GROUPED_BY = {"shoe": "shoe", "table": "table", "dealer": "shoe__dealer"}
BAND = 5
"""The width of the histogram's bars, in points."""

DEPTH = [
    *columns(Kind.INTEGER, cards="Cards", cards_dealt="Cards dealt"),
    *columns(Kind.PERCENT, planned_percent="Planned %", penetration_percent="Penetration %"),
    Column("rounds", "Rounds", Kind.INTEGER),
    *columns(Kind.DECIMAL, rounds_an_hour="Rounds an hour", gain_an_hour="Of them, from the cut"),
]
SHOES = [
    Column("table", "Table"),
    Column("shoe", "Shoe", Kind.INTEGER),
    Column("day", "Day", Kind.DATE),
    Column("started_at", "Started", Kind.TIME),
    Column("ended_at", "Ended", Kind.TIME, printed=False),
    Column("dealer", "Dealer"),
    coded("shuffle", "Shuffle", printed=False),
    *DEPTH,
    Column("reason", "Why it ended"),
    *columns(Kind.FLAG, outside_policy="Outside policy", in_play="In play", incomplete="Incomplete"),
    Column("left_out", "Why not in the total", printed=False, added=True),
    Column("dealt_again", "Cards dealt again, not in the total", Kind.INTEGER, printed=False, added=True),
]
SUMS = [
    *columns(Kind.INTEGER, shoes="Shoes", measured="Shoes measured"),
    *DEPTH,
    *columns(Kind.INTEGER, too_shallow="Too shallow", too_deep="Too deep"),
]


class PenetrationFilters(Filters):
    by = Grouping(*GROUPED_BY)
    table = TABLE
    person = PERSON


def penetration(query: Query) -> Sheet:
    """How deep each shoe was dealt, beside its cut card and the casino's policy, and what that is worth."""
    by = query["by"] or "shoe"
    casino = query.casino
    at_the_tables = ShoeRollup.objects.filter(query.where("shoe__day", table="table__code"))
    shoes = at_the_tables.filter(query.where("shoe__day", person="shoe__dealer"))
    timed = paces(_measured(at_the_tables), casino)
    names = staff_names() if by == "dealer" else table_codes()
    groups, depths = _sum_up(shoes, "shoe__dealer" if by == "dealer" else "table", casino, timed)
    whole = sum(groups.values(), Counter())
    total = _summary(whole)
    notes = list(_notes(casino, whole, timed))
    chart = _histogram(depths)
    late = Round.objects.filter(id__in=since_closing.rounds(since_closing.reaching(query)))
    adjusted = set(shoes.filter(shoe__in=late.values("shoe")).values_list(GROUPED_BY[by], flat=True))
    if by == "shoe":
        each = (row | {"adjusted": row["shoe_id"] in adjusted} for row in _shoes(shoes, casino, timed))
        sheet = Sheet("Penetration", SHOES, each, whole["shoes"], total, notes, chart)
    else:
        rows = [
            {by: names.get(id, "No dealer"), **_summary(sums), "adjusted": id in adjusted}
            for id, sums in groups.items()
        ]
        rows.sort(key=lambda row: natural(row[by]))
        shown = [Column(by, by.capitalize()), *SUMS]
        sheet = Sheet(f"Penetration by {by}", shown, rows, len(rows), total, notes, chart)
    return since_closing.marked(sheet, bool(adjusted))


def _too_shallow(dealt: int, cards: int, casino: Casino) -> bool:
    return 100 * dealt < casino.least_penetration * cards


def _too_deep(dealt: int, cards: int, casino: Casino) -> bool:
    return 100 * dealt > casino.most_penetration * cards


def _measured(shoes: QuerySet[ShoeRollup]) -> QuerySet[ShoeRollup]:
    return shoes.filter(shoe__ended_at__isnull=False, shoe__incomplete=False).exclude(shoe__shuffle__in=NO_PENETRATION)


def _why_left_out(shoe: Mapping[str, Any]) -> str | None:
    """None for a shoe that `_measured` takes."""
    if shoe["shuffle"] in NO_PENETRATION:
        return "always shuffled"
    if shoe["incomplete"]:
        return "incomplete"
    return None if shoe["ended_at"] else "in play"


def _timing(pace: Pace | None, rounds: int, dealt: int, cards: int) -> dict[str, int]:
    """A shoe's rounds, its hours and the rounds that the middle of the policy would have put in them, in billionths."""
    if not (pace and rounds and dealt):
        return {}
    figures = {"paced": rounds, "hours": pace.hours(rounds), "at_middle": pace.at_the_middle(rounds, dealt / cards)}
    return {name: round(figure * 10**9) for name, figure in figures.items()}


def _an_hour(sums: Mapping[str, int]) -> dict[str, int | None]:
    rounds = sums.get("paced", 0)
    hours = sums.get("hours", 0)
    return {"rounds_an_hour": ratio(rounds, hours), "gain_an_hour": ratio(rounds - sums.get("at_middle", 0), hours)}


def _shoes(shoes: QuerySet[ShoeRollup], casino: Casino, timed: Mapping[int, Pace]) -> Iterator[dict[str, Any]]:
    codes = table_codes()
    names = staff_names()
    own = {name: F(f"shoe__{name}") for name in (*OF_THE_SHOE, "reason")}
    stored = shoes.values("shoe_id", "table_id", "dealt", "rounds", "changed", **own)
    tables = sorted(shoes.values_list("table", flat=True).distinct(), key=lambda id: natural(codes[id]))
    for shoe in chain.from_iterable(in_order(stored.filter(table=table), "shoe_id") for table in tables):
        cards = shoe["cards"]
        dealt = min(shoe["dealt"], cards)  # reshuffled discards are dealt twice
        in_play = not shoe["ended_at"]
        has_depth = shoe["shuffle"] not in NO_PENETRATION
        row = shoe | {
            "table": codes[shoe["table_id"]],
            "shoe": shoe["number"],
            "dealer": names.get(shoe["dealer"]),
            "cards_dealt": INCOMPLETE if shoe["incomplete"] else shoe["dealt"],
            "planned_percent": percent(shoe["cut_card"], cards) if shoe["cut_card"] else None,
            "in_play": in_play,
            "left_out": _why_left_out(shoe),
            "dealt_again": shoe["dealt"] - dealt,
        }
        if has_depth:
            row["penetration_percent"] = INCOMPLETE if shoe["incomplete"] else percent(dealt, cards)
        if not row["left_out"]:
            row["outside_policy"] = _too_shallow(dealt, cards, casino) or _too_deep(dealt, cards, casino)
            if shoe["changed"]:
                row |= _an_hour(_timing(timed.get(shoe["table_id"]), shoe["rounds"], dealt, cards))
        yield row


def _sum_up(
    shoes: QuerySet[ShoeRollup], key: str, casino: Casino, timed: Mapping[int, Pace]
) -> tuple[dict[Any, Counter[str]], Counter[int]]:
    """Each group's sums, and how many shoes fell in each band. All but `shoes` are of the shoes that were measured."""
    groups: dict[Any, Counter[str]] = defaultdict(Counter)
    depths: Counter[int] = Counter()
    for id, count in shoes.values_list(key).annotate(Count("id")):
        groups[id]["shoes"] = count
    fields = ("grouped", "table", "shoe__cards", "shoe__cut_card", "dealt", "rounds")
    alike = _measured(shoes).annotate(grouped=F(key)).values_list(*fields)
    counted = alike.annotate(Count("id"), Sum("changed"))
    for id, table, cards, cut_card, taken, rounds, count, changed in counted.iterator():
        sums = groups[id]
        dealt = min(taken, cards)
        sums["measured"] += count
        sums["cards"] += count * cards
        sums["cards_dealt"] += count * dealt
        sums["rounds"] += count * rounds
        for name, figure in _timing(timed.get(table), rounds, dealt, cards).items():
            sums[name] += changed * figure
        if cut_card:
            sums["planned"] += count * cut_card
            sums["planned_of"] += count * cards
        if _too_shallow(dealt, cards, casino):
            sums["too_shallow"] += count
        if _too_deep(dealt, cards, casino):
            sums["too_deep"] += count
        depths[min(100 * dealt // cards, 99) // BAND] += count
    return groups, depths


def _summary(sums: Counter[str]) -> dict[str, Any]:
    return {column.key: sums[column.key] for column in SUMS} | {
        **_an_hour(sums),
        "planned_percent": percent(sums["planned"], sums["planned_of"]),
        "penetration_percent": percent(sums["cards_dealt"], sums["cards"]),
    }


def _notes(casino: Casino, whole: Counter[str], timed: Mapping[int, Pace]) -> Iterator[str]:
    yield (
        f"The policy is {casino.least_penetration} to {casino.most_penetration} %. Of {whole['measured']:,} shoes"
        f" measured, {whole['too_shallow']:,} were shallower and {whole['too_deep']:,} deeper."
    )
    gain = _an_hour(whole)["gain_an_hour"]
    if gain is not None:
        middle = (casino.least_penetration + casino.most_penetration) / 2
        yield (
            f"Against the middle of the policy, {middle:g} %, the cut {'costs' if gain < 0 else 'earns'}"
            f" {money.shown(abs(gain))} rounds an hour, by each table's own times for a round and a shuffle."
            " A shoe after which play stopped is left out of that."
        )
    if len(timed) == 1:
        (pace,) = timed.values()
        yield f"A round took {3600 * pace.round:.0f} seconds, and a shuffle {3600 * pace.shuffle:.0f}."
    if left_out := whole["shoes"] - whole["measured"]:
        yield (
            f"Sums and averages leave out shoes that are in play, incomplete, or shuffled after each round or"
            f" continuously: {left_out:,} here."
        )
    yield "A shoe's dealer is the one who started it."


def _histogram(depths: Counter[int]) -> Chart | None:
    if not depths:
        return None
    bands = range(min(depths), max(depths) + 1)
    labels = [f"{band * BAND}–{(band + 1) * BAND} %" for band in bands]
    return Chart("bar", "Shoes by penetration", Kind.INTEGER, labels, [Series("Shoes", [depths[b] for b in bands])])


PENETRATION = Report("penetration", "Penetration", penetration, PenetrationFilters, THE_FLOOR, rolled_up=True)
