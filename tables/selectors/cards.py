"""When a table's cards are due to be replaced by fresh decks."""

from datetime import datetime, timedelta

from msgspec import Struct

from tables.clock import DAY
from tables.models import Casino, Table
from tables.models.table import DealtFrom


class CardsView(Struct, frozen=True):
    """`changes` is how many have been logged. A closed table is never `overdue`."""

    changes: int
    changed_at: datetime | None
    due_at: datetime | None
    overdue: bool


def cards_due_at(table: Table, casino: Casino) -> datetime | None:
    if not table.cards_changed_at or table.dealt_from == DealtFrom.NO_CARDS:
        return None
    hours = casino.hand_dealt_card_hours if table.dealt_from == DealtFrom.HAND else casino.card_hours
    return table.cards_changed_at + timedelta(hours=hours)


def cards_view(table: Table, casino: Casino, now: datetime) -> CardsView | None:
    """None for a game that has no cards. Until a change is logged, nobody knows how old they are."""
    if table.dealt_from == DealtFrom.NO_CARDS:
        return None
    due_at = cards_due_at(table, casino)
    is_due = now >= due_at if due_at else casino.watch_all_cards
    is_misdated = table.cards_changed_at is not None and table.cards_changed_at > now + DAY  # so their age is unknown
    overdue = (is_due or is_misdated) and table.period_id is not None
    return CardsView(table.card_change_count, table.cards_changed_at, due_at, overdue)
