import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def note_closed_ratings(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Each is at revision 1, and comes in the feed where its sitting began."""
    editor.execute(
        """INSERT INTO tables_ratingchange (stream, seq, sitting_id)
        SELECT table_id, id - table_id * 10000000000, id FROM tables_sitting WHERE ended_at IS NOT NULL"""
    )


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0014_key_the_markers"),
    ]

    operations = [
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "stream", "seq", "sitting", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("stream", models.IntegerField()),
                ("seq", models.BigIntegerField()),
                (
                    "sitting",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tables.sitting",
                    ),
                ),
            ],
        ),
        migrations.AlterField(
            model_name="staff",
            name="role",
            field=models.CharField(
                choices=[
                    ("dealer", "Dealer"),
                    ("pit_boss", "Pit boss"),
                    ("cashier", "Cashier"),
                    ("security", "Security"),
                    ("observer", "Observer"),
                    ("auditor", "Auditor"),
                    ("admin", "Administrator"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="record",
            index=models.Index(
                condition=models.Q(("kind", "entered"), _negated=True),
                fields=["stream", "kind", "seq"],
                name="records_by_kind",
            ),
        ),
        migrations.RunPython(note_closed_ratings, migrations.RunPython.noop),
    ]
