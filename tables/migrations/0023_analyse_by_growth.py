"""PostgreSQL counts every update towards a table's next analysis, and every analysis has the taps planned again.

Play updates these tables' rows many times each, which leaves their statistics as they were.
"""

from typing import Any

from django.db import migrations

CHANGES_TO_A_ROW = {
    "tables_device": 100,
    "tables_period": 4,
    "tables_round": 10,
    "tables_shoe": 4,
    "tables_sitting": 4,
    "tables_table": 100,
}
"""Between analyses. The default is 0.1, and the most 100. A round has some 40, so 10 is a quarter more rounds."""
SETTING = "autovacuum_analyze_scale_factor"


def analyse_seldom(_: Any, editor: Any) -> None:
    if editor.connection.vendor == "postgresql":
        for table, changes in CHANGES_TO_A_ROW.items():
            editor.execute(f"ALTER TABLE {table} SET ({SETTING} = {changes})")


def analyse_by_default(_: Any, editor: Any) -> None:
    if editor.connection.vendor == "postgresql":
        for table in CHANGES_TO_A_ROW:
            editor.execute(f"ALTER TABLE {table} RESET ({SETTING})")


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0022_fewer_statistics"),
    ]

    operations = [
        migrations.RunPython(analyse_seldom, analyse_by_default),
    ]
