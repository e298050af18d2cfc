"""A table, and who is at it."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models

from payouts import money
from payouts.implying import Imply
from payouts.stakes import Limits, SideLimits
from tables.models.casino import Pit, RuleSet, Stream
from tables.models.fields import Booked, MoneyField, between
from tables.models.people import Dealer, Device
from tables.models.players import Player

MOST_SEATS = 9


class Shuffle(models.TextChoices):
    CUT_CARD = "cut_card", "When the cut card shows"
    EACH_ROUND = "each_round", "After each round"
    CONTINUOUS = "continuous", "By a continuous shuffler"
    RUN_OUT = "run_out", "When the cards run out"


class FaceDown(models.TextChoices):
    DEALT = "dealt", "All but the card for a hit"
    ALL = "all", "All of them"


class DealtFrom(models.TextChoices):
    SHOE = "shoe", "From a shoe"
    HAND = "hand", "By hand"
    NO_CARDS = "no_cards", "The game has no cards"


class FewerTaps(models.TextChoices):
    HITS = Imply.HITS.value, "A card is a hit, and the first decision ends the offers and the peek"
    STANDS = Imply.STANDS.value, "That, and a hard 17 or more stands by itself"


class Table(Stream):
    code = models.CharField(
        max_length=12,
        unique=True,
        validators=[RegexValidator(r"^[A-Z0-9][A-Z0-9_-]*\Z", "Use capitals, digits, - and _, as in BJ1.")],
    )

    # Its set-up
    pit = models.ForeignKey(Pit, models.PROTECT, related_name="tables")
    rule_set = models.ForeignKey(
        RuleSet,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="tables",
        help_text="Leave it empty for a game that Pitbook does not know.",
    )
    game = models.CharField(max_length=40, blank=True, help_text="The game's name, if it has no rule set.")
    enters_hands = models.BooleanField(default=True, help_text="Whether its dealers key every card.")
    fewer_taps = models.CharField(
        max_length=6,
        choices=FewerTaps,
        blank=True,
        help_text="What a dealer's tap implies. Leave it empty for every entry to be tapped.",
    )
    seat_count = models.IntegerField("seats", default=7, validators=between(1, MOST_SEATS))
    min_bet = MoneyField(default=5_00, validators=between(1, money.MOST))
    max_bet = MoneyField(default=500_00, validators=between(1, money.MOST))
    min_side = MoneyField("min side bet", default=1_00, validators=between(1, money.MOST))
    max_side = MoneyField("max side bet", default=100_00, validators=between(1, money.MOST))
    side_limits = models.JSONField(
        default=dict, blank=True, help_text="By side bet, its own `min` or `max` in hundredths, where it has one."
    )
    box_limit = models.BooleanField(
        "limit on a box",
        default=False,
        help_text="Hold a seat's bet and its riders together to the table's maximum, and not each by itself.",
    )
    shuffle = models.CharField(max_length=12, choices=Shuffle, default=Shuffle.CUT_CARD)
    cut_percent = models.IntegerField(
        default=70, validators=between(10, 95), help_text="How far into the shoe the cut card usually goes."
    )
    burn = models.IntegerField(
        default=1, validators=between(0, 10), help_text="Cards burned after a shuffle or a change of dealer."
    )
    face_down = models.CharField(
        "players' cards face down",
        max_length=5,
        choices=FaceDown,
        blank=True,
        help_text="Which of the players' cards a card reader keeps to itself until they are turned.",
    )
    dealt_from = models.CharField(
        "cards are dealt",
        max_length=8,
        choices=DealtFrom,
        default=DealtFrom.SHOE,
        help_text="Cards that are dealt by hand are due to be changed sooner.",
    )
    fee = MoneyField(
        default=0, validators=between(0, money.MOST), help_text="What a player who banks pays the house a round."
    )
    edge = models.IntegerField(
        default=10_000,
        validators=between(0, 1_000_000),
        help_text="The house edge for ratings, in millionths, where it cannot be worked out from the rules.",
    )
    pace = models.IntegerField(
        default=70, validators=between(1, 1000), help_text="Rounds an hour, for estimated ratings."
    )
    retired = models.BooleanField(default=False, help_text="A retired table keeps its books but cannot open.")

    # Its state
    period = models.OneToOneField("Period", models.PROTECT, null=True, editable=False, related_name="+")
    dealer = models.OneToOneField(Dealer, models.PROTECT, null=True, editable=False, related_name="table")
    assignment = models.OneToOneField("Assignment", models.PROTECT, null=True, editable=False, related_name="+")
    relief = models.ForeignKey(
        Dealer,
        models.PROTECT,
        null=True,
        editable=False,
        related_name="+",
        db_index=False,
        help_text="Who takes over when the round in play ends.",
    )
    shoe = models.OneToOneField("Shoe", models.PROTECT, null=True, editable=False, related_name="+")
    round = models.ForeignKey("Round", models.PROTECT, null=True, editable=False, related_name="+", db_index=False)
    suspended = models.BooleanField(default=False, editable=False)
    reader = models.ForeignKey(Device, models.PROTECT, null=True, editable=False, related_name="+", db_index=False)
    by_hand = models.BooleanField(default=False, editable=False, help_text="Its reader is set aside.")
    period_count = models.IntegerField(default=0, editable=False)
    shoe_count = models.IntegerField(default=0, editable=False)
    round_count = models.IntegerField(default=0, editable=False)
    card_change_count = models.IntegerField(default=0, editable=False)
    cards_changed_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        ordering = ["code"]

    def __str__(self) -> str:
        return self.code

    @property
    def keying(self) -> bool:
        """Whether hands are being entered now."""
        return self.rule_set_id is not None and self.enters_hands and not self.suspended

    @property
    def reading(self) -> bool:
        """Whether a card reader is in use now."""
        return self.reader_id is not None and not self.by_hand

    def betting_limits(self, kept: dict[int, int] | None = None) -> Limits:
        """`kept` has the lower minimum of each seat that has one."""
        side = {name: self.limits_of(name) for name in self.side_limits}
        return Limits(self.min_bet, self.max_bet, self.min_side, self.max_side, kept or {}, side, self.box_limit)

    def limits_of(self, side_bet: str) -> SideLimits:
        """Where it has no limit of its own it has the table's, which gives way if the two would cross."""
        own = self.side_limits.get(side_bet, {})
        most = own.get("max") or max(self.max_side, own.get("min", 0))
        least = own.get("min") or min(self.min_side, most)
        return SideLimits(least, most)

    def clean(self) -> None:
        if self.rule_set_id is None and not self.game:
            raise ValidationError({"game": "Choose a rule set, or name the game."})
        for least, most in ("min_bet", "max_bet"), ("min_side", "max_side"):
            if getattr(self, least) > getattr(self, most):
                raise ValidationError({least: "The minimum cannot be above the maximum."})


