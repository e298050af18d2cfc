import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0018_clock_watch"),
    ]

    operations = [
        migrations.AddField(
            model_name="casino",
            name="prune_days",
            field=models.IntegerField(
                default=0,
                help_text="Older exports, finished jobs and dead sign-ins are deleted, never the journal or the daily packs. With 0 all are kept.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(3650),
                ],
                verbose_name="days before pruning",
            ),
        ),
    ]
