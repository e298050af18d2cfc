"""The expected report: each win split into the parts that explain it."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from audit.reports import adjustments, edge_unknown, since_closing
from audit.reports.expectations import UNPLAYED, Expectation, expectations, tables_without_odds
from audit.reports.fields import Grouping
from audit.reports.filters import GAME, PIT, SHIFT, TABLE, Filters
from audit.reports.groups import GROUPINGS, Group, by_shift, in_natural_order, keys_of, named
from audit.reports.query import Query
from audit.reports.report import THE_FLOOR, Report
from audit.reports.sheet import INCOMPLETE, Band, Chart, Column, Headline, Kind, Row, Series, Sheet, columns, ratio
from audit.reports.takings import NOTHING, Takings, takings
from payouts import money
from tables.models import Adjustment

DEVIATIONS = 2
"""Half the band's width. Luck alone leaves it about one time in twenty."""

FIGURES = [
    *columns(Kind.MONEY, handle="Handle", win="Win", theoretical_win="Edge", mistakes="Players' mistakes"),
    *columns(Kind.MONEY, luck="Luck", variance="Variance"),
    *columns(Kind.MONEY, rare=True, other="Other", unsplit="Not split"),
    Column("standard_deviation", "Standard deviation", Kind.MONEY),
    Column("luck_deviations", "Luck in deviations", Kind.DECIMAL),
    *columns(Kind.MONEY, printed=False, riders="Riders", closed_as_paid="Closed as paid", mispaid="Mispaid"),
    Column("put_right", "Put right for closed days", Kind.MONEY, printed=False),
    *columns(Kind.FLAG, beyond_luck="Outside the band", open="Open", estimated="Estimated", incomplete="Incomplete"),
    *columns(Kind.MONEY, printed=False, awards="Bonuses without a stake", capped="Kept by the cap"),
]
OF_THE_WHOLE = ("win", "unsplit", "beyond_luck", "open", "estimated", "incomplete")
OTHER = {
    "riders": "riders and coupons",
    "awards": "bonuses that have no stake",
    "capped": "the cap on side bets",
    "closed_as_paid": "rounds closed as paid",
    "mispaid": "wrong payouts",
    "put_right": "putting closed days right",
}


class ExpectedFilters(Filters):
    by = Grouping(*GROUPINGS)
    table = TABLE
    pit = PIT
    game = GAME
    shift = SHIFT


def expected(query: Query) -> Sheet:
    """Each win split into the edge, the players' mistakes, luck and variance, beside the band that luck explains."""
    by = query["by"] or "table"
    keys = keys_of(by)
    taken = takings(query, keys)
    due = expectations(query, keys)
    all_taken = Takings.total(taken.values())
    all_due = Expectation.total(due[group] for group in due.keys() & taken.keys())
    without_odds = tables_without_odds(query, keys) if all_due.unknown_stakes else {}
    adjusted = adjustments.by_group(query, keys)

    def row(group: Group) -> Row:
        figures = _split(taken[group], due.get(group, UNPLAYED), query.for_people)
        figures |= _since_closing(adjusted.get(group, ()))
        return named(keys, group) | figures | edge_unknown.cell(without_odds.get(group, ()))

    total = _split(all_taken, all_due, query.for_people)
    sheet = Sheet(
        title=f"Expected beside actual, by {by}",
        columns=[*GROUPINGS[by], *FIGURES],
        rows=map(row, in_natural_order(taken)),
        count=len(taken),
        total=total | _since_closing([change for changes in adjusted.values() for change in changes]),
        notes=list(_notes(all_taken, total, by_shift(query, keys))),
        chart=_chart(query),
        headlines=_headlines(total),
        leading=[*keys, "win", "unsplit"],
    )
    sheet = since_closing.marked(sheet, bool(adjusted), since_closing.AS_CLOSED, win_adjustment="Adjusts win")
    return edge_unknown.noted(sheet, set().union(*without_odds.values()))


def _since_closing(changes: Sequence[Adjustment]) -> dict[str, Any]:
    return {"adjusted": bool(changes), "win_adjustment": adjustments.effect_on_win(changes) if changes else 0}


