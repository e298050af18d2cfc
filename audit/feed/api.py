"""The feeds' routes."""

from collections.abc import Mapping
from typing import Any

from django.http import QueryDict
from rest_framework.serializers import DateField

from audit.feed import ratings, records
from tables.actor import Actor, Role
from tables.api.fields import Number, Text
from tables.api.lists import LONGEST_CURSOR, Onward, Paged

FOLLOWERS = (Role.AUDITOR, Role.OBSERVER)


class Feed(Paged):
    """It has no last page, so it goes on until one is empty."""

    def given(self, query: QueryDict) -> Mapping[str, Any]:
        """`kind=a&kind=b` means both. Were one dropped, the cursor would pass its records for good."""
        return {name: ",".join(values) for name, values in query.lists()}

    def read(self, by: Actor, path: dict[str, Any], query: dict[str, Any]) -> tuple[Any, Onward]:
        page = self.handler(by=by, **query)
        things = page.records if isinstance(page, records.RecordsPage) else page.ratings
        return page, {"after": page.next} if things else None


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
    Feed(
        "records",
        records.follow_records,
        FOLLOWERS,
        **_from_a_cursor(records.USUAL, records.MOST),
        kind=Several("Only these kinds, with commas between them."),
        table=Several("Only these tables, with commas between them."),
    ),
    Feed(
        "ratings/changes",
        ratings.follow_ratings,
        (Role.PIT_BOSS, *FOLLOWERS),
        **_from_a_cursor(ratings.USUAL, ratings.MOST),
    ),
]
