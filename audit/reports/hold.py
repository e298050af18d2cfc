"""The hold report, which by day is the master game sheet."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from audit.reports import adjustments, edge_unknown
from audit.reports.expectations import UNPLAYED, Expectation, expectations, tables_without_odds
from audit.reports.fields import Choice, Grouping
from audit.reports.filters import GAME, PIT, SHIFT, TABLE, Filters
from audit.reports.groups import GROUPINGS, Group, by_shift, keys_of, named, scope
from audit.reports.query import Query
from audit.reports.report import THE_FLOOR, Report
from audit.reports.sheet import INCOMPLETE, Chart, Column, Kind, Row, Series, Sheet, columns
from audit.reports.takings import NOTHING, Takings, takings
from audit.reports.year_before import year_before
from payouts import Invalid, money
from tables.models import Adjustment, Period

WITHOUT_A_COUNT = dict.fromkeys(["opener", "fills", "credits", "closer", "tray_variance", "box_variance", "variance"])
WITHOUT_EVERY_HAND = dict.fromkeys(
    ["played_win", "tray_variance", "variance", "handle", "theoretical_win", "standard_deviation"], INCOMPLETE
)


class HoldFilters(Filters):
    by = Grouping(*GROUPINGS)
    span = Choice("To date", lambda: [("month", "Month to date"), ("year", "Year to date")])
    table = TABLE
    pit = PIT
    game = GAME
    shift = SHIFT


def hold(query: Query) -> Sheet:
    """Opener, fills, credits, closer, drop, win and hold, with the played win and the variance."""
    query = _with_the_days_of_its_span(query)
    by = query["by"] or "table"
    keys = keys_of(by)
    compared = by == "month" or bool(query["span"])

    taken = takings(query, keys)
    before = year_before(query, keys) if compared else {}
    due = expectations(query, keys)
    all_due = Expectation.total(due.values())
    without_odds = tables_without_odds(query, keys) if all_due.unknown_stakes else {}
    adjusted = adjustments.by_group(query, keys)
    groups = sorted(taken | before)  # the database's order is nearly right, and a set would lose it

    def row(group: Group) -> Row:
        figures = _figures(taken.get(group, NOTHING), due.get(group, UNPLAYED), adjusted.get(group, ()))
        figures.update(named(keys, group))
        if compared:
            figures.update(_comparison(taken.get(group, NOTHING), before.get(group, NOTHING)))
        if group in without_odds:
            figures.update(edge_unknown.cell(without_odds[group]))
        return figures

    charted_by = _charted_by(by, taken)
    charted = _regrouped(taken, keys, charted_by)
    charted_before = _regrouped(before, keys, charted_by)

    all_taken = Takings.total(charted.values())  # the same sum as that of `taken`, from far fewer parts
    all_adjusted = [change for group in groups for change in adjusted.get(group, ())]
    total = _figures(all_taken, all_due, all_adjusted)
    if compared:
        total.update(_comparison(all_taken, Takings.total(charted_before.values())))

    sheet = Sheet(
        title=_title(query, by),
        columns=[*GROUPINGS[by], *_columns(compared, roomy=by != "day")],
        rows=map(row, groups),
        count=len(groups),
        total=total,
        notes=[*_notes(query, keys, all_taken, all_due), *map(adjustments.note, all_adjusted)],
        chart=_chart(charted_by, charted, charted_before),
    )
    return edge_unknown.noted(sheet, set().union(*without_odds.values()))


def _with_the_days_of_its_span(query: Query) -> Query:
    if not query["span"]:
        return query
    if query["from"]:
        raise Invalid("The month or year to date has its own first day. Give the last one alone, as `to`.")
    last = query["to"] or query.casino.calendar.today()
    first = last.replace(day=1)
    if query["span"] == "year":
        first = first.replace(month=1)
    return query.but({"from": first, "to": last})


def _figures(sums: Takings, due: Expectation, changes: Sequence[Adjustment]) -> dict[str, Any]:
    box_variance = sums.drop - sums.buy_ins
    figures: dict[str, Any] = {
        "opener": sums.opener,
        "fills": sums.fills,
        "credits": sums.credits,
        "closer": None if sums.unknown or sums.running else sums.closer,
        "drop": sums.drop,
        "win": sums.known_win,
        "hold_percent": sums.hold,
        "played_win": sums.played_win,
        "tray_variance": sums.variance - box_variance,
        "box_variance": box_variance,
        "variance": sums.variance,
        "rounds": sums.rounds,
        "handle": due.handle,
        "theoretical_win": due.theoretical,
        "standard_deviation": due.deviation,
        "coupons": sums.coupons,
        "put_right": sums.put_right,
        "win_adjustment": 0,
        "adjustments": (),
        "open": sums.open > 0,
        "estimated": sums.estimated > 0,
        "incomplete": sums.incomplete > 0,
        "adjusted": bool(changes),
    }
    if changes:
        figures["win_adjustment"] = adjustments.effect_on_win(changes)
        figures["adjustments"] = [adjustments.as_json(change) for change in changes]
    if sums.from_hands or sums.without_tray:
        figures.update(WITHOUT_A_COUNT)
    if sums.incomplete:
        figures.update(WITHOUT_EVERY_HAND)
    return figures


def _comparison(sums: Takings, before: Takings) -> dict[str, int | None]:
    now = sums.hold
    then = before.hold
    return {
        "drop_year_before": before.drop if before.periods else None,
        "win_year_before": before.win if before.periods else None,
        "hold_percent_year_before": then,
        "hold_swing": None if now is None or then is None else now - then,
    }


def _columns(compared: bool, *, roomy: bool) -> Iterator[Column]:
    yield from columns(
        Kind.MONEY, printed=not compared, opener="Opener", fills="Fills", credits="Credits", closer="Closer"
    )
    yield from columns(Kind.MONEY, drop="Drop", win="Win")
    yield Column("hold_percent", "Hold %", Kind.PERCENT)
    if compared:
        yield from columns(Kind.MONEY, drop_year_before="Drop, year before", win_year_before="Win, year before")
        yield Column("hold_percent_year_before", "Hold %, year before", Kind.PERCENT)
        yield Column("hold_swing", "Swing in points", Kind.DECIMAL)
    yield Column("played_win", "Played win", Kind.MONEY)
    yield from columns(Kind.MONEY, printed=not compared, tray_variance="Tray variance", box_variance="Box variance")
    yield from columns(Kind.MONEY, variance="Variance", coupons="Coupons")
    yield Column("rounds", "Rounds", Kind.INTEGER, printed=False)
    yield from columns(Kind.MONEY, printed=roomy, handle="Handle", theoretical_win="Theoretical win")
    yield Column("standard_deviation", "Standard deviation", Kind.MONEY, printed=roomy)
    yield from columns(Kind.MONEY, printed=False, put_right="Put right for closed days", win_adjustment="Adjusts win")
    yield Column("adjustments", "Adjustments", Kind.DATA, printed=False, words=adjustments.in_words)
    yield from columns(Kind.FLAG, open="Open", estimated="Estimated", incomplete="Incomplete", adjusted="Adjusted")


def _title(query: Query, by: str) -> str:
    title = "Master game sheet" if by == "day" else f"Hold by {by}"
    return f"{title}, {query['span']} to date" if query["span"] else title


def _notes(query: Query, keys: Sequence[str], whole: Takings, due: Expectation) -> Iterator[str]:
    if query["span"]:
        yield f"The gaming days {query['from']} to {query['to']}, beside the same days of the year before."
    if whole.from_hands:
        yield "Estimated: a shift without a count has its buy-ins as its drop, and its played win as its win."
    elif whole.estimated:
        yield "Estimated: until a box is counted, its drop is the sum of its buy-ins."
    if by_shift(query, keys) and Period.objects.filter(scope(query), imported=True).exists():
        yield "Imported days have no shifts, and are left out."
    if whole.without_tray:
        yield "Some days were imported with only their drop and win. Where they count, the tray's figures are blank."
    if whole.open:
        yield "Open: until a tray is counted, what it should hold stands in for its closer."
    if whole.unknown:
        yield (
            "Where neither the tray is counted nor every hand entered, the win is not known."
            f" Win and hold leave that out, with its drop of {money.text(whole.drop - whole.drop_of_win)}."
        )
    if whole.incomplete:
        yield "Incomplete: not every hand was entered, so the played win and the variance are not known."
    if 0 < whole.incomplete < whole.periods and not whole.from_hands:
        played = money.text(whole.played_win)
        variance = money.text(whole.variance)
        yield f"The periods that are complete have a played win of {played} and a variance of {variance}."
    if whole.incomplete and due.handle:
        handle = money.text(due.handle)
        theoretical = money.text(due.theoretical)
        spread = "" if due.deviation is None else f", with a standard deviation of {money.text(due.deviation)}"
        yield f"Where every hand was entered, the handle is {handle} and the theoretical win {theoretical}{spread}."
    if whole.coupons:
        yield "Coupons are what match-play coupons won. The win and the played win have paid for them."
    if due.awards:
        paid = money.text(-due.awards)
        yield f"The win has paid for {paid} in bonuses that have no stake. The theoretical win leaves them out."
    if due.capped:
        kept = money.text(due.capped)
        yield f"The win has {kept} that the cap kept back from side bets. The theoretical win leaves the cap out."
    if whole.put_right:
        yield (
            f"The trays gained {money.text(whole.put_right)} from putting closed days' rounds right."
            " That is in the win, but in neither the played win nor the variance."
        )


def _charted_by(by: str, taken: Mapping[Group, Takings]) -> str:
    """A master game sheet is charted by day, or by table if it has one day."""
    if by == "day" and len({group[0] for group in taken}) == 1:
        return "table"
    return by


def _regrouped(taken: Mapping[Group, Takings], keys: Sequence[str], key: str) -> dict[Any, Takings]:
    """By just one of the keys."""
    position = keys.index(key)
    parts = defaultdict(list)
    for group, sums in taken.items():
        parts[group[position]].append(sums)
    return {value: Takings.total(sums) for value, sums in parts.items()}


def _chart(by: str, taken: Mapping[Any, Takings], before: Mapping[Any, Takings]) -> Chart | None:
    points = sorted(taken)
    if len(points) < 2:
        return None
    series = [Series("Hold %", [taken[point].hold for point in points])]
    if before:
        series.append(Series("Year before", [before.get(point, NOTHING).hold for point in points]))
    labels = [f"{point:%Y-%m}" if by == "month" else str(point) for point in points]
    return Chart("line" if by == "day" else "bar", f"Hold % by {by}", Kind.PERCENT, labels, series)


HOLD = Report("hold", "Hold", hold, HoldFilters, THE_FLOOR, rolled_up=True)
