"""The card-change log: who replaced each table's cards by fresh decks, and when."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Count, Q, QuerySet, Sum

from audit.reports.filters import TABLE, Filters
from audit.reports.names import listed, staff_names, table_codes
from audit.reports.query import Query
from audit.reports.report import THE_FLOOR, Report
from audit.reports.sheet import Column, Kind, Row, Sheet, columns, ratio
from audit.reports.spans import Span
from tables import clock
from tables.models import CardChange, Table
from tables.selectors.cards import cards_view

CHUNK = 500
COLUMNS = [
    Column("day", "Day", Kind.DATE),
    Column("at", "Changed", Kind.TIME),
    Column("table", "Table"),
    Column("number", "Change", Kind.INTEGER, printed=False),
    *columns(Kind.TEXT, by="By", dealer="Dealer"),
    Column("hours", "Hours since the last", Kind.DECIMAL),
    Column("late_minutes", "Minutes late", Kind.INTEGER),
    Column("note", "Note"),
]


class CardFilters(Filters):
    table = TABLE


def card_changes(query: Query) -> Sheet:
    """Who replaced each table's cards by fresh decks and when, with how late that was."""
    found = CardChange.objects.filter(query.where(table="table__code"))
    total = found.aggregate(
        changes=Count("id"), late=Count("id", filter=Q(late_minutes__gt=0)), minutes=Sum("late_minutes", default=0)
    )
    total["late_minutes"] = total.pop("minutes")
    casino = query.casino
    notes = [
        f"Cards are now due every {casino.card_hours} hours, or every {casino.hand_dealt_card_hours} where they are"
        " dealt by hand. Minutes late are those for which the table was open after they fell due.",
        *_standing(query),
    ]
    return Sheet("Card changes", COLUMNS, _rows(found), total["changes"], total, notes)


def _standing(query: Query) -> Iterator[str]:
    """What the rows cannot show: the changes that have not been made."""
    tables = Table.objects.filter(period__isnull=False)
    if query["table"]:
        tables = tables.filter(code=query["table"])
    now = clock.now()
    cards = {table.code: view for table in tables if (view := cards_view(table, query.casino, now))}
    if overdue := [code for code, view in cards.items() if view.overdue]:
        yield f"Overdue now: {listed(overdue)}."
    if unlogged := [code for code, view in cards.items() if not view.changes]:
        yield f"Open, with no change ever logged: {listed(unlogged)}."


def _rows(found: QuerySet[CardChange]) -> Iterator[Row]:
    codes = table_codes()
    names = staff_names()
    ids = list(found.order_by("at", "id").values_list("id", flat=True))
    for start in range(0, len(ids), CHUNK):
        for change in CardChange.objects.filter(id__in=ids[start : start + CHUNK]).order_by("at", "id").values():
            since = change["old_since"]
            yield change | {
                "table": codes[change["table_id"]],
                "by": names.get(change["by_id"]),
                "dealer": names.get(change["dealer_id"]),
                "hours": ratio((change["at"] - since) // timedelta(minutes=1), 60) if since else None,
            }


CARD_CHANGES = Report("card-changes", "Card changes", card_changes, CardFilters, THE_FLOOR, opens_on=Span.WEEK)
