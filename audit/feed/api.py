"""The feeds' routes."""

from typing import Any

from rest_framework.serializers import DateField

from audit.feed import ratings, records
from tables.actor import Role
from tables.api.fields import Number, Text
from tables.api.routes import Read

FOLLOWERS = (Role.AUDITOR, Role.OBSERVER)
LONGEST_CURSOR = 8000


class Several(Text):
    """Names with commas between them."""

    def __init__(self, help_text: str) -> None:
        super().__init__(2000, required=False, help_text=help_text)

    def run_validation(self, *given: Any) -> Any:
        return [name.strip() for name in super().run_validation(*given).split(",") if name.strip()]


def _from_a_cursor(usual: int, most: int) -> dict[str, Any]:
    return {
        "after": Text(LONGEST_CURSOR, required=False, help_text="The last page's `next`. None is the beginning."),
        "since": DateField(required=False, help_text="With no cursor, begin at this gaming day."),
        "limit": Number(1, most, required=False, help_text=f"By default {usual}."),
    }


FEEDS = [
    Read(
        "records",
        records.follow_records,
        FOLLOWERS,
        **_from_a_cursor(records.USUAL, records.MOST),
        kind=Several("Only these kinds, with commas between them."),
        table=Several("Only these tables, with commas between them."),
    ),
    Read(
        "ratings/changes",
        ratings.follow_ratings,
        (Role.PIT_BOSS, *FOLLOWERS),
        **_from_a_cursor(ratings.USUAL, ratings.MOST),
    ),
]
