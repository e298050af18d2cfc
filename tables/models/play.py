"""Shoes, and the rounds dealt from them."""

from collections.abc import Mapping
from functools import lru_cache

from django.db import models
from msgspec import json

import payouts
from tables.models.casino import RuleSet
from tables.models.fields import Booked, MoneyField
from tables.models.people import Dealer
from tables.models.table import Shuffle, Table


class Shoe(Booked):
    """The cards of a round count here once the round is over."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="shoes", db_index=False)
    number = models.IntegerField()
    day = models.DateField(db_index=True)
    dealer = models.ForeignKey(Dealer, models.PROTECT, null=True, related_name="shoes")
    decks = models.IntegerField()
    cards = models.IntegerField()
    shuffle = models.CharField(max_length=12, choices=Shuffle)
    cut_card = models.IntegerField(null=True, help_text="How many cards lie before the cut card.")
    cut_card_out = models.BooleanField(default=False)
    dealt = models.IntegerField(default=0, help_text="Cards taken, burns included.")
    gone = models.JSONField(default=dict, help_text="Copies of each card that are out. Shown to no one.")
    reshuffled = models.BooleanField(default=False, help_text="Its discards were shuffled in mid-round.")
    reshuffled_in = models.JSONField(default=list, help_text="The numbers of those rounds.")
    round_count = models.IntegerField(default=0)
    incomplete = models.BooleanField(default=False)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    reason = models.TextField(blank=True, help_text="Why it ended.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_shoe_to_a_number")]

    @property
    def fresh_each_round(self) -> bool:
        return self.shuffle in (Shuffle.EACH_ROUND, Shuffle.CONTINUOUS)

    @property
    def spent(self) -> bool:
        """No further round may be dealt from it."""
        return self.cut_card_out or (self.reshuffled and self.shuffle == Shuffle.CUT_CARD)

    @property
    def untouched(self) -> bool:
        """Nothing has left it but cards that were burned unseen."""
        return not (self.round_count or self.spent or self.incomplete or self.gone.keys() - {payouts.UNSEEN})

    @property
    def ends_early(self) -> bool:
        return self.cut_card is not None and self.dealt < self.cut_card and not (self.spent or self.incomplete)


class Round(Booked):
    """`due`, `paid` and `put_right` hold what each seat gained, riders and fee included; `net` leaves those out."""

    class Status(models.TextChoices):
        OPEN = "open"
        SETTLED = "settled"
        VOID = "void"
        CLOSED = "closed", "Closed as paid"
        ABANDONED = "abandoned", "Left when entry was suspended"

    table = models.ForeignKey(Table, models.PROTECT, related_name="rounds", db_index=False)
    number = models.IntegerField()
    period = models.ForeignKey("Period", models.PROTECT, related_name="rounds")
    shoe = models.ForeignKey(Shoe, models.PROTECT, related_name="rounds")
    dealer = models.ForeignKey(Dealer, models.PROTECT, related_name="rounds", db_index=False)
    rule_set = models.ForeignKey(RuleSet, models.PROTECT, related_name="rounds", db_index=False)
    day = models.DateField(db_index=True)
    shift = models.IntegerField()
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    last_seq = models.BigIntegerField(help_text="Its records lie between the one that made it and this one.")

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    bets = models.JSONField()
    banker = models.IntegerField(null=True)
    fee = MoneyField(default=0)
    sittings = models.JSONField(default=dict, help_text="Who sat where, by seat.")
    owners = models.JSONField(default=dict, help_text="By player, the sitting that their bets behind go to.")
    play = models.TextField(blank=True)
    step = models.IntegerField(default=0, help_text="Accepted entries and undos so far.")
    implied = models.JSONField(default=dict, help_text="By place in the play: `before` or `after` the tap.")
    given_back = models.JSONField(default=list, help_text="Hands that stood by themselves, and were undone.")

    cards = models.TextField(blank=True)
    returned = models.TextField(blank=True, help_text="Cards that a reshuffle put back.")
    lines = models.JSONField(default=list)
    net = models.JSONField(default=dict)
    won_behind = models.JSONField(default=dict, help_text="If it was closed as paid: by `SEAT:RIDER`.")
    next_banker = models.IntegerField(null=True)
    due = models.JSONField(default=dict)
    paid = models.JSONField(default=dict, help_text="Chips that moved when it was played.")
    put_right = models.JSONField(default=dict, help_text="Chips that moved afterwards, to mend a mistake.")
    played_win = MoneyField(default=0)
    remedied = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_round_to_a_number")]

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def seats(self) -> list[int]:
        """Those that take part, in order: each with a bet, and the banker."""
        seats = {bet["seat"] for bet in self.bets}
        if self.banker:
            seats.add(self.banker)
        return sorted(seats)

    @property
    def counts(self) -> bool:
        """Whether its bets were won and lost."""
        return self.status in (self.Status.SETTLED, self.Status.CLOSED)

    def replay(self, rules: payouts.Rules, gone: Mapping[str, int] | None = None) -> payouts.Round:
        """Run it through the rules again, as far as it has gone."""
        bets = _read_bets(json.encode(self.bets), rules)
        return payouts.play(rules, bets, self.play.split(), banker=self.banker, gone=gone)


@lru_cache(maxsize=1024)
def _read_bets(bets: bytes, rules: payouts.Rules) -> tuple[payouts.Bet, ...]:
    """Every tap of a round would otherwise check the same bets again, which costs as much as playing it."""
    return payouts.read_bets(json.decode(bets), rules)
