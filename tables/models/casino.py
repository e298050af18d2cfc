"""The house: its settings, pits, rule sets and closed days."""

import json
import re
from functools import cache, lru_cache
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models

import payouts
from payouts import money
from tables.clock import Calendar
from tables.models.fields import Booked, MoneyField, between

HOUSE = 0
"""The house's stream. A table's stream has the table's id."""


class Stream(models.Model):
    """The row on which a stream's writers take turns, with its length and last hash."""

    id = models.IntegerField(primary_key=True, editable=False)
    length = models.BigIntegerField(default=0, editable=False)
    head = models.BinaryField(max_length=32, default=bytes(32))

    class Meta:
        abstract = True


def usual_chips() -> list[int]:
    return [50, 1_00, 2_50, 5_00, 25_00, 100_00, 500_00, 1000_00]


USUAL_NOTES = {
    "AUD": (5, 10, 20, 50, 100),
    "CAD": (5, 10, 20, 50, 100),
    "CHF": (10, 20, 50, 100, 200, 1000),
    "EUR": (5, 10, 20, 50, 100, 200, 500),
    "GBP": (5, 10, 20, 50),
    "USD": (1, 2, 5, 10, 20, 50, 100),
}
OTHER_NOTES = (5, 10, 20, 50, 100, 200, 500, 1000)


def usual_shifts() -> list[str]:
    return ["06:00", "14:00", "22:00"]


_time_zones = cache(available_timezones)  # it opens every file of the tz database


def check_time_zone(name: str) -> None:
    if name not in _time_zones():
        raise ValidationError("Give a name from the tz database, such as Europe/London.")


def check_chips(chips: object) -> None:
    _check_denominations(chips, "chip")


def check_notes(notes: object) -> None:
    _check_denominations(notes, "note")


def _check_denominations(worths: object, piece: str) -> None:
    if not (isinstance(worths, list) and all(type(worth) is int and 0 < worth <= money.MOST for worth in worths)):
        raise ValidationError(f"Each {piece} is worth an amount above zero.")
    if len(worths) > 20 or len(set(worths)) < len(worths):
        raise ValidationError(f"List up to 20 {piece}s, each once.")


def check_shifts(shifts: object) -> None:
    pattern = r"([01][0-9]|2[0-3]):[0-5][0-9]"
    if not (isinstance(shifts, list) and all(isinstance(s, str) and re.fullmatch(pattern, s) for s in shifts)):
        raise ValidationError("Give each shift's start as HH:MM.")
    if len(shifts) > 6 or shifts != sorted(set(shifts), key=lambda start: (start < shifts[0], start)):
        raise ValidationError("List up to six shifts in order, from the one that starts the gaming day.")


