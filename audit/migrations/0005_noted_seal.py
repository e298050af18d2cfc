from typing import Any

from django.db import migrations, models


def note_the_last_seal(apps: Any, schema_editor: Any) -> None:
    """From the last job that made one, so that seals lost during the upgrade are missed too."""
    job = apps.get_model("tables", "Job").objects.filter(name="audit.seal", status="done").order_by("pk").last()
    if job and "seal" in job.result:
        apps.get_model("audit", "NotedSeal").objects.create(pk=1, number=job.result["seal"])


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0004_hours"),
    ]

    operations = [
        migrations.CreateModel(
            name="NotedSeal",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.BigIntegerField()),
                (
                    "hash",
                    models.CharField(blank=True, help_text="Empty if an earlier version made the seal.", max_length=64),
                ),
            ],
        ),
        migrations.RunPython(note_the_last_seal, migrations.RunPython.noop),
    ]
