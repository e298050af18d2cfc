"""How a report says that it has used a table's own setting for a bet whose odds are not known."""

from collections.abc import Collection
from dataclasses import replace

from audit.reports.names import listed
from audit.reports.sheet import Column, Sheet

COLUMN = Column("edge_unknown", "Edge unknown at")
"""The tables are named in each row as well as in a note, since CSV has no notes."""


def cell(tables: Collection[str]) -> dict[str, str]:
    """To add to a row."""
    return {COLUMN.key: listed(tables)} if tables else {}


def noted(sheet: Sheet, tables: Collection[str]) -> Sheet:
    """With the column and the note. A sheet without such tables stays as it is."""
    if not tables:
        return sheet
    note = (
        f"At {listed(tables)}, some bets are marked edge unknown: their odds are not known, so they count at the"
        " house edge in the table's settings. Figures that need the odds are left blank."
    )
    return replace(
        sheet,
        columns=[*sheet.columns, COLUMN],
        total={**sheet.total, **cell(tables)},
        notes=[*sheet.notes, note],
    )
