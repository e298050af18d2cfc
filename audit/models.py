"""What follows from the journal: the roll-ups that keep reports quick, and what the jobs that read it remember."""

from typing import Any

from django.db import models

from tables.models import MoneyField, Period, RuleSet, Shoe, Staff, Table

LOOSE: dict[str, Any] = {"on_delete": models.DO_NOTHING, "db_constraint": False, "related_name": "+"}
"""A roll-up never holds or locks a row of the books."""


class Cursor(models.Model):
    """The last record of a table's stream that the roll-ups hold."""

    stream = models.IntegerField(primary_key=True)
    seq = models.BigIntegerField(default=0)
    presence = models.JSONField(default=dict, help_text="The table as it stood then: a `Presence`.")


class Rollup(models.Model):
    id = models.BigAutoField(primary_key=True)
    table = models.ForeignKey(Table, **LOOSE)
    rounds = models.IntegerField(default=0, help_text="Rounds whose bets were won and lost.")

    class Meta:
        abstract = True


class InShift(Rollup):
    period = models.ForeignKey(Period, db_index=False, **LOOSE)
    shift = models.IntegerField()
    late = models.BooleanField(help_text="It holds what remedies changed after the gaming day was closed.")

    class Meta:
        abstract = True


class ShiftRollup(InShift):
    """One shift of a table's period. Without the `late` rows, a period's shifts add up to the period."""

    buy_ins = MoneyField(default=0)
    handle = MoneyField(default=0)
    played_win = MoneyField(default=0)
    coupons = MoneyField(default=0)
    # These two are whole numbers that can pass 64 bits.
    theoretical = models.FloatField(default=0, help_text="Opening bets × edge, and fees, in millionths of a hundredth.")
    spread = models.FloatField(default=0, help_text="The square of the theoretical win's standard deviation.")
    mistakes = MoneyField(default=0, help_text="The expected value that the players' decisions gave up.")
    riders = MoneyField(default=0, help_text="What the house won on riders, coupons included.")
    awards = MoneyField(default=0, help_text="What the house won on fixed sums that have no stake: never above 0.")
    capped = MoneyField(default=0, help_text="What the cap kept back from side bets' wins.")
    closed = MoneyField(default=0, help_text="What rounds closed as paid won beyond their theoretical win.")
    mispaid = MoneyField(default=0, help_text="What was due to the players, less the chips that they got.")
    # Reports count these at the table's `edge`, which is a setting and so cannot be summed in here.
    unknown_stakes = MoneyField(default=0, help_text="Opening bets whose edge is unknown. `theoretical` lacks them.")
    unknown_closed = MoneyField(default=0, help_text="Those of them in rounds that were closed as paid.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["period", "shift", "late"], name="one_rollup_to_a_shift")]


class BetRollup(InShift):
    """One kind of bet against the house, under one rule set: whatever a round's lines have as their `bet`."""

    rule_set = models.ForeignKey(RuleSet, db_index=False, **LOOSE)
    bet = models.CharField(max_length=40)
    handle = MoneyField(default=0, help_text="What was staked in the end, with doubles and splits.")
    decided = models.IntegerField(default=0, help_text="Bets that the rules settled.")
    hits = models.IntegerField(default=0, help_text="Those of them that won.")
    win = MoneyField(default=0, help_text="What the house won on them, by the rules.")
    capped = MoneyField(default=0, help_text="The part of that which the cap kept back.")
    pairs = models.IntegerField(default=0, help_text="Ordered pairs of decided side bets that were in one round.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["period", "shift", "late", "rule_set", "bet"], name="one_rollup_to_a_bet")
        ]


class HourRollup(Rollup):
    """One hour of the clock in a period, at one minimum. Times are milliseconds, and a closed day stays as it was."""

    period = models.ForeignKey(Period, db_index=False, **LOOSE)
    hour = models.DateTimeField(help_text="When it began.")
    minimum = MoneyField()
    open_time = models.BigIntegerField(default=0)
    entered_time = models.BigIntegerField(default=0, help_text="The open time in which hands were entered.")
    seat_time = models.BigIntegerField(default=0, help_text="The open time of all its seats.")
    taken_time = models.BigIntegerField(default=0, help_text="That of the seats that were taken.")
    # Of the rounds that began in it, as in `ShiftRollup`:
    handle = MoneyField(default=0)
    theoretical = models.FloatField(default=0)
    unknown_stakes = MoneyField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["period", "hour", "minimum"], name="one_rollup_to_an_hour")]


class DealerRollup(Rollup):
    """One dealer's gaming day at one table."""

    day = models.DateField()
    dealer = models.ForeignKey(Staff, db_index=False, **LOOSE)
    seats = models.IntegerField(default=0, help_text="The seats that played, summed over the rounds.")
    milliseconds = models.BigIntegerField(default=0, help_text="In rounds, and in the short pauses between them.")
    undos = models.IntegerField(default=0)
    refusals = models.IntegerField(default=0)
    corrections = models.IntegerField(default=0)
    voids = models.IntegerField(default=0)
    wrong_payouts = models.IntegerField(default=0)
    overpaid = MoneyField(default=0)
    underpaid = MoneyField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "table", "dealer"], name="one_rollup_to_a_dealer")]


class ShoeRollup(Rollup):
    """One shoe. Its `rounds` are all that took cards from it, void ones too."""

    shoe = models.OneToOneField(Shoe, **LOOSE)
    dealt = models.IntegerField(default=0)
    timed = models.IntegerField(default=0, help_text="Rounds that the shoe's next one followed without a break.")
    milliseconds = models.BigIntegerField(default=0, help_text="From the start of each of those to that of the next.")
    changed = models.IntegerField(default=0, help_text="1 if play went on from the next shoe without a break.")
    change_milliseconds = models.IntegerField(default=0, help_text="If so, its last round and the shuffle took this.")


class Watch(models.Model):
    """What game protection has gathered on one subject, from finished shoes. Shown to no one."""

    subject = models.CharField(max_length=100, primary_key=True)
    state = models.TextField(help_text="JSON.")
    day = models.DateField(db_index=True, help_text="When it was last added to.")


class NotedSeal(models.Model):
    """The last seal that was made. It proves nothing, but shows when the seals' folder has lost some."""

    ONLY = 1

    number = models.BigIntegerField()
    hash = models.CharField(max_length=64, blank=True, help_text="Empty if an earlier version made the seal.")


class Bookmark(models.Model):
    """How far the nightly verification has come in a stream. It is believed only if its signature fits."""

    stream = models.IntegerField(primary_key=True)
    signed = models.TextField()
