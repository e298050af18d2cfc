"""Which table a caller may read."""

from tables.actor import Actor
from tables.errors import Missing
from tables.journal.writing import require_at
from tables.models import Table

MOST_LISTED = 100


def table_for(code: str, by: Actor, *related: str) -> Table:
    """A dealer reads their own table, or the one at whose tablet they have signed in."""
    table = Table.objects.select_related("pit", *related).filter(code=code.upper()).first()
    if not table:
        raise Missing(f"table {code}")
    require_at(table, by, arriving=by.table is not None)
    return table
