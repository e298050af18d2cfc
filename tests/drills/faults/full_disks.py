"""Disks with not a byte free. Each must raise its trouble, which must heal once there is room."""

from django.db import connection

from audit import exports
from audit.evidence import seals
from tables import job_troubles
from tests.drills.disks import full

MOST_IN_A_PAGE = 20
"""Seals are added to a file, and a few more may fit in the room that it has already."""


def fill_seals_disk(drill):
    """Each export seals first. It is made all the same."""
    drill.begin_calm(seals.TROUBLE)
    with full(drill.site.seals_disk) as fill_again:
        for _ in range(MOST_IN_A_PAGE):
            fill_again()
            drill.await_done("an export with no room for its seal", drill.ask_for_export("slips", "csv"))
            if drill.shows(seals.TROUBLE):
                break
        else:
            raise AssertionError("The seals' disk is full, and no trouble says so.")
        drill.let_play()
        drill.expect("/readyz", 200)
    drill.let_heal(seals.TROUBLE)


def fill_exports_disk(drill):
    """An export uses up its attempts. The trouble is over when another has been made."""
    trouble = job_troubles.PREFIX + exports.JOB
    drill.begin_calm(trouble)
    with full(drill.site.exports_disk) as fill_again:
        drill.ask_for_export()

        def is_shown():
            fill_again()
            return drill.shows(trouble)

        drill.meanwhile(f"the trouble {trouble!r}", is_shown, only_exports_wait=True)
        drill.let_play()
        drill.expect("/readyz", 200)
    drill.await_done("an export with room again", drill.ask_for_export())
    drill.let_heal(trouble)


def fill_database_disk(drill):
    """Taps are taken while their pages have room, and then get 503. PostgreSQL's log has room, or it would stop."""
    drill.begin_calm("database")
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_switch_wal()")
        cursor.execute("CHECKPOINT")
    for table in drill.tables:
        table.line.turned_away.clear()
    with full(drill.site.database_disk) as fill_again:
        drill.expect("/readyz", 503)
        drill.expect("/healthz", 200)

        def one_is_turned_away():
            fill_again()
            return any(table.line.turned_away for table in drill.tables)

        drill.until("a table to get a 503", one_is_turned_away, brisk=drill.tables)
        drill.until("the trouble 'database'", lambda: drill.shows("database"))
    drill.expect("/readyz", 200)
    drill.let_heal("database")
