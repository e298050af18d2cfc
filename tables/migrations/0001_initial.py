import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import tables.models.casino
import tables.models.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Staff",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "username",
                    models.CharField(
                        max_length=60,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[\\w.@+-]+\\Z", "Use letters, digits and . @ + - _ only."
                            )
                        ],
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("dealer", "Dealer"),
                            ("pit_boss", "Pit boss"),
                            ("cashier", "Cashier"),
                            ("auditor", "Auditor"),
                            ("admin", "Administrator"),
                        ],
                        max_length=10,
                    ),
                ),
                ("badge", models.CharField(max_length=30, unique=True)),
                ("pin", models.CharField(blank=True, editable=False, max_length=128)),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
                ("failures", models.IntegerField(default=0, editable=False)),
                ("locked_until", models.DateTimeField(editable=False, null=True)),
            ],
            options={"verbose_name": "member of staff", "verbose_name_plural": "staff", "ordering": ["name"]},
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("started_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(db_index=True, null=True)),
            ],
            options={"abstract": False},
        ),
        migrations.CreateModel(
            name="Device",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60)),
                (
                    "kind",
                    models.CharField(
                        choices=[("tablet", "Tablet"), ("reader", "Reader")], default="tablet", max_length=10
                    ),
                ),
                ("code", models.CharField(blank=True, db_index=True, editable=False, max_length=64)),
                ("code_expires", models.DateTimeField(editable=False)),
                ("secret", models.CharField(blank=True, db_index=True, editable=False, max_length=64)),
                ("revoked", models.BooleanField(default=False, editable=False)),
                ("seen_at", models.DateTimeField(editable=False, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Feed",
            fields=[
                ("id", models.IntegerField(primary_key=True, serialize=False)),
                ("count", models.BigIntegerField(default=0, help_text="The number of the last card received.")),
                (
                    "marks",
                    models.JSONField(default=list, help_text="Keyed digests of the latest posts, to know a repeat by."),
                ),
                ("tape", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="RuleSet",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=60)),
                ("version", models.IntegerField()),
                ("game", models.CharField(max_length=40)),
                ("options", models.TextField(help_text="Every option, as JSON.")),
                (
                    "replaced_by",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="replaces",
                        to="tables.ruleset",
                    ),
                ),
            ],
            options={"ordering": ["name", "-version"]},
        ),
        migrations.CreateModel(
            name="Pit",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=60, unique=True)),
            ],
            options={"ordering": ["name"]},
        ),
        migrations.CreateModel(
            name="Shoe",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("number", models.IntegerField()),
                ("day", models.DateField(db_index=True)),
                ("decks", models.IntegerField()),
                ("cards", models.IntegerField()),
                (
                    "shuffle",
                    models.CharField(
                        choices=[
                            ("cut_card", "When the cut card shows"),
                            ("each_round", "After each round"),
                            ("continuous", "By a continuous shuffler"),
                            ("run_out", "When the cards run out"),
                        ],
                        max_length=12,
                    ),
                ),
                ("cut_card", models.IntegerField(help_text="How many cards lie before the cut card.", null=True)),
                ("cut_card_out", models.BooleanField(default=False)),
                ("dealt", models.IntegerField(default=0, help_text="Cards taken, burns included.")),
                (
                    "gone",
                    models.JSONField(default=dict, help_text="Copies of each card that are out. Shown to no one."),
                ),
                (
                    "reshuffled",
                    models.BooleanField(default=False, help_text="Its discards were shuffled in mid-round."),
                ),
                ("reshuffled_in", models.JSONField(default=list, help_text="The numbers of those rounds.")),
                ("round_count", models.IntegerField(default=0)),
                ("incomplete", models.BooleanField(default=False)),
                ("started_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                ("reason", models.TextField(blank=True, help_text="Why it ended.")),
            ],
        ),
        migrations.CreateModel(
            name="Dealer",
            fields=[
                (
                    "staff",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="dealer",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("licence", models.CharField(blank=True, max_length=40)),
                ("expires", models.DateField(help_text="The last gaming day on which it is valid.")),
                ("games", models.JSONField(blank=True, default=list)),
            ],
        ),
        migrations.CreateModel(
            name="Casino",
            fields=[
                ("id", models.IntegerField(editable=False, primary_key=True, serialize=False)),
                ("length", models.BigIntegerField(default=0, editable=False)),
                (
                    "head",
                    models.BinaryField(
                        default=b"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00",
                        max_length=32,
                    ),
                ),
                ("uid", models.UUIDField(editable=False)),
                (
                    "currency",
                    models.CharField(
                        default="USD",
                        max_length=3,
                        validators=[django.core.validators.RegexValidator("^[A-Z]{3}\\Z", "Give a code such as EUR.")],
                    ),
                ),
                ("simulated", models.BooleanField(default=False, editable=False)),
                ("name", models.CharField(default="Casino", max_length=100)),
                (
                    "time_zone",
                    models.CharField(default="UTC", max_length=64, validators=[tables.models.casino.check_time_zone]),
                ),
                (
                    "chips",
                    models.JSONField(
                        default=tables.models.casino.usual_chips, validators=[tables.models.casino.check_chips]
                    ),
                ),
                (
                    "shifts",
                    models.JSONField(
                        default=tables.models.casino.usual_shifts,
                        help_text="The first one starts the gaming day.",
                        validators=[tables.models.casino.check_shifts],
                    ),
                ),
                (
                    "count_each_shift",
                    models.BooleanField(
                        default=False, help_text="Tables are rolled over at the end of each shift, not only of the day."
                    ),
                ),
                (
                    "early_count_minutes",
                    models.IntegerField(
                        default=60,
                        help_text="A roll-over this close to the end of the day or shift opens the next one's period.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(180),
                        ],
                    ),
                ),
                (
                    "undo_seconds",
                    models.IntegerField(
                        default=30,
                        help_text="For how long a dealer may undo a round's last tap.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(600),
                        ],
                    ),
                ),
                (
                    "relief_minutes",
                    models.IntegerField(
                        default=60,
                        help_text="A dealer is due a break after this long.",
                        validators=[
                            django.core.validators.MinValueValidator(10),
                            django.core.validators.MaxValueValidator(240),
                        ],
                    ),
                ),
                (
                    "variance_limit",
                    tables.models.fields.MoneyField(
                        default=2500,
                        help_text="A larger variance is an exception.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000000000000),
                        ],
                    ),
                ),
                (
                    "hold_swing",
                    models.IntegerField(
                        default=3,
                        help_text="A month's hold more points than this from the year before is an exception.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "cash_alert",
                    tables.models.fields.MoneyField(
                        default=300000,
                        help_text="Alert when a player's cash in a gaming day reaches this.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000000000),
                        ],
                    ),
                ),
                (
                    "cash_report",
                    tables.models.fields.MoneyField(
                        default=1000000,
                        help_text="Alert again when it is above this.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000000000),
                        ],
                    ),
                ),
                (
                    "least_penetration",
                    models.IntegerField(
                        default=66,
                        help_text="Policy, in %.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "most_penetration",
                    models.IntegerField(
                        default=75,
                        help_text="Policy, in %.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "lockout_tries",
                    models.IntegerField(
                        default=5,
                        help_text="Wrong PINs or passwords in a row that lock a person out.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                    ),
                ),
                (
                    "lockout_minutes",
                    models.IntegerField(
                        default=15,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                    ),
                ),
            ],
            options={"constraints": [models.CheckConstraint(condition=models.Q(("id", 0)), name="one_casino")]},
        ),
        migrations.CreateModel(
            name="ClosedDay",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("day", models.DateField(unique=True)),
                ("at", models.DateTimeField()),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={"abstract": False},
        ),
        migrations.CreateModel(
            name="Odds",
            fields=[
                (
                    "rule_set",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="odds",
                        serialize=False,
                        to="tables.ruleset",
                    ),
                ),
                ("edges", models.JSONField(help_text="The house edge of `main` and of each side bet, in millionths.")),
                ("analysis", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Period",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("number", models.IntegerField()),
                ("day", models.DateField(db_index=True)),
                ("shift", models.IntegerField(help_text="Empty unless the casino counts each shift.", null=True)),
                ("game", models.CharField(max_length=40)),
                ("opened_at", models.DateTimeField()),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "rolled_over",
                    models.BooleanField(default=False, help_text="Its closer is the next period's opener."),
                ),
                ("imported", models.BooleanField(default=False, help_text="A day from before Pitbook.")),
                ("incomplete", models.BooleanField(default=False, help_text="Not every hand was entered.")),
                ("opener", tables.models.fields.MoneyField()),
                ("opener_chips", models.JSONField(default=dict)),
                ("fills", tables.models.fields.MoneyField(default=0)),
                ("credits", tables.models.fields.MoneyField(default=0)),
                ("buy_ins", tables.models.fields.MoneyField(default=0)),
                ("closer", tables.models.fields.MoneyField(null=True)),
                ("closer_chips", models.JSONField(default=dict)),
                ("counted", tables.models.fields.MoneyField(help_text="What the drop box held.", null=True)),
                ("round_count", models.IntegerField(default=0)),
                ("played_win", tables.models.fields.MoneyField(default=0)),
                (
                    "coupons",
                    tables.models.fields.MoneyField(
                        default=0, help_text="What match-play coupons won. It is within the played win."
                    ),
                ),
                (
                    "adjustments",
                    tables.models.fields.MoneyField(
                        default=0, help_text="Chips into the tray to put a closed day's round right."
                    ),
                ),
                (
                    "pit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="periods", to="tables.pit"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(help_text="For a guest, a description.", max_length=100)),
                ("card", models.CharField(blank=True, max_length=30, verbose_name="card number")),
                ("guest_on", models.DateField(db_index=True, editable=False, null=True)),
                (
                    "bar",
                    models.CharField(
                        blank=True, choices=[("barred", "Barred"), ("self_excluded", "Self-excluded")], max_length=15
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("card", ""), _negated=True),
                        fields=("card",),
                        name="one_player_to_a_card",
                        violation_error_message="Another player has that card number.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Record",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "stream", "seq", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("stream", models.IntegerField()),
                ("seq", models.BigIntegerField()),
                ("kind", models.CharField(max_length=40)),
                ("at", models.DateTimeField()),
                ("day", models.DateField(db_index=True)),
                ("by", models.IntegerField(null=True)),
                ("round", models.IntegerField(null=True)),
                ("body", models.BinaryField()),
                ("hash", models.BinaryField(max_length=32)),
                ("key", models.UUIDField(null=True)),
                ("request", models.BigIntegerField(null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("key__isnull", False)), fields=("key",), name="one_use_of_a_key"
                    )
                ]
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("number", models.IntegerField()),
                ("day", models.DateField(db_index=True)),
                ("shift", models.IntegerField()),
                ("started_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "last_seq",
                    models.BigIntegerField(help_text="Its records lie between the one that made it and this one."),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("settled", "Settled"),
                            ("void", "Void"),
                            ("closed", "Closed as paid"),
                            ("abandoned", "Left when entry was suspended"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("bets", models.JSONField()),
                ("banker", models.IntegerField(null=True)),
                ("fee", tables.models.fields.MoneyField(default=0)),
                ("sittings", models.JSONField(default=dict, help_text="Who sat where, by seat.")),
                ("play", models.TextField(blank=True)),
                ("step", models.IntegerField(default=0, help_text="Accepted entries and undos so far.")),
                ("cards", models.TextField(blank=True)),
                ("returned", models.TextField(blank=True, help_text="Cards that a reshuffle put back.")),
                ("lines", models.JSONField(default=list)),
                ("net", models.JSONField(default=dict)),
                ("next_banker", models.IntegerField(null=True)),
                ("due", models.JSONField(default=dict)),
                ("paid", models.JSONField(default=dict, help_text="Chips that moved when it was played.")),
                (
                    "put_right",
                    models.JSONField(default=dict, help_text="Chips that moved afterwards, to mend a mistake."),
                ),
                ("played_win", tables.models.fields.MoneyField(default=0)),
                ("remedied", models.BooleanField(default=False)),
                (
                    "period",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="rounds", to="tables.period"
                    ),
                ),
                (
                    "rule_set",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rounds",
                        to="tables.ruleset",
                    ),
                ),
                (
                    "shoe",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="rounds", to="tables.shoe"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                ("id", models.IntegerField(editable=False, primary_key=True, serialize=False)),
                ("length", models.BigIntegerField(default=0, editable=False)),
                (
                    "head",
                    models.BinaryField(
                        default=b"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00",
                        max_length=32,
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        max_length=12,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z0-9][A-Z0-9_-]*\\Z", "Use capitals, digits, - and _, as in BJ1."
                            )
                        ],
                    ),
                ),
                (
                    "game",
                    models.CharField(blank=True, help_text="The game's name, if it has no rule set.", max_length=40),
                ),
                ("enters_hands", models.BooleanField(default=True, help_text="Whether its dealers key every card.")),
                (
                    "seat_count",
                    models.IntegerField(
                        default=7,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="seats",
                    ),
                ),
                (
                    "min_bet",
                    tables.models.fields.MoneyField(
                        default=500,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000000000),
                        ],
                    ),
                ),
                (
                    "max_bet",
                    tables.models.fields.MoneyField(
                        default=50000,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000000000),
                        ],
                    ),
                ),
                (
                    "min_side",
                    tables.models.fields.MoneyField(
                        default=100,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000000000),
                        ],
                        verbose_name="min side bet",
                    ),
                ),
                (
                    "max_side",
                    tables.models.fields.MoneyField(
                        default=10000,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000000000),
                        ],
                        verbose_name="max side bet",
                    ),
                ),
                (
                    "shuffle",
                    models.CharField(
                        choices=[
                            ("cut_card", "When the cut card shows"),
                            ("each_round", "After each round"),
                            ("continuous", "By a continuous shuffler"),
                            ("run_out", "When the cards run out"),
                        ],
                        default="cut_card",
                        max_length=12,
                    ),
                ),
                (
                    "cut_percent",
                    models.IntegerField(
                        default=70,
                        help_text="How far into the shoe the cut card usually goes.",
                        validators=[
                            django.core.validators.MinValueValidator(10),
                            django.core.validators.MaxValueValidator(95),
                        ],
                    ),
                ),
                (
                    "burn",
                    models.IntegerField(
                        default=1,
                        help_text="Cards burned after a shuffle or a change of dealer.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(10),
                        ],
                    ),
                ),
                (
                    "face_down",
                    models.CharField(
                        blank=True,
                        choices=[("dealt", "All but the card for a hit"), ("all", "All of them")],
                        help_text="Which of the players' cards a card reader keeps to itself until they are turned.",
                        max_length=5,
                        verbose_name="players' cards face down",
                    ),
                ),
                (
                    "fee",
                    tables.models.fields.MoneyField(
                        default=0,
                        help_text="What a player who banks pays the house a round.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000000000000),
                        ],
                    ),
                ),
                (
                    "edge",
                    models.IntegerField(
                        default=10000,
                        help_text="The house edge for ratings, in millionths, where it cannot be worked out from the rules.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                    ),
                ),
                (
                    "pace",
                    models.IntegerField(
                        default=70,
                        help_text="Rounds an hour, for estimated ratings.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(default=False, help_text="A retired table keeps its books but cannot open."),
                ),
                ("suspended", models.BooleanField(default=False, editable=False)),
                ("by_hand", models.BooleanField(default=False, editable=False, help_text="Its reader is set aside.")),
                ("period_count", models.IntegerField(default=0, editable=False)),
                ("shoe_count", models.IntegerField(default=0, editable=False)),
                ("round_count", models.IntegerField(default=0, editable=False)),
                (
                    "assignment",
                    models.OneToOneField(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.assignment",
                    ),
                ),
                (
                    "period",
                    models.OneToOneField(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.period",
                    ),
                ),
                (
                    "pit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="tables", to="tables.pit"
                    ),
                ),
                (
                    "reader",
                    models.ForeignKey(
                        db_index=False,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.device",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.round",
                    ),
                ),
                (
                    "rule_set",
                    models.ForeignKey(
                        blank=True,
                        help_text="Leave it empty for a game that Pitbook does not know.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tables",
                        to="tables.ruleset",
                    ),
                ),
                (
                    "shoe",
                    models.OneToOneField(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.shoe",
                    ),
                ),
                (
                    "dealer",
                    models.OneToOneField(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="table",
                        to="tables.dealer",
                    ),
                ),
            ],
            options={"ordering": ["code"]},
        ),
        migrations.CreateModel(
            name="Slip",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("number", models.IntegerField(unique=True)),
                ("kind", models.CharField(choices=[("fill", "Fill"), ("credit", "Credit")], max_length=6)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("requested", "Requested"),
                            ("issued", "Issued"),
                            ("signed", "Signed"),
                            ("void", "Void"),
                        ],
                        db_index=True,
                        default="requested",
                        max_length=10,
                    ),
                ),
                ("chips", models.JSONField()),
                ("amount", tables.models.fields.MoneyField()),
                ("day", models.DateField(db_index=True)),
                ("requested_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                ("reason", models.TextField(blank=True)),
                (
                    "dealer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "issued_by",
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
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="slips", to="tables.period"
                    ),
                ),
                (
                    "pit_boss",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "requested_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "void_approver",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "voided_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="slips", to="tables.table"
                    ),
                ),
            ],
            options={"abstract": False},
        ),
        migrations.CreateModel(
            name="Sitting",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("day", models.DateField(db_index=True)),
                ("started_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "kept_minimum",
                    tables.models.fields.MoneyField(help_text="The table's minimum before it went up.", null=True),
                ),
                ("buy_ins", tables.models.fields.MoneyField(default=0)),
                ("keyed", models.BooleanField(help_text="Whether all its hands were entered.")),
                ("rounds", models.IntegerField(default=0)),
                ("stakes", models.JSONField(default=dict, help_text="Opening bets in all, under `RULE SET ID:BET`.")),
                ("squares", models.JSONField(default=dict, help_text="The sums of their squares, likewise.")),
                (
                    "handle",
                    tables.models.fields.MoneyField(
                        default=0, help_text="What was staked in the end, with doubles, splits and insurance."
                    ),
                ),
                ("result", tables.models.fields.MoneyField(default=0)),
                ("estimated_bet", tables.models.fields.MoneyField(null=True)),
                ("estimated_result", tables.models.fields.MoneyField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="sittings", to="tables.player"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="sittings", to="tables.table"
                    ),
                ),
            ],
            options={"abstract": False},
        ),
        migrations.AddField(
            model_name="shoe",
            name="table",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="shoes", to="tables.table"
            ),
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("number", models.IntegerField()),
                (
                    "sitting",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="tables.sitting",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="seats", to="tables.table"
                    ),
                ),
            ],
            options={"ordering": ["id"]},
        ),
        migrations.AddField(
            model_name="round",
            name="table",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="rounds", to="tables.table"
            ),
        ),
        migrations.AddField(
            model_name="period",
            name="table",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="periods", to="tables.table"
            ),
        ),
        migrations.CreateModel(
            name="FloorException",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("kind", models.CharField(max_length=30)),
                ("text", models.TextField()),
                (
                    "subject",
                    models.CharField(
                        blank=True, db_index=True, help_text="Keeps a job from repeating it.", max_length=100
                    ),
                ),
                ("round", models.IntegerField(null=True)),
                ("amount", tables.models.fields.MoneyField(null=True)),
                ("day", models.DateField(db_index=True)),
                ("at", models.DateTimeField()),
                (
                    "findings",
                    models.JSONField(default=list, help_text="The auditors' notes, oldest first: by, at, text."),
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
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="exceptions",
                        to="tables.table",
                    ),
                ),
            ],
            options={"abstract": False},
        ),
        migrations.AddField(
            model_name="device",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="devices", to="tables.table"
            ),
        ),
        migrations.CreateModel(
            name="BuyIn",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("day", models.DateField()),
                ("at", models.DateTimeField()),
                ("amount", tables.models.fields.MoneyField()),
                ("marker", models.CharField(blank=True, db_index=True, help_text="Empty for cash.", max_length=30)),
                (
                    "period",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="buy_in_set", to="tables.period"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="buy_ins",
                        to="tables.player",
                    ),
                ),
                (
                    "sitting",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="buy_in_set",
                        to="tables.sitting",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="buy_ins", to="tables.table"
                    ),
                ),
            ],
            options={"abstract": False},
        ),
        migrations.AddField(
            model_name="assignment",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="assignments", to="tables.table"
            ),
        ),
        migrations.CreateModel(
            name="Approval",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("act", models.CharField(max_length=40)),
                ("arguments", models.TextField()),
                ("summary", models.TextField()),
                ("needs", models.JSONField(help_text="The roles that may grant it.")),
                ("round_count", models.IntegerField(help_text="The table's latest round when it was asked.")),
                (
                    "status",
                    models.CharField(
                        choices=[("pending", "Pending"), ("granted", "Granted"), ("declined", "Declined")],
                        db_index=True,
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("asked_at", models.DateTimeField()),
                ("answered_at", models.DateTimeField(null=True)),
                ("answer", models.TextField(blank=True)),
                (
                    "answered_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "asked_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "device",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tables.device"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="approvals", to="tables.table"
                    ),
                ),
            ],
            options={"abstract": False},
        ),
        migrations.CreateModel(
            name="Alert",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("kind", models.CharField(max_length=30)),
                ("text", models.TextField()),
                (
                    "subject",
                    models.CharField(
                        blank=True, db_index=True, help_text="Keeps a job from repeating it.", max_length=100
                    ),
                ),
                ("round", models.IntegerField(null=True)),
                ("evidence", models.JSONField(default=dict)),
                ("day", models.DateField()),
                ("raised_at", models.DateTimeField()),
                ("answered_at", models.DateTimeField(db_index=True, null=True)),
                ("answer", models.TextField(blank=True)),
                (
                    "answered_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "staff",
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
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="alerts",
                        to="tables.player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="alerts", to="tables.table"
                    ),
                ),
            ],
            options={"abstract": False},
        ),
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("day", models.DateField()),
                ("figure", models.CharField(help_text="The name of the period's field.", max_length=12)),
                ("amount", tables.models.fields.MoneyField()),
                ("reason", models.TextField()),
                (
                    "period",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="adjustment_set", to="tables.period"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="adjustments", to="tables.table"
                    ),
                ),
            ],
            options={"abstract": False},
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("issued_at", models.DateTimeField(editable=False)),
                ("expires", models.DateTimeField(editable=False, null=True)),
                ("revoked", models.BooleanField(default=False, editable=False)),
                (
                    "device",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tokens",
                        to="tables.device",
                    ),
                ),
                (
                    "staff",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="tokens", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="shoe",
            name="dealer",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="shoes", to="tables.dealer"
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="dealer",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="rounds", to="tables.dealer"
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="dealer",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="assignments", to="tables.dealer"
            ),
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(help_text="The Celery task that does it.", max_length=60)),
                ("key", models.CharField(help_text="Its period or subject. Each is queued once.", max_length=100)),
                ("arguments", models.JSONField(default=dict)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=8,
                    ),
                ),
                ("progress", models.IntegerField(default=0, help_text="In %.")),
                ("attempts", models.IntegerField(default=0)),
                ("result", models.JSONField(default=dict)),
                ("error", models.TextField(blank=True)),
                ("queued_at", models.DateTimeField()),
                (
                    "touched_at",
                    models.DateTimeField(help_text="When it was last sent, started, heard from or finished."),
                ),
                (
                    "asked_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("name", "key"), name="one_job_to_a_key")]},
        ),
        migrations.AddConstraint(
            model_name="ruleset",
            constraint=models.UniqueConstraint(fields=("name", "version"), name="one_of_each_version"),
        ),
        migrations.AddConstraint(
            model_name="period",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="one_period_to_a_number"),
        ),
        migrations.AddConstraint(
            model_name="shoe",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="one_shoe_to_a_number"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="one_round_to_a_number"),
        ),
    ]
