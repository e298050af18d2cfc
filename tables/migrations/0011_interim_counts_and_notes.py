import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import tables.models.casino
import tables.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0010_repaid_and_interim"),
    ]

    operations = [
        migrations.AddField(
            model_name="casino",
            name="interim_minutes",
            field=models.IntegerField(
                default=0,
                help_text="The floor shows a table whose tray has not been counted for longer. With 0 it shows none.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1440),
                ],
                verbose_name="minutes between interim counts",
            ),
        ),
        migrations.AddField(
            model_name="casino",
            name="notes",
            field=models.JSONField(
                blank=True,
                default=list,
                help_text="Empty for the currency's usual banknotes.",
                validators=[tables.models.casino.check_notes],
            ),
        ),
        migrations.CreateModel(
            name="InterimCount",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("at", models.DateTimeField()),
                ("tray", tables.models.fields.MoneyField()),
                ("chips", models.JSONField(default=dict, help_text="Empty where only the total was given.")),
                (
                    "first_tray",
                    tables.models.fields.MoneyField(
                        help_text="What was keyed at first, if it has been corrected.", null=True
                    ),
                ),
                ("struck_out", models.BooleanField(default=False)),
                ("reason", models.TextField(blank=True, help_text="Of its latest correction.")),
                (
                    "after",
                    models.BigIntegerField(help_text="It follows the buy-ins and repayments whose ids are up to this."),
                ),
                (
                    "slips",
                    models.JSONField(default=list, help_text="The ids of the period's slips whose chips had moved."),
                ),
                ("last_round", models.IntegerField(help_text="The number of the table's latest finished round.")),
                ("incomplete", models.BooleanField(help_text="Not every hand before it was entered.")),
                (
                    "put_right",
                    tables.models.fields.MoneyField(help_text="Chips that had come into the tray to put rounds right."),
                ),
                (
                    "leeway_below",
                    tables.models.fields.MoneyField(
                        help_text="How much less the tray held at some moment of the count, as play went on."
                    ),
                ),
                ("leeway_above", tables.models.fields.MoneyField(help_text="How much more, likewise.")),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "period",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="interim_counts", to="tables.period"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="interim_counts",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
