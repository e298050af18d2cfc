import datetime

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0019_prune_days"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="clockwatch",
            name="in_play",
        ),
        migrations.AddField(
            model_name="clockwatch",
            name="ahead",
            field=models.DurationField(default=datetime.timedelta, help_text="By how much that is dated ahead."),
        ),
        migrations.AddField(
            model_name="clockwatch",
            name="put_right_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="clockwatch",
            name="wrong_from",
            field=models.DateTimeField(help_text="What is dated from then on is yet to be booked again.", null=True),
        ),
        migrations.AlterField(
            model_name="clockwatch",
            name="leap",
            field=models.DurationField(default=datetime.timedelta, help_text="Its latest leap."),
        ),
    ]
