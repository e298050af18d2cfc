"""The troubles that there have been."""

from datetime import datetime

from msgspec import Struct

from tables.actor import Actor
from tables.models import Trouble
from tables.selectors.paging import Page, cut
from tables.selectors.scope import MOST_LISTED


class PastTrouble(Struct, frozen=True):
    id: int
    key: str
    text: str
    began_at: datetime
    ended_at: datetime


def past_troubles(*, by: Actor, page: Page | None = None) -> list[PastTrouble]:
    """The troubles of the installation that are over, newest first."""
    rows = cut(Trouble.objects.exclude(ended_at=None), page, "-id", usual=MOST_LISTED)
    return [PastTrouble(*row) for row in rows.values_list(*PastTrouble.__struct_fields__)]
