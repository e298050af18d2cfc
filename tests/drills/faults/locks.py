"""A row that someone keeps locked, as a long import or a careless query would."""

from contextlib import contextmanager

from tables.models import HOUSE, Casino, Table
from tests.drills.drill import CROWD


def hold_table(drill):
    table, others = drill.one_and_the_others()
    with holding(drill, Table, drill.opened[table.code].id):
        _see_one_turned_away(drill, table, others)


def hold_house(drill):
    """One table comes to a buy-in or a fill, which needs it. The others only deal cards."""
    table, others = drill.one_and_the_others()
    with only_cards(drill, others), holding(drill, Casino, HOUSE):
        _see_one_turned_away(drill, table, others)


@contextmanager
def holding(drill, model, id):
    """Gives the id of the session that holds the row."""
    with drill.site.connect() as session:
        session.execute(f"SELECT 1 FROM {model._meta.db_table} WHERE id = %s FOR NO KEY UPDATE", [id])
        yield session.info.backend_pid


@contextmanager
def only_cards(drill, tables):
    for table in tables:
        table.cards_only = True
        table.keeps_to_cards = False
    drill.until("buy-ins and fills to end", lambda: all(table.keeps_to_cards for table in tables), brisk=tables)
    try:
        yield
    finally:
        for table in tables:
            table.cards_only = False


@contextmanager
def dealing_on(drill, tables):
    """No request of theirs is held up in the block, and they play before it ends."""
    for table in tables:
        with table.sending:
            table.line.slowest = 0
    yield
    drill.let_play(tables)
    drill.note_wait("another table's request", max(table.line.slowest for table in tables))


def _see_one_turned_away(drill, table, others):
    line = table.line
    line.turned_away.clear()
    with dealing_on(drill, others):
        drill.until(f"{table.code} to get a 503", lambda: line.turned_away, brisk=[table])
        drill.note_wait("a 503", line.turned_away[0])
        line.pester(CROWD)
        drill.expect("/healthz", 200)
        drill.expect("/readyz", 200)
