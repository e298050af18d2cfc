"""The hold report, which by day is the master game sheet."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from audit.reports import adjustments, edge_unknown, hold_figures, hold_notes
from audit.reports.expectations import UNPLAYED, Expectation, expectations, tables_without_odds
from audit.reports.fields import Choice, Grouping
from audit.reports.filters import GAME, PIT, SHIFT, TABLE, Filters
from audit.reports.groups import GROUPINGS, Group, in_natural_order, keys_of, named
from audit.reports.query import Query
from audit.reports.report import THE_FLOOR, Report
from audit.reports.sheet import Chart, Column, Kind, Row, Series, Sheet
from audit.reports.spans import TO_DATE
from audit.reports.takings import NOTHING, Takings, takings
from audit.reports.year_before import Days, days_compared, days_played, year_before
from payouts import Invalid


class HoldFilters(Filters):
    by = Grouping(*GROUPINGS)
    span = Choice("To date", lambda: [(name, span.value) for name, span in TO_DATE.items()])
    table = TABLE
    pit = PIT
    game = GAME
    shift = SHIFT


def hold(query: Query) -> Sheet:
    """Drop, win and hold beside the year before, with the tray's figures, the played win and the variance."""
    query = _with_the_days_of_its_span(query)
    by = query["by"] or "table"
    keys = keys_of(by)
    days = days_compared(query) if query.for_people or _always_compared(query) else None
    over_a_year = bool(days and days.over_a_year)
    compared = _always_compared(query) or (query.for_people and by != "day" and not over_a_year)
    one_day = query.for_people and _has_one_day(query)

    taken = takings(query, keys)
    before = year_before(query, keys) if compared else {}
    due = expectations(query, keys)
    all_due = Expectation.total(due.values())
    without_odds = tables_without_odds(query, keys) if all_due.unknown_stakes else {}
    adjusted = adjustments.by_group(query, keys)
    groups = in_natural_order(taken | before)  # the database's order is nearly right, and a set would lose it

    def row(group: Group) -> Row:
        sums = taken.get(group, NOTHING)
        expected = due.get(group, UNPLAYED)
        figures = hold_figures.filed(sums, expected, adjusted.get(group, ()))
        figures.update(named(keys, group))
        if query.for_people:
            figures.update(hold_figures.for_people(figures, sums, expected, one_tray_each=one_day or by == "day"))
        if compared:
            figures.update(hold_figures.comparison(sums, before.get(group, NOTHING)))
        if group in without_odds:
            figures.update(edge_unknown.cell(without_odds[group]))
        return figures

    charted_by = _charted_by(by, taken)
    charted = _regrouped(taken, keys, charted_by)
    charted_before = _regrouped(before, keys, charted_by)
    if query.for_people and not compared and not over_a_year:  # a master game sheet's rows have no room for it
        charted_before = _regrouped(year_before(query, [charted_by]), [charted_by], charted_by)

    all_taken = Takings.total(charted.values())  # the same sum as that of `taken`, from far fewer parts
    all_before = NOTHING if over_a_year else Takings.total(charted_before.values())
    all_adjusted = [change for group in groups for change in adjusted.get(group, ())]
    total = hold_figures.filed(all_taken, all_due, all_adjusted)
    if compared:
        total.update(hold_figures.comparison(all_taken, all_before))

    notes = [*hold_notes.notes(query, keys, all_taken, all_due), *map(adjustments.note, all_adjusted)]
    if days and charted_before:
        notes = [*hold_notes.about_the_year_before(query, days), *notes]
    if query["span"]:
        notes.insert(0, f"The gaming days {query['from']} to {query['to']}, beside the same days of the year before.")
    with_tray = by == "day" or not before
    sheet = Sheet(
        title=_title(query, by),
        columns=list(_columns(query, by, taken.values(), compared=compared, with_tray=with_tray, one_day=one_day)),
        rows=map(row, groups),
        count=len(groups),
        total=total,
        notes=notes,
        chart=_chart(charted_by, charted, charted_before),
        leading=[*keys, *hold_figures.LEADING],
    )
    if query.for_people and groups:
        sheet = _for_people(sheet, all_taken, all_due, one_tray_each=one_day and by != "shift")
        sheet = _led(sheet, query, days, all_taken, all_before)
    return edge_unknown.noted(sheet, set().union(*without_odds.values()))


def _for_people(sheet: Sheet, whole: Takings, due: Expectation, *, one_tray_each: bool) -> Sheet:
    changes = hold_figures.for_people(sheet.total, whole, due, one_tray_each=one_tray_each)
    notes = sheet.notes if one_tray_each else [*sheet.notes, hold_notes.OPENERS_LEFT_OUT]
    return replace(sheet, total={**sheet.total, **changes}, notes=notes)


def _led(sheet: Sheet, query: Query, days: Days | None, whole: Takings, before: Takings) -> Sheet:
    headlines = hold_notes.headlines(whole, before, hold_notes.why_unlike(query, days) if days else "")
    if days and days.over_a_year:
        headlines += hold_notes.headlines_of_the_last_year(query, days)
    return replace(sheet, headlines=headlines)


def _always_compared(query: Query) -> bool:
    """Whether programs too get the year before."""
    return query["by"] == "month" or bool(query["span"])


def _has_one_day(query: Query) -> bool:
    played = days_played(query)
    return not played or played.first == played.last


def _columns(
    query: Query, by: str, taken: Collection[Takings], *, compared: bool, with_tray: bool, one_day: bool
) -> Iterator[Column]:
    in_every_format = _always_compared(query)
    roomy = with_tray and by != "day"
    boxes_differ = any(sums.drop != sums.buy_ins for sums in taken)
    yield from GROUPINGS[by]
    yield from hold_figures.filed_columns(
        compared=in_every_format, with_tray=with_tray, with_odds=roomy, in_parts=with_tray and boxes_differ
    )
    if query.for_people:
        hands_missing = any(sums.incomplete for sums in taken)
        yield from hold_figures.peoples_columns(with_tray_change=roomy and not one_day, with_share=hands_missing)
    if compared and not in_every_format:
        yield from hold_figures.compared_columns(added=True)


def _with_the_days_of_its_span(query: Query) -> Query:
    if not query["span"]:
        return query
    if query["from"]:
        raise Invalid("The month or year to date has its own first day. Give the last one alone.")
    last = query["to"] or query.casino.calendar.today()
    return query.but(TO_DATE[query["span"]].days(last))


def _title(query: Query, by: str) -> str:
    title = "Master game sheet" if by == "day" else f"Hold by {by}"
    return f"{title}, {query['span']} to date" if query["span"] else title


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
    points = [point for (point,) in in_natural_order([(point,) for point in taken])]
    if len(points) < 2:
        return None
    series = [Series("Hold %", [taken[point].hold for point in points])]
    if before:
        series.append(Series("Year before", [before.get(point, NOTHING).hold for point in points]))
    labels = [f"{point:%Y-%m}" if by == "month" else str(point) for point in points]
    return Chart("line" if by == "day" else "bar", f"Hold % by {by}", Kind.PERCENT, labels, series)


HOLD = Report("hold", "Hold", hold, HoldFilters, THE_FLOOR, rolled_up=True)
