import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import tables.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0012_carrier_printings_and_cards"),
    ]

    operations = [
        migrations.AddField(
            model_name="buyin",
            name="marker_key",
            field=models.TextField(blank=True, db_index=True, help_text="The marker's number, as numbers are matched."),
        ),
        migrations.AddField(
            model_name="buyin",
            name="serial",
            field=models.IntegerField(help_text="A marker's place in Pitbook's own sequence.", null=True, unique=True),
        ),
        migrations.AddField(
            model_name="casino",
            name="limit_credit",
            field=models.BooleanField(
                default=False,
                help_text="Any marker over a player's credit limit needs two pit bosses. One without a limit has no credit.",
                verbose_name="credit limits on every marker",
            ),
        ),
        migrations.AddField(
            model_name="casino",
            name="sign_markers",
            field=models.BooleanField(
                default=False,
                help_text="A dealer alone cannot sell chips on a marker.",
                verbose_name="pit boss for every marker",
            ),
        ),
        migrations.CreateModel(
            name="CreditLimit",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("amount", tables.models.fields.MoneyField()),
                ("reason", models.TextField()),
                ("at", models.DateTimeField()),
                (
                    "approver",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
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
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="credit_limits", to="tables.player"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Repayment",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                (
                    "clock_day",
                    models.DateField(db_index=True, help_text="The gaming day by the clock, for the cash log."),
                ),
                ("at", models.DateTimeField()),
                ("amount", tables.models.fields.MoneyField()),
                ("paid_in", models.CharField(choices=[("chips", "Chips"), ("cash", "Cash")], max_length=5)),
                (
                    "approver",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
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
                    "marker",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="repayments", to="tables.buyin"
                    ),
                ),
                (
                    "period",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="repayments", to="tables.period"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="repayments", to="tables.table"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Transfer",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("day", models.DateField(db_index=True)),
                ("at", models.DateTimeField()),
                (
                    "amount",
                    tables.models.fields.MoneyField(help_text="Below zero where the cage returned it to the pit."),
                ),
                (
                    "approver",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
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
                    "marker",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="transfers", to="tables.buyin"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
