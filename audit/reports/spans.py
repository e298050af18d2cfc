"""The runs of gaming days that people ask for by name."""

from datetime import date
from enum import Enum

from tables.clock import DAY


class Span(Enum):
    TODAY = "Today"
    YESTERDAY = "Yesterday"
    WEEK = "7 days"
    THIRTY_DAYS = "30 days"
    MONTH = "Month to date"
    YEAR = "Year to date"
    TWELVE_MONTHS = "12 months"
    ALL = "All days"

    def days(self, today: date) -> dict[str, date]:
        """As the filters `from` and `to`."""
        if self is Span.ALL:
            return {}
        if self is Span.YESTERDAY:
            return {"from": today - DAY, "to": today - DAY}
        year, month = divmod(12 * today.year + today.month - 12, 12)
        first = {
            Span.TODAY: today,
            Span.WEEK: today - 6 * DAY,
            Span.THIRTY_DAYS: today - 29 * DAY,
            Span.MONTH: today.replace(day=1),
            Span.YEAR: today.replace(month=1, day=1),
            Span.TWELVE_MONTHS: date(year, month + 1, 1),  # whole months, and this one
        }
        return {"from": first[self], "to": today}


TO_DATE = {"month": Span.MONTH, "year": Span.YEAR}
"""By their values in the filter `span`."""
