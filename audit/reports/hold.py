"""The hold report, which by day is the master game sheet."""

from calendar import monthrange
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from django.db.models import Max, Min

from audit.reports.query import DAYS, GAME, PIT, SHIFT, TABLE, Query, choice, grouping
from audit.reports.report import THE_FLOOR, Report
from audit.reports.sheet import INCOMPLETE, Chart, Column, Kind, Row, Series, Sheet, columns, percent
from audit.reports.takings import Expectation, Group, Takings, adjustments, by_shift, expectations, scope, takings
from payouts import Invalid, money
from tables.models import Adjustment, Period

KEYS = {
    "table": [Column("table", "Table")],
    "pit": [Column("pit", "Pit")],
    "game": [Column("game", "Game")],
    "shift": [Column("shift", "Shift", Kind.INTEGER)],
    "day": [Column("day", "Day", Kind.DATE), Column("table", "Table"), Column("game", "Game")],
    "month": [Column("month", "Month")],
}
SPAN = choice("span", "To date", lambda: [("month", "Month to date"), ("year", "Year to date")])
WIN_SIGNS = {"closer": 1, "credits": 1, "counted": 1, "opener": -1, "fills": -1}
NOTHING, UNPLAYED = Takings(), Expectation()


def hold(query: Query) -> Sheet:
    """Opener, fills, credits, closer, drop, win and hold, with the played win and the variance."""
    by, query = query["by"] or "table", _spanned(query)
    keys, compared = [column.key for column in KEYS[by]], by == "month" or bool(query["span"])
    now, before = takings(query, keys), year_before(query, keys) if compared else {}
    due, adjusted = expectations(query, keys), adjustments(query, keys)
    groups = sorted(now | before)  # the database's order is nearly right, and a set would lose it
    charted, summed, summed_before = _by_day_or_table(now, before) if by == "day" else (by, now, before)
    whole = Takings.total(summed.values())
    changes = [row for group in sorted(adjusted) if group in now or group in before for row in adjusted[group]]

    def row(group: Group) -> Row:
        figures = _figures(now.get(group, NOTHING), due.get(group, UNPLAYED), adjusted.get(group, ()))
        figures.update(named(keys, group))
        return _beside(figures, before.get(group, NOTHING)) if compared else figures

    all_due = Expectation.total(due.values())
    total = _figures(whole, all_due, changes)
    return Sheet(
        title=_title(query, by),
        columns=[*KEYS[by], *_columns(compared, roomy=by != "day")],
        rows=map(row, groups),
        count=len(groups),
        total=_beside(total, Takings.total(before.values())) if compared else total,
        notes=[*_notes(query, keys, whole, all_due), *(f"{_name(change)}: {_change(change)}" for change in changes)],
        chart=_chart(charted, summed, summed_before),
    )


def named(keys: Sequence[str], group: Group) -> dict[str, Any]:
    return {"month": f"{group[0]:%Y-%m}"} if keys[0] == "month" else dict(zip(keys, group, strict=True))


def hold_of(sums: Takings) -> int | None:
    return percent(sums.win, sums.drop_of_win)


def year_before(query: Query, keys: Sequence[str]) -> dict[Group, Takings]:
    """The takings of the same days a year earlier, under this year's groups."""
    days = Period.objects.filter(scope(query)).aggregate(first=Min("day"), last=Max("day"))
    first, last = query["from"] or days["first"], query["to"] or days["last"]
    if not (first and last):
        return {}
    if days["last"] and last > (today := query.casino.calendar.today()):
        last = max(today, days["last"])
    found = defaultdict(list)
    earlier = {"from": _years_on(first, -1), "to": _years_on(last, -1, month_end=True)}
    for group, sums in takings(query.but(earlier), keys).items():
        found[tuple(_years_on(key, 1) if isinstance(key, date) else key for key in group)].append(sums)
    return {group: Takings.total(parts) for group, parts in found.items()}


def _years_on(day: date, years: int, *, month_end: bool = False) -> date:
    """With `month_end`, the last day of February stays the last."""
    length = monthrange(day.year + years, day.month)[1]
    at_end = month_end and day.day == monthrange(day.year, day.month)[1]
    return date(day.year + years, day.month, length if at_end else min(day.day, length))


def _spanned(query: Query) -> Query:
    if not query["span"]:
        return query
    if query["from"]:
        raise Invalid("The month or year to date has its own first day. Give the last one alone, as `to`.")
    last = query["to"] or query.casino.calendar.today()
    return query.but({"from": date(last.year, last.month if query["span"] == "month" else 1, 1), "to": last})


