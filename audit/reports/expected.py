"""The expected report: each win split into the parts that explain it."""

from collections.abc import Iterator
from typing import Any

from audit.reports.hold import KEYS, NOTHING, UNPLAYED, named
from audit.reports.query import DAYS, GAME, PIT, SHIFT, TABLE, Query, grouping
from audit.reports.report import THE_FLOOR, Report
from audit.reports.sheet import INCOMPLETE, Band, Chart, Column, Kind, Series, Sheet, columns, ratio
from audit.reports.takings import Expectation, Takings, by_shift, expectations, takings
from payouts import money

DEVIATIONS = 2
"""Half the band's width. Luck alone leaves it about one time in twenty."""

FIGURES = [
    *columns(Kind.MONEY, handle="Handle", win="Win", theoretical_win="Edge", mistakes="Players' mistakes"),
    *columns(Kind.MONEY, luck="Luck", variance="Variance", other="Other", unsplit="Not split"),
    Column("standard_deviation", "Standard deviation", Kind.MONEY),
    Column("luck_deviations", "Luck in deviations", Kind.DECIMAL),
    *columns(Kind.MONEY, printed=False, riders="Riders", closed_as_paid="Closed as paid", mispaid="Mispaid"),
    Column("put_right", "Put right for closed days", Kind.MONEY, printed=False),
    *columns(Kind.FLAG, beyond_luck="Outside the band", open="Open", estimated="Estimated", incomplete="Incomplete"),
]
OF_THE_WHOLE = ("win", "unsplit", "beyond_luck", "open", "estimated", "incomplete")


def expected(query: Query) -> Sheet:
    """Each win split into the edge, the players' mistakes, luck and variance, beside the band that luck explains."""
    by = query["by"] or "table"
    keys = [column.key for column in KEYS[by]]
    taken, due = takings(query, keys), expectations(query, keys)
    whole = Takings.total(taken.values())
    total = _split(whole, Expectation.total(due[group] for group in due.keys() & taken.keys()))
    rows = (named(keys, group) | _split(taken[group], due.get(group, UNPLAYED)) for group in sorted(taken))
    notes = list(_notes(whole, total, by_shift(query, keys)))
    return Sheet(
        f"Expected beside actual, by {by}", [*KEYS[by], *FIGURES], rows, len(taken), total, notes, _chart(query)
    )


def _split(sums: Takings, due: Expectation) -> dict[str, Any]:
    """Only complete periods are split. Luck is what is left of their played win, so the parts always add up."""
    luck = sums.played_win - due.theoretical - due.mistakes - due.riders - due.closed - due.mispaid
    put_right = sums.complete_win - sums.played_win - sums.variance
    figures = {
        "handle": due.handle,
        "win": None if 0 < sums.unknown == sums.periods else sums.win,
        "theoretical_win": due.theoretical,
        "mistakes": due.mistakes,
        "luck": luck,
        "variance": sums.variance,
        "other": due.riders + due.closed + due.mispaid + put_right,
        "unsplit": sums.win - sums.complete_win,
        "standard_deviation": due.deviation,
        "luck_deviations": ratio(luck, due.deviation),
        "riders": due.riders,
        "closed_as_paid": due.closed,
        "mispaid": due.mispaid,
        "put_right": put_right,
        "beyond_luck": abs(luck) > DEVIATIONS * due.deviation > 0,
        "open": sums.open > 0,
        "estimated": sums.estimated > 0,
        "incomplete": sums.incomplete > 0,
    }
    if 0 < sums.incomplete == sums.periods:
        return dict.fromkeys(figures, INCOMPLETE) | {name: figures[name] for name in OF_THE_WHOLE}
    return figures


def _notes(whole: Takings, total: dict[str, Any], by_shifts: bool) -> Iterator[str]:
    yield (
        "Win = edge + players' mistakes + luck + variance + other + not split. The edge is the theoretical win: each"
        " opening bet times its edge under best play, and bankers' fees. Variance is the counts against the books."
    )
    yield (
        f"Luck alone stays within {DEVIATIONS} standard deviations about 19 times in 20, so among many rows some are"
        " outside the band by chance. Over a few rounds, and with side bets' rare prizes, the band is rough."
    )
    parts = {"riders": "riders and coupons", "closed_as_paid": "rounds closed as paid", "mispaid": "wrong payouts"}
    parts["put_right"] = "putting closed days right"
    if some := [
        f"{money.text(total[k])} from {words}" for k, words in parts.items() if total[k] not in (0, INCOMPLETE)
    ]:
        yield f"Other is {', '.join(some)}."
    if whole.incomplete:
        yield "Incomplete: a period in which not every hand was entered has its whole win under not split."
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
    days = sorted(due)
    taken = takings(query.but({"from": days[0][0], "to": days[-1][0]}), ["day"])
    wins, means, reaches, so_far = [0], [0], [0], UNPLAYED
    for day in (days := sorted(due.keys() | {day for day, sums in taken.items() if sums.incomplete < sums.periods})):
        so_far = Expectation.total([so_far, due.get(day, UNPLAYED)])
        wins.append(wins[-1] + taken.get(day, NOTHING).complete_win)
        means.append(so_far.theoretical + so_far.mistakes)
        reaches.append(DEVIATIONS * so_far.deviation)
    low, high = ([mean + side * reach for mean, reach in zip(means, reaches, strict=True)] for side in (-1, 1))
    return Chart(
        "line",
        "Win so far, where every hand was entered",
        Kind.MONEY,
        ["Start", *(str(day) for (day,) in days)],
        [Series("Win", wins), Series("Edge and mistakes", means)],
        Band("What luck explains", low, high),
    )


EXPECTED = Report(
    "expected",
    "Expected beside actual",
    expected,
    (*DAYS, grouping(*KEYS), TABLE, PIT, GAME, SHIFT),
    THE_FLOOR,
    rolled_up=True,
)
