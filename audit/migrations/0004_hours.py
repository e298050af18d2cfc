import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import tables.models.fields


def start_again(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Hours can only be rolled up from a table's first record, so the next roll-up starts there."""
    for name in "Cursor", "ShiftRollup", "BetRollup", "DealerRollup", "ShoeRollup":
        apps.get_model("audit", name).objects.using(editor.connection.alias).all().delete()


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0003_awards_and_the_cap"),
        ("tables", "0010_repaid_and_interim"),
    ]

    operations = [
        migrations.AddField(
            model_name="cursor",
            name="presence",
            field=models.JSONField(default=dict, help_text="The table as it stood then: a `Presence`."),
        ),
        migrations.CreateModel(
            name="HourRollup",
            fields=[
                ("id", models.BigAutoField(primary_key=True, serialize=False)),
                ("rounds", models.IntegerField(default=0, help_text="Rounds whose bets were won and lost.")),
                ("hour", models.DateTimeField(help_text="When it began.")),
                ("minimum", tables.models.fields.MoneyField()),
                ("open_time", models.BigIntegerField(default=0)),
                (
                    "entered_time",
                    models.BigIntegerField(default=0, help_text="The open time in which hands were entered."),
                ),
                ("seat_time", models.BigIntegerField(default=0, help_text="The open time of all its seats.")),
                ("taken_time", models.BigIntegerField(default=0, help_text="That of the seats that were taken.")),
                ("handle", tables.models.fields.MoneyField(default=0)),
                ("theoretical", models.FloatField(default=0)),
                ("unknown_stakes", tables.models.fields.MoneyField(default=0)),
                (
                    "period",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tables.period",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("period", "hour", "minimum"), name="one_rollup_to_an_hour")
                ],
            },
        ),
        migrations.RunPython(start_again, migrations.RunPython.noop),
    ]
