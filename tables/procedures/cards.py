"""Entering a change of cards in a table's log."""

from datetime import datetime, timedelta

from django.db.models import Q

from payouts import Refusal
from tables.facts.cards import CardsChanged
from tables.journal.writer import Writer
from tables.models.table import DealtFrom
from tables.selectors.cards import cards_due_at


def cards_changed(write: Writer, note: str = "") -> CardsChanged:
    table = write.table
    if table.dealt_from == DealtFrom.NO_CARDS:
        raise Refusal("no_cards", f"{table.code} is set up as a game that has no cards.")
    due_at = cards_due_at(table, write.casino)
    late = _open_since(write, due_at) if due_at else timedelta()
    return CardsChanged(number=table.card_change_count + 1, late_minutes=late // timedelta(minutes=1), note=note)


def _open_since(write: Writer, since: datetime) -> timedelta:
    """For how long the table has been open since then. Cards are not late while nobody plays with them."""
    if since >= write.now:
        return timedelta()
    periods = write.table.periods.filter(Q(closed_at=None) | Q(closed_at__gt=since), imported=False)
    spans = periods.values_list("opened_at", "closed_at")
    return sum(((closed or write.now) - max(opened, since) for opened, closed in spans), timedelta())