class Assignment(Booked):
    """A dealer's spell at a table."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="assignments")
    dealer = models.ForeignKey(Dealer, models.PROTECT, related_name="assignments")
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, db_index=True)


class Sitting(Booked):
    """One player's time at a table, in one seat or several, or behind them: what a rating is made from.

    One `behind` always has an `ended_at`, which each further round moves on.
    """

    ABSENCE = timedelta(minutes=15)
    """A player behind who makes no bet for longer has gone."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="sittings")
    player = models.ForeignKey(Player, models.PROTECT, related_name="sittings")
    day = models.DateField(db_index=True)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    behind = models.BooleanField(default=False, help_text="The player bet behind others, and had no seat.")
    spans = models.JSONField(default=dict, help_text="For one behind, when each of its rounds began and ended.")
    kept_minimum = MoneyField(null=True, help_text="The table's minimum before it went up.")
    buy_ins = MoneyField(default=0)
    keyed = models.BooleanField(help_text="Whether all its hands were entered.")
    rounds = models.IntegerField(default=0)
    stakes = models.JSONField(default=dict, help_text="Opening bets in all, under `RULE SET ID:BET`.")
    squares = models.JSONField(default=dict, help_text="The sums of their squares, likewise.")
    handle = MoneyField(default=0, help_text="What was staked in the end, with doubles, splits and insurance.")
    result = MoneyField(default=0)
    estimated_bet = MoneyField(null=True)
    estimated_result = MoneyField(null=True)
    chips_in = MoneyField(null=True, help_text="The chips that the player brought, if a pit boss noted them.")
    chips_out = MoneyField(null=True, help_text="Those that they left with.")


class Seat(models.Model):
    id = models.BigIntegerField(primary_key=True)
    table = models.ForeignKey(Table, models.PROTECT, related_name="seats")
    number = models.IntegerField()
    sitting = models.ForeignKey(Sitting, models.PROTECT, null=True, related_name="seats")

    class Meta:
        ordering = ["id"]

    @staticmethod
    def id_of(table: int, number: int) -> int:
        return table * 10 + number
