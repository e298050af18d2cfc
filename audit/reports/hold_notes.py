"""What the hold report says in words: its headlines and its notes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from audit.reports.expectations import Expectation
from audit.reports.groups import by_shift, in_shift, scope, sum_of
from audit.reports.query import Query
from audit.reports.sheet import Headline, percent
from audit.reports.takings import Takings, takings
from audit.reports.year_before import Days, days_played, year_before
from payouts import money
from tables.models import Period

OPENERS_LEFT_OUT = (
    "Openers and closers are not summed over several days or shifts, which would count the same chips again."
    " Win = drop + credits − fills − markers repaid in chips + closers less openers."
)
REPAID = "Markers repaid in chips are in the tray and were not won, so they come off the win."
COUPONS = "Coupons are what match-play coupons won. The win and the played win have paid for them."


def headlines(whole: Takings, before: Takings, caveat: str) -> list[Headline]:
    drop = Headline("Drop, estimated" if whole.estimated else "Drop", money.shown(whole.drop))
    if whole.known_win is None:
        return [drop, Headline("Win", "Not known yet")]
    win = Headline(_name_of_the_win(whole), money.shown(whole.win))
    if before.periods:
        drop = replace(drop, beside=_beside(whole.drop, before.drop) + caveat)
        win = replace(win, beside=_beside(whole.win, before.win) + caveat)
    if whole.hold is None:
        return [drop, win]
    beside = ""
    if before.hold is not None:
        beside = f"Year before {money.shown(before.hold)} % ({_signed(whole.hold - before.hold)} points)"
    name = "Hold" if whole.drop_of_win == whole.drop else f"Hold, of {money.shown(whole.drop_of_win)} drop"
    return [drop, win, Headline(name, f"{money.shown(whole.hold)} %", beside)]


def headlines_of_the_last_year(query: Query, days: Days) -> list[Headline]:
    """For days that are too many to stand beside their own year before. There are none without one."""
    latest = days.last_year.of(query)
    before = Takings.total(year_before(latest, ["pit"]).values())
    if not before.periods:
        return []
    whole = Takings.total(takings(latest, ["pit"]).values())
    compared = headlines(whole, before, why_unlike(query, days.last_year))
    return [replace(one, label=f"Last 12 months: {one.label.lower()}") for one in compared]


def why_unlike(query: Query, days: Days) -> str:
    """A few words to follow the year before's sums, if they are of much less or much more time than these days."""
    if start := _late_start(query, days.year_before):
        return f", only from {start}"
    if days.first == query.casino.calendar.today():
        return ", in the whole day"
    return ""


def _late_start(query: Query, earlier: Days) -> date | None:
    """The first day that has figures, if that is after the first of these."""
    kept = days_played(query.but({"from": None, "to": earlier.last}))
    return kept.first if kept and kept.first > earlier.first else None


def _name_of_the_win(whole: Takings) -> str:
    if whole.unknown:
        return "Win, where known"
    return "Win, running" if whole.running else "Win"


def _beside(now: int, then: int) -> str:
    change = percent(now - then, then) if then > 0 else None
    words = f"Year before {money.shown(then)}"
    return words if change is None else f"{words} ({_signed(change)} %)"


def _signed(hundredths: int) -> str:
    return f"+{money.shown(hundredths)}" if hundredths > 0 else money.shown(hundredths)


def about_the_year_before(query: Query, days: Days) -> Iterator[str]:
    """For a report that has found one."""
    if days.over_a_year:
        yield "These days are more than a year, so their total has no year before: the two would share days."
        days = days.last_year
    if start := _late_start(query, days.year_before):
        yield f"The year before has figures only from {start}."
    if days.last == query.casino.calendar.today():
        yield "Today is not over, and stands beside a whole day of the year before."


def notes(query: Query, keys: Sequence[str], whole: Takings, due: Expectation) -> Iterator[str]:
    if whole.from_hands:
        yield "Estimated: a shift without a count has its buy-ins as its drop, and its played win as its win."
    elif whole.estimated:
        yield "Estimated: until a box is counted, its drop is the sum of its buy-ins." + _share_estimated(query, whole)
    if by_shift(query, keys) and Period.objects.filter(scope(query), imported=True).exists():
        yield "Imported days have no shifts, and are left out."
    if whole.without_tray:
        yield "Some days were imported with only their drop and win. Where they count, the tray's figures are blank."
    if whole.open:
        yield "Open: until a tray is counted, what it should hold stands in for its closer."
    yield from _about_wins_not_known(whole)
    if whole.incomplete and query.for_people:
        yield (
            "The played win, the variance, the handle and the theoretical win are of the periods in which every hand"
            " was entered. Hands entered is their share of the drop."
        )
    elif whole.incomplete:
        yield from _about_the_known_part(whole, due)
    if whole.repaid:
        yield REPAID
    if whole.coupons:
        yield COUPONS
    if due.awards:
        paid = money.shown(-due.awards)
        yield f"The win has paid for {paid} in bonuses that have no stake. The theoretical win leaves them out."
    if due.capped:
        kept = money.shown(due.capped)
        yield f"The win has {kept} that the cap kept back from side bets. The theoretical win leaves the cap out."
    if whole.put_right:
        yield (
            f"The trays gained {money.shown(whole.put_right)} from putting closed days' rounds right."
            " That is in the win, but in neither the played win nor the variance."
        )


def _share_estimated(query: Query, whole: Takings) -> str:
    if not query.for_people or whole.estimated == whole.periods:
        return ""
    boxes = Period.objects.filter(scope(query), in_shift(query), counted=None)
    drop = boxes.aggregate(drop=sum_of("buy_ins"))["drop"]
    return f" That is {money.shown(drop)} of the drop, and the rest is counted."


def _about_wins_not_known(whole: Takings) -> Iterator[str]:
    left_out = money.shown(whole.drop - whole.drop_of_win)
    if whole.running:
        yield "Running win: an open table that does not enter every hand has its win as of its latest interim count."
    if whole.unknown:
        yield "Where neither the tray is counted nor every hand entered, the win is not known."
    if whole.drop != whole.drop_of_win:
        yield f"Win and hold leave out the play that no count has reached, with its drop of {left_out}."


def _about_the_known_part(whole: Takings, due: Expectation) -> Iterator[str]:
    yield "Incomplete: not every hand was entered, so the played win and the variance are not known."
    if whole.incomplete < whole.periods and not whole.from_hands:
        played = money.shown(whole.played_win)
        variance = money.shown(whole.variance)
        yield f"The periods that are complete have a played win of {played} and a variance of {variance}."
    if due.handle:
        handle = money.shown(due.handle)
        theoretical = money.shown(due.theoretical)
        spread = "" if due.deviation is None else f", with a standard deviation of {money.shown(due.deviation)}"
        yield f"Where every hand was entered, the handle is {handle} and the theoretical win {theoretical}{spread}."