def _figures(sums: Takings, due: Expectation, changes: Sequence[Adjustment]) -> dict[str, Any]:
    counted, gap, box = not sums.from_hands, sums.incomplete, sums.drop - sums.buy_ins
    return {
        "opener": sums.opener if counted else None,
        "fills": sums.fills if counted else None,
        "credits": sums.credits if counted else None,
        "closer": sums.closer if counted and not sums.unknown else None,
        "drop": sums.drop,
        "win": None if 0 < sums.unknown == sums.periods else sums.win,
        "hold_percent": hold_of(sums),
        "played_win": INCOMPLETE if gap else sums.played_win,
        "tray_variance": INCOMPLETE if gap else sums.variance - box if counted else None,
        "box_variance": box if counted else None,
        "variance": INCOMPLETE if gap else sums.variance if counted else None,
        "rounds": sums.rounds,
        "handle": INCOMPLETE if gap else due.handle,
        "theoretical_win": INCOMPLETE if gap else due.theoretical,
        "standard_deviation": INCOMPLETE if gap else due.deviation,
        "coupons": sums.coupons,
        "put_right": sums.put_right,
        "win_adjustment": sum(WIN_SIGNS.get(row.figure, 0) * row.amount for row in changes) if changes else 0,
        "adjustments": [_adjustment(row) for row in changes] if changes else (),
        "open": sums.open > 0,
        "estimated": sums.estimated > 0,
        "incomplete": gap > 0,
        "adjusted": bool(changes),
    }


def _beside(figures: dict[str, Any], before: Takings) -> dict[str, Any]:
    now, then = figures["hold_percent"], hold_of(before)
    return figures | {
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
    yield Column("adjustments", "Adjustments", Kind.DATA, printed=False, words=_adjustments_in_words)
    yield from columns(Kind.FLAG, open="Open", estimated="Estimated", incomplete="Incomplete", adjusted="Adjusted")


def _adjustment(row: Adjustment) -> dict[str, str]:
    return {
        "table": row.period.table.code,
        "day": str(row.period.day),
        "made_on": str(row.day),
        "figure": "drop" if row.figure == "counted" else row.figure,
        "amount": money.text(row.amount),
        "reason": row.reason,
    }


def _adjustments_in_words(rows: Sequence[Mapping[str, str]]) -> str:
    return "; ".join(f"{row['table']} {row['day']} {row['figure']} {row['amount']}" for row in rows)


def _name(row: Adjustment) -> str:
    return f"Adjustment of {row.day} to {row.period.table.code} on {row.period.day}, not in the figures above"


def _change(row: Adjustment) -> str:
    figure = _adjustment(row)["figure"].replace("_", " ")
    return f"{figure} {'+' * (row.amount > 0)}{money.text(row.amount)} ({row.reason})"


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
        played, variance = money.text(whole.played_win), money.text(whole.variance)
        yield f"The periods that are complete have a played win of {played} and a variance of {variance}."
    if whole.incomplete and due.handle:
        handle, theoretical, deviation = map(money.text, (due.handle, due.theoretical, due.deviation))
        yield (
            f"Where every hand was entered, the handle is {handle} and the theoretical win {theoretical},"
            f" with a standard deviation of {deviation}."
        )
    if whole.coupons:
        yield "Coupons are what match-play coupons won. The win and the played win have paid for them."
    if whole.put_right:
        yield (
            f"The trays gained {money.text(whole.put_right)} from putting closed days' rounds right."
            " That is in the win, but in neither the played win nor the variance."
        )


def _chart(by: str, now: Mapping[Group, Takings], before: Mapping[Group, Takings]) -> Chart | None:
    groups = sorted(now)
    if len(groups) < 2:
        return None
    series = [
        Series(name, [hold_of(sums.get(group, NOTHING)) for group in groups])
        for name, sums in (("Hold %", now), ("Year before", before))
        if sums
    ]
    labels = [f"{key:%Y-%m}" if by == "month" else str(key) for (key,) in groups]
    return Chart("line" if by == "day" else "bar", f"Hold % by {by}", Kind.PERCENT, labels, series)


def _by_day_or_table(*sheets: Mapping[Group, Takings]) -> tuple[str, dict[Group, Takings], dict[Group, Takings]]:
    """A master game sheet is charted by day, or by table if it has one day."""
    one_day = len({group[0] for group in sheets[0]}) == 1
    merged = []
    for sheet in sheets:
        parts = defaultdict(list)
        for group, sums in sheet.items():
            parts[group[one_day],].append(sums)
        merged.append({group: Takings.total(sums) for group, sums in parts.items()})
    return "table" if one_day else "day", merged[0], merged[1]


HOLD = Report("hold", "Hold", hold, (*DAYS, grouping(*KEYS), SPAN, TABLE, PIT, GAME, SHIFT), THE_FLOOR, rolled_up=True)