class Casino(Stream):
    uid = models.UUIDField(editable=False)
    currency = models.CharField(
        max_length=3, default="USD", validators=[RegexValidator(r"^[A-Z]{3}\Z", "Give a code such as EUR.")]
    )
    simulated = models.BooleanField(default=False, editable=False)

    name = models.CharField(max_length=100, default="Casino")
    time_zone = models.CharField(max_length=64, default="UTC", validators=[check_time_zone])
    chips = models.JSONField(default=usual_chips, validators=[check_chips])
    shifts = models.JSONField(
        default=usual_shifts, validators=[check_shifts], help_text="The first one starts the gaming day."
    )
    count_each_shift = models.BooleanField(
        default=False, help_text="Tables are rolled over at the end of each shift, not only of the day."
    )
    early_count_minutes = models.IntegerField(
        default=60,
        validators=between(0, 180),
        help_text="A roll-over this close to the end of the day or shift opens the next one's period.",
    )
    undo_seconds = models.IntegerField(
        default=30, validators=between(0, 600), help_text="For how long a dealer may undo a round's last tap."
    )
    relief_minutes = models.IntegerField(
        default=60, validators=between(10, 240), help_text="A dealer is due a break after this long."
    )
    variance_limit = MoneyField(
        default=25_00, validators=between(0, money.MOST), help_text="A larger variance is an exception."
    )
    hold_swing = models.IntegerField(
        default=3,
        validators=between(0, 100),
        help_text="A month's hold more points than this from the year before is an exception.",
    )
    cash_alert = MoneyField(
        default=3000_00,
        validators=between(1, money.MOST),
        help_text="Alert when a player's cash in a gaming day reaches this.",
    )
    cash_report = MoneyField(
        default=10000_00, validators=between(1, money.MOST), help_text="Alert again when it is above this."
    )
    least_penetration = models.IntegerField(default=66, validators=between(0, 100), help_text="Policy, in %.")
    most_penetration = models.IntegerField(default=75, validators=between(0, 100), help_text="Policy, in %.")
    card_hours = models.IntegerField(
        "hours between card changes",
        default=24,
        validators=between(1, 720),
        help_text="A table's cards are due to be replaced by fresh decks after this long.",
    )
    hand_dealt_card_hours = models.IntegerField(
        "hours where cards are dealt by hand", default=4, validators=between(1, 720)
    )
    lockout_tries = models.IntegerField(
        default=5, validators=between(1, 20), help_text="Wrong PINs or passwords in a row that lock a person out."
    )
    lockout_minutes = models.IntegerField(default=15, validators=between(1, 1440))
    notes = models.JSONField(
        default=list, blank=True, validators=[check_notes], help_text="Empty for the currency's usual banknotes."
    )
    interim_minutes = models.IntegerField(
        "minutes between interim counts",
        default=0,
        validators=between(0, 1440),
        help_text="The floor shows a table whose tray has not been counted for longer. With 0 it shows none.",
    )
    prune_days = models.IntegerField(
        "days before pruning",
        default=0,
        validators=between(0, 3650),
        help_text="Older exports, finished jobs and dead sign-ins are deleted, never the journal or the daily packs."
        " With 0 all are kept.",
    )

    sign_to_lift_bar = models.BooleanField(
        "second signature to lift a bar", default=False, help_text="Lifting a bar needs another pit boss's PIN."
    )
    carrier_signs = models.BooleanField(
        "security signs for fills and credits",
        default=False,
        help_text="Nobody signs a slip at the table until its carrier has. First add staff with the role of security.",
    )
    watch_all_cards = models.BooleanField(
        "card changes at every table",
        default=False,
        help_text="A table with no change of cards logged is overdue. Otherwise each is watched from its first.",
    )
    sign_markers = models.BooleanField(
        "pit boss for every marker", default=False, help_text="A dealer alone cannot sell chips on a marker."
    )
    limit_credit = models.BooleanField(
        "credit limits on every marker",
        default=False,
        help_text="Any marker over a player's credit limit needs two pit bosses. One without a limit has no credit.",
    )

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=HOUSE), name="one_casino")]

    def __str__(self) -> str:
        return self.name

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.time_zone, tuple(self.shifts))

    @property
    def banknotes(self) -> list[int]:
        """Those by which a box is counted, largest first."""
        usual = [100 * note for note in USUAL_NOTES.get(self.currency, OTHER_NOTES)]
        return sorted(self.notes or usual, reverse=True)

    def clean(self) -> None:
        if self.least_penetration > self.most_penetration:
            raise ValidationError({"least_penetration": "It cannot be above the most."})


class Pit(Booked):
    name = models.CharField(max_length=60, unique=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class RuleSet(Booked):
    """One version of a game's rules. A table on a replaced version moves to the newest at its next round."""

    name = models.CharField(max_length=60)
    version = models.IntegerField()
    game = models.CharField(max_length=40)
    options = models.TextField(help_text="Every option, as JSON.")
    replaced_by = models.OneToOneField("self", models.PROTECT, null=True, related_name="replaces")

    class Meta:
        ordering = ["name", "-version"]
        constraints = [models.UniqueConstraint(fields=["name", "version"], name="one_of_each_version")]

    def __str__(self) -> str:
        return f"{self.name} v{self.version}"

    @property
    def rules(self) -> payouts.Rules:
        return _read_rules(self.options)

    @property
    def newest(self) -> "RuleSet":
        """Itself, or the version that has taken its place."""
        if self.replaced_by_id is None:
            return self
        return RuleSet.objects.get(name=self.name, replaced_by=None)


@lru_cache(maxsize=256)
def _read_rules(options: str) -> payouts.Rules:
    return payouts.read_rules(json.loads(options))


class Odds(models.Model):
    """A rule set's odds, worked out once by a job. They follow from the rules, so they are not in the journal."""

    rule_set = models.OneToOneField(RuleSet, models.PROTECT, primary_key=True, related_name="odds")
    edges = models.JSONField(help_text="The house edge of `main` and of each side bet, in millionths.")
    analysis = models.JSONField(default=dict)


class ClosedDay(Booked):
    day = models.DateField(unique=True)
    at = models.DateTimeField()
    by = models.ForeignKey("Staff", models.PROTECT, null=True, related_name="+")
