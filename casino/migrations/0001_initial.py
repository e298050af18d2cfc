from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Tries",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "source", "minute", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("source", models.CharField(max_length=80)),
                ("minute", models.IntegerField(help_text="Since 1970.")),
                ("count", models.IntegerField(default=0)),
            ],
        )
    ]
