"""PostgreSQL analyses these two tables often, and by default takes a core from the taps for up to seconds each time."""

from typing import Any

from django.db import migrations

COLUMNS = {
    "tables_record": ("stream seq kind at day by round key", "body hash request"),
    "tables_round": (
        """id number day shift started_at ended_at last_seq status banker fee step next_banker played_win remedied
        period_id rule_set_id shoe_id table_id dealer_id""",
        "bets sittings owners play implied given_back cards returned lines net won_behind due paid put_right",
    ),
}
"""Those that queries may go by, and those that none does."""


def set_targets(searched: int, unsearched: int) -> Any:
    """A table's sample is 300 rows for each unit of its highest target. The default, which -1 asks for, is 100."""

    def run(_: Any, editor: Any) -> None:
        if editor.connection.vendor != "postgresql":
            return
        for table, kinds in COLUMNS.items():
            for columns, target in zip(kinds, (searched, unsearched), strict=True):
                changes = ", ".join(f'ALTER "{column}" SET STATISTICS {target}' for column in columns.split())
                editor.execute(f"ALTER TABLE {table} {changes}")

    return run


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0021_index_approvals"),
    ]

    operations = [
        migrations.RunPython(set_targets(20, 0), set_targets(-1, -1)),
    ]
