from django.db import migrations, models

import tables.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0009_bets_behind"),
    ]

    operations = [
        migrations.AddField(
            model_name="period",
            name="interim_at",
            field=models.DateTimeField(help_text="When the latest interim count was taken.", null=True),
        ),
        migrations.AddField(
            model_name="period",
            name="interim_drop",
            field=tables.models.fields.MoneyField(help_text="The buy-ins up to that count.", null=True),
        ),
        migrations.AddField(
            model_name="period",
            name="interim_win",
            field=tables.models.fields.MoneyField(help_text="The win up to that count.", null=True),
        ),
        migrations.AddField(
            model_name="period",
            name="repaid",
            field=tables.models.fields.MoneyField(
                default=0, help_text="Markers repaid in chips, which are in the tray and were not won."
            ),
        ),
    ]
