"""No query is planned by these columns, and sorting them is most of the work of PostgreSQL's frequent ANALYZE."""

from typing import Any

from django.db import migrations

UNSEARCHED = {
    "tables_record": "body hash request",
    "tables_round": "bets sittings owners play implied given_back cards returned lines net won_behind due paid put_right",
}


def set_statistics(target: int) -> Any:
    def run(_: Any, editor: Any) -> None:
        if editor.connection.vendor == "postgresql":
            for table, columns in UNSEARCHED.items():
                changes = ", ".join(f'ALTER "{column}" SET STATISTICS {target}' for column in columns.split())
                editor.execute(f"ALTER TABLE {table} {changes}")

    return run


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0021_index_approvals"),
    ]

    operations = [
        migrations.RunPython(set_statistics(0), set_statistics(-1)),
    ]
