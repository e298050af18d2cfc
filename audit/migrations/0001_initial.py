import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import tables.models.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [("tables", "0001_initial"), migrations.swappable_dependency(settings.AUTH_USER_MODEL)]

    operations = [
        migrations.CreateModel(
            name="Cursor",
            fields=[
                ("stream", models.IntegerField(primary_key=True, serialize=False)),
                ("seq", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Watch",
            fields=[
                ("subject", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("state", models.TextField(help_text="JSON.")),
                ("day", models.DateField(db_index=True, help_text="When it was last added to.")),
            ],
        ),
        migrations.CreateModel(
            name="ShoeRollup",
            fields=[
                ("id", models.BigAutoField(primary_key=True, serialize=False)),
                ("rounds", models.IntegerField(default=0, help_text="Rounds whose bets were won and lost.")),
                ("dealt", models.IntegerField(default=0)),
                (
                    "timed",
                    models.IntegerField(
                        default=0, help_text="Rounds that the shoe's next one followed without a break."
                    ),
                ),
                (
                    "milliseconds",
                    models.BigIntegerField(default=0, help_text="From the start of each of those to that of the next."),
                ),
                (
                    "changed",
                    models.IntegerField(default=0, help_text="1 if play went on from the next shoe without a break."),
                ),
                (
                    "change_milliseconds",
                    models.IntegerField(default=0, help_text="If so, its last round and the shuffle took this."),
                ),
                (
                    "shoe",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tables.shoe",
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
            options={"abstract": False},
        ),
        migrations.CreateModel(
            name="BetRollup",
            fields=[
                ("id", models.BigAutoField(primary_key=True, serialize=False)),
                ("rounds", models.IntegerField(default=0, help_text="Rounds whose bets were won and lost.")),
                ("shift", models.IntegerField()),
                (
                    "late",
                    models.BooleanField(help_text="It holds what remedies changed after the gaming day was closed."),
                ),
                ("bet", models.CharField(max_length=40)),
                (
                    "handle",
                    tables.models.fields.MoneyField(
                        default=0, help_text="What was staked in the end, with doubles and splits."
                    ),
                ),
                ("decided", models.IntegerField(default=0, help_text="Bets that the rules settled.")),
                ("hits", models.IntegerField(default=0, help_text="Those of them that won.")),
                (
                    "win",
                    tables.models.fields.MoneyField(default=0, help_text="What the house won on them, by the rules."),
                ),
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
                    "rule_set",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tables.ruleset",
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
                    models.UniqueConstraint(
                        fields=("period", "shift", "late", "rule_set", "bet"), name="one_rollup_to_a_bet"
                    )
                ]
            },
        ),
        migrations.CreateModel(
            name="DealerRollup",
            fields=[
                ("id", models.BigAutoField(primary_key=True, serialize=False)),
                ("rounds", models.IntegerField(default=0, help_text="Rounds whose bets were won and lost.")),
                ("day", models.DateField()),
                ("seats", models.IntegerField(default=0, help_text="The seats that played, summed over the rounds.")),
                (
                    "milliseconds",
                    models.BigIntegerField(default=0, help_text="In rounds, and in the short pauses between them."),
                ),
                ("undos", models.IntegerField(default=0)),
                ("refusals", models.IntegerField(default=0)),
                ("corrections", models.IntegerField(default=0)),
                ("voids", models.IntegerField(default=0)),
                ("wrong_payouts", models.IntegerField(default=0)),
                ("overpaid", tables.models.fields.MoneyField(default=0)),
                ("underpaid", tables.models.fields.MoneyField(default=0)),
                (
                    "dealer",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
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
                    models.UniqueConstraint(fields=("day", "table", "dealer"), name="one_rollup_to_a_dealer")
                ]
            },
        ),
        migrations.CreateModel(
            name="ShiftRollup",
            fields=[
                ("id", models.BigAutoField(primary_key=True, serialize=False)),
                ("rounds", models.IntegerField(default=0, help_text="Rounds whose bets were won and lost.")),
                ("shift", models.IntegerField()),
                (
                    "late",
                    models.BooleanField(help_text="It holds what remedies changed after the gaming day was closed."),
                ),
                ("buy_ins", tables.models.fields.MoneyField(default=0)),
                ("handle", tables.models.fields.MoneyField(default=0)),
                ("played_win", tables.models.fields.MoneyField(default=0)),
                ("coupons", tables.models.fields.MoneyField(default=0)),
                (
                    "theoretical",
                    models.FloatField(
                        default=0, help_text="Opening bets × edge, and fees, in millionths of a hundredth."
                    ),
                ),
                (
                    "spread",
                    models.FloatField(default=0, help_text="The square of the theoretical win's standard deviation."),
                ),
                (
                    "mistakes",
                    tables.models.fields.MoneyField(
                        default=0, help_text="The expected value that the players' decisions gave up."
                    ),
                ),
                (
                    "riders",
                    tables.models.fields.MoneyField(
                        default=0, help_text="What the house won on riders, coupons included."
                    ),
                ),
                (
                    "closed",
                    tables.models.fields.MoneyField(
                        default=0, help_text="What rounds closed as paid won beyond their theoretical win."
                    ),
                ),
                (
                    "mispaid",
                    tables.models.fields.MoneyField(
                        default=0, help_text="What was due to the players, less the chips that they got."
                    ),
                ),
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
                    models.UniqueConstraint(fields=("period", "shift", "late"), name="one_rollup_to_a_shift")
                ]
            },
        ),
    ]