def _split(sums: Takings, due: Expectation, for_people: bool) -> dict[str, Any]:
    """Only complete periods are split. Luck is what is left of their played win, so the parts always add up."""
    luck = sums.played_win - due.theoretical - due.mistakes - due.outside_the_odds
    put_right = sums.complete_win - sums.played_win - sums.variance
    deviation = due.deviation
    figures = {
        "handle": due.handle,
        "win": sums.known_win,
        "theoretical_win": due.theoretical,
        "mistakes": due.mistakes,
        "luck": luck,
        "variance": sums.variance,
        "other": due.outside_the_odds + put_right,
        "unsplit": sums.win - sums.complete_win,
        "standard_deviation": deviation,
        "luck_deviations": ratio(luck, deviation) if deviation else None,
        "riders": due.riders,
        "awards": due.awards,
        "capped": due.capped,
        "closed_as_paid": due.closed,
        "mispaid": due.mispaid,
        "put_right": put_right,
        "beyond_luck": None if deviation is None else abs(luck) > DEVIATIONS * deviation > 0,
        "open": sums.open > 0,
        "estimated": sums.estimated > 0,
        "incomplete": sums.incomplete > 0,
    }
    if for_people:
        figures["incomplete"] = bool(sums.incomplete and not figures["unsplit"])  # where that does not say so
    if 0 < sums.incomplete == sums.periods:
        gap = None if for_people else INCOMPLETE
        return dict.fromkeys(figures, gap) | {name: figures[name] for name in OF_THE_WHOLE}
    return figures


def _headlines(total: Row) -> list[Headline]:
    if total["luck"] in (None, INCOMPLETE) or not total["handle"]:
        return []
    split = total["win"] - total["unsplit"]
    due = money.shown(total["theoretical_win"] + total["mistakes"])
    deviations = total["luck_deviations"]
    how_rare = "" if deviations is None else f"{money.shown(deviations)} standard deviations"
    return [
        Headline("Win, where every hand was entered", money.shown(split), f"Edge and mistakes {due}"),
        Headline("Luck", money.shown(total["luck"]), how_rare),
        Headline("Variance", money.shown(total["variance"]), "The counts against the books"),
    ]


def _notes(whole: Takings, total: dict[str, Any], by_shifts: bool) -> Iterator[str]:
    yield (
        "Win = edge + players' mistakes + luck + variance + other + not split. The edge is the theoretical win: each"
        " opening bet times its edge under best play, and bankers' fees. Variance is the counts against the books."
    )
    yield (
        f"Luck alone stays within {DEVIATIONS} standard deviations about 19 times in 20, so among many rows some are"
        " outside the band by chance. Over a few rounds, and with side bets' rare prizes, the band is rough."
    )
    some = [
        f"{money.shown(total[key])} from {words}"
        for key, words in OTHER.items()
        if total[key] not in (0, None, INCOMPLETE)
    ]
    if some:
        yield f"Other is {', '.join(some)}."
    if whole.incomplete:
        yield "A period in which not every hand was entered has its whole win under not split."
    if whole.unknown:
        yield "Where neither the tray is counted nor every hand entered, the win is not known, and is left out."
    if whole.open or whole.estimated:
        yield "Open or estimated: a tray or a box that is not counted shows no variance."
    if by_shifts:
        yield "Imported days have no shifts, and a shift without a count of its own has its played win as its win."


def _chart(query: Query) -> Chart | None:
    """Running totals from nothing, so the band widens as the root of the play while a leak grows with it."""
    due = expectations(query, ["day"])
    if not due:
        return None
    (first,) = min(due)
    (last,) = max(due)
    taken = takings(query.but({"from": first, "to": last}), ["day"])
    days = sorted(due.keys() | {day for day, sums in taken.items() if sums.incomplete < sums.periods})

    wins = list(accumulate((taken.get(day, NOTHING).complete_win for day in days), initial=0))
    so_far = [UNPLAYED]
    for day in days:
        so_far.append(Expectation.total([so_far[-1], due.get(day, UNPLAYED)]))
    return Chart(
        kind="line",
        title="Win so far, where every hand was entered",
        unit=Kind.MONEY,
        labels=["Start", *(str(day) for (day,) in days)],
        series=[Series("Win", wins), Series("Edge and mistakes", [_mean(sums) for sums in so_far])],
        band=_band(so_far),
    )


def _mean(due: Expectation) -> int:
    return due.theoretical + due.mistakes


def _band(so_far: Sequence[Expectation]) -> Band | None:
    """None if some bet's odds are not known."""
    low = []
    high = []
    for due in so_far:
        if due.deviation is None:
            return None
        low.append(_mean(due) - DEVIATIONS * due.deviation)
        high.append(_mean(due) + DEVIATIONS * due.deviation)
    return Band("What luck explains", low, high)


EXPECTED = Report("expected", "Expected beside actual", expected, ExpectedFilters, THE_FLOOR, rolled_up=True)
