"""The drop, win and hold of some periods, as the floor, a table and Days all show them."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from audit.reports.sheet import percent
from tables.models import Period


@dataclass(frozen=True)
class Totals:
    """Sums of the periods' own figures. A report sums in SQL, but that query is too slow to build each second."""

    drop: int
    win: int | None  # None if no period's is known
    drop_of_win: int
    repaid: int

    # How many periods there are, and how many of them lack something:
    periods: int
    estimated: int  # the box's count
    open: int  # the closer
    running: int  # both the closer and some hands, so that the win is that of an interim count
    unknown: int  # any count since the opener and some hands, and so the win

    counted_at: datetime | None  # the earliest of those interim counts

    @classmethod
    def of(cls, periods: Collection[Period]) -> "Totals":
        wins = [win for period in periods if (win := period.win) is not None]
        interims = [period.interim_at for period in periods if period.untracked and period.interim_at]
        return cls(
            drop=sum(period.drop for period in periods),
            win=None if periods and not wins else sum(wins),
            drop_of_win=sum(period.drop_of_win for period in periods),
            repaid=sum(period.repaid for period in periods),
            periods=len(periods),
            estimated=len([period for period in periods if period.estimated]),
            open=len([period for period in periods if period.closer is None]),
            running=len(interims),
            unknown=len(periods) - len(wins),
            counted_at=min(interims, default=None),
        )

    @property
    def hold(self) -> int | None:
        return percent(self.win or 0, self.drop_of_win)

    @property
    def holds_part(self) -> bool:
        """Whether there is a hold, and it is of only part of the drop."""
        return self.drop_of_win not in (0, self.drop)
