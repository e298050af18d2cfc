import datetime

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0017_troubles"),
    ]

    operations = [
        migrations.CreateModel(
            name="ClockWatch",
            fields=[
                ("id", models.IntegerField(default=1, primary_key=True, serialize=False)),
                ("read", models.DateTimeField(help_text="What the clock said when it was last looked at.")),
                (
                    "leap",
                    models.DurationField(
                        default=datetime.timedelta, help_text="Its latest leap, with any that were still in doubt."
                    ),
                ),
                ("landed", models.DateTimeField(help_text="What it said after that leap.", null=True)),
                ("doubted", models.BooleanField(default=False)),
                ("in_play", models.BooleanField(default=False, help_text="A table stood open across the leap.")),
                (
                    "stray",
                    models.TextField(
                        blank=True, help_text="A process whose clock differs from the database's, in words."
                    ),
                ),
                ("stray_at", models.DateTimeField(help_text="When it last did, by the database's clock.", null=True)),
            ],
        ),
    ]
