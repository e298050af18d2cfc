"""The figures of a row of the hold report, and their columns."""

from collections.abc import Iterator, Sequence
from typing import Any

from audit.reports import adjustments, hold_notes
from audit.reports.expectations import Expectation
from audit.reports.sheet import INCOMPLETE, Column, Kind, Row, columns, percent
from audit.reports.takings import Takings
from tables.models import Adjustment

WITHOUT_A_COUNT = dict.fromkeys(
    ["opener", "fills", "credits", "repaid", "closer", "tray_variance", "box_variance", "variance"]
)
OF_THE_HANDS = ("played_win", "tray_variance", "variance", "handle", "theoretical_win", "standard_deviation")
WITHOUT_EVERY_HAND = dict.fromkeys(OF_THE_HANDS, INCOMPLETE)
ALL = 100_00
LEADING = (
    *("drop", "win", "hold_percent", "drop_year_before", "win_year_before", "hold_percent_year_before", "hold_swing"),
    *("drop_left_out", "opener", "fills", "credits", "repaid", "closer", "tray_change", "entered_percent"),
)


def filed(sums: Takings, due: Expectation, changes: Sequence[Adjustment]) -> dict[str, Any]:
    """As programs have them: a sum that lacks a part is not given."""
    box_variance = sums.drop - sums.buy_ins
    figures: dict[str, Any] = {
        "opener": sums.opener,
        "fills": sums.fills,
        "credits": sums.credits,
        "repaid": sums.repaid,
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
        "running": sums.running > 0,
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


def comparison(sums: Takings, before: Takings) -> dict[str, int | None]:
    now = sums.hold
    then = before.hold
    return {
        "drop_year_before": before.drop if before.periods else None,
        "win_year_before": before.win if before.periods else None,
        "hold_percent_year_before": then,
        "hold_swing": None if now is None or then is None else now - then,
    }


def for_people(row: Row, sums: Takings, due: Expectation, *, one_tray_each: bool) -> dict[str, Any]:
    """Changes to a filed row. Openers and closers are summed only if that counts no table's chips twice."""
    changes: dict[str, Any] = {"drop_left_out": sums.drop - sums.drop_of_win}
    if row["closer"] is not None:
        changes["tray_change"] = row["closer"] - row["opener"]
    if not one_tray_each:
        changes.update(opener=None, closer=None)
    if sums.incomplete:
        changes.update(_known_part(sums, due))
    elif sums.periods:
        changes["entered_percent"] = ALL
    return changes


def _known_part(sums: Takings, due: Expectation) -> dict[str, Any]:
    """Of the periods in which every hand was entered, with their share of the drop."""
    if sums.incomplete == sums.periods:
        return {**dict.fromkeys(OF_THE_HANDS), "entered_percent": 0, "incomplete": False}
    share = percent(sums.complete_drop, sums.drop)
    known: dict[str, Any] = {
        "entered_percent": share,
        "incomplete": share in (None, ALL),  # where the share does not say so
        "played_win": sums.played_win,
        "tray_variance": sums.variance - (sums.complete_drop - sums.complete_buy_ins),
        "variance": sums.variance,
        "handle": due.handle,
        "theoretical_win": due.theoretical,
        "standard_deviation": due.deviation,
    }
    if sums.from_hands:
        known.update(tray_variance=None, variance=None)
    return known


def filed_columns(*, compared: bool, with_tray: bool, with_odds: bool, in_parts: bool) -> Iterator[Column]:
    """A page has room for only some of the tray's figures, the odds' and the variance `in_parts`."""
    yield Column("opener", "Opener", Kind.MONEY, printed=with_tray, note=hold_notes.OPENERS_LEFT_OUT)
    yield from columns(Kind.MONEY, printed=with_tray, fills="Fills", credits="Credits")
    yield Column(
        "repaid",
        "Markers repaid in chips",
        Kind.MONEY,
        printed=with_tray,
        added=True,
        rare=True,
        note=hold_notes.REPAID,
    )
    yield Column("closer", "Closer", Kind.MONEY, printed=with_tray)
    yield from columns(Kind.MONEY, drop="Drop", win="Win")
    yield Column("hold_percent", "Hold %", Kind.PERCENT)
    if compared:
        yield from compared_columns(added=False)
    yield Column("played_win", "Played win", Kind.MONEY)
    yield from columns(Kind.MONEY, printed=in_parts, tray_variance="Tray variance", box_variance="Box variance")
    yield Column("variance", "Variance", Kind.MONEY)
    yield Column("coupons", "Coupons", Kind.MONEY, printed=with_tray, rare=True, note=hold_notes.COUPONS)
    yield Column("rounds", "Rounds", Kind.INTEGER, printed=False)
    yield from columns(Kind.MONEY, printed=with_odds, handle="Handle", theoretical_win="Theoretical win")
    yield Column("standard_deviation", "Standard deviation", Kind.MONEY, printed=False)
    yield from columns(Kind.MONEY, rare=True, put_right="Put right for closed days", win_adjustment="Adjusts win")
    yield Column(
        "adjustments", "Adjustments", Kind.DATA, printed=False, words=adjustments.in_words, read=adjustments.as_read
    )
    yield from columns(Kind.FLAG, open="Open", estimated="Estimated", incomplete="Incomplete", adjusted="Adjusted")
    yield Column("running", "Running win", Kind.FLAG, added=True)


def compared_columns(*, added: bool) -> Iterator[Column]:
    yield from columns(
        Kind.MONEY, added=added, drop_year_before="Drop, year before", win_year_before="Win, year before"
    )
    yield Column("hold_percent_year_before", "Hold %, year before", Kind.PERCENT, added=added)
    yield Column("hold_swing", "Swing in points", Kind.DECIMAL, added=added)


def peoples_columns(*, with_tray_change: bool, with_share: bool) -> Iterator[Column]:
    yield Column(
        "tray_change",
        "Closers less openers",
        Kind.MONEY,
        printed=with_tray_change,
        added=True,
        note=hold_notes.OPENERS_LEFT_OUT,
    )
    yield Column("drop_left_out", "Drop not in the win", Kind.MONEY, added=True, rare=True)
    yield Column("entered_percent", "Hands entered, % of drop", Kind.PERCENT, printed=with_share, added=True)
