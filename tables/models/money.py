"""A table's money: periods, slips, buy-ins and adjustments."""

from datetime import date
from enum import StrEnum
from typing import Any

from django.db import models

from tables.clock import Calendar
from tables.models.casino import Pit
from tables.models.fields import Booked, MoneyField
from tables.models.people import Staff
from tables.models.players import Player
from tables.models.table import Sitting, Table


class Figure(StrEnum):
    """The figures of a period that can be superseded or adjusted, as records and adjustments name them."""

    OPENER = "opener"
    FILLS = "fills"
    CREDITS = "credits"
    BUY_INS = "buy_ins"
    CLOSER = "closer"
    COUNTED = "counted"
    PLAYED_WIN = "played_win"
    REPAID = "repaid"


# These two take amounts, or database expressions for them.


def expected_tray(
    *, opener: Any, fills: Any, credits: Any, buy_ins: Any, played_win: Any, adjustments: Any, repaid: Any = 0
) -> Any:
    return opener + fills - credits - buy_ins + repaid + played_win + adjustments


def counted_win(
    *, opener: Any = 0, fills: Any = 0, credits: Any = 0, closer: Any = 0, drop: Any = 0, repaid: Any = 0
) -> Any:
    return closer + credits + drop - opener - fills - repaid


class Period(Booked):
    """From an opener to a closer, with one drop box, booked to one gaming day."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="periods", db_index=False)
    number = models.IntegerField()
    day = models.DateField(db_index=True)
    shift = models.IntegerField(null=True, help_text="Empty unless the casino counts each shift.")
    pit = models.ForeignKey(Pit, models.PROTECT, related_name="periods")
    game = models.CharField(max_length=40)
    opened_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)
    rolled_over = models.BooleanField(default=False, help_text="Its closer is the next period's opener.")
    imported = models.BooleanField(default=False, help_text="A day from before Pitbook.")
    incomplete = models.BooleanField(default=False, help_text="Not every hand was entered.")

    opener = MoneyField()
    opener_chips = models.JSONField(default=dict)
    fills = MoneyField(default=0)
    credits = MoneyField(default=0)
    buy_ins = MoneyField(default=0)
    repaid = MoneyField(default=0, help_text="Markers repaid in chips, which are in the tray and were not won.")
    closer = MoneyField(null=True)
    closer_chips = models.JSONField(default=dict)
    counted = MoneyField(null=True, help_text="What the drop box held.")
    round_count = models.IntegerField(default=0)
    played_win = MoneyField(default=0)
    coupons = MoneyField(default=0, help_text="What match-play coupons won. It is within the played win.")
    adjustments = MoneyField(default=0, help_text="Chips into the tray to put a closed day's round right.")
    stated_win = MoneyField(
        null=True, help_text="Of an imported day whose tray is not known. Its tray's figures are 0."
    )

    interim_at = models.DateTimeField(null=True, help_text="When the latest interim count was taken.")
    interim_win = MoneyField(null=True, help_text="The win up to that count.")
    interim_drop = MoneyField(null=True, help_text="The buy-ins up to that count.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_period_to_a_number")]

    @property
    def tray(self) -> int:
        """What the tray should hold."""
        tray: int = expected_tray(
            opener=self.opener,
            fills=self.fills,
            credits=self.credits,
            buy_ins=self.buy_ins,
            repaid=self.repaid,
            played_win=self.played_win,
            adjustments=self.adjustments,
        )
        return tray

    @property
    def drop(self) -> int:
        return self.buy_ins if self.counted is None else self.counted

    @property
    def estimated(self) -> bool:
        return self.counted is None

    @property
    def tray_known(self) -> bool:
        """Whether the opener, fills, credits and closer mean anything. A day may be imported without them."""
        return self.stated_win is None

    @property
    def untracked(self) -> bool:
        """Whether it is open with hands missing, so that only an interim count can tell its win."""
        return self.closer is None and self.incomplete

    @property
    def win(self) -> int | None:
        """Until the closer is counted the expected tray stands in for it, or else the latest interim count."""
        if not self.tray_known:
            return self.stated_win
        if self.untracked:
            return self.interim_win
        closer = self.tray if self.closer is None else self.closer
        win: int = counted_win(
            opener=self.opener,
            fills=self.fills,
            credits=self.credits,
            closer=closer,
            drop=self.drop,
            repaid=self.repaid,
        )
        return win

    @property
    def drop_of_win(self) -> int:
        """The part of the drop that the win is of. Hold is the one over the other."""
        return (self.interim_drop or 0) if self.untracked else self.drop

    @property
    def tray_variance(self) -> int | None:
        if self.incomplete:
            return None
        return 0 if self.closer is None else self.closer - self.tray

    @property
    def box_variance(self) -> int:
        return self.drop - self.buy_ins

    @property
    def variance(self) -> int | None:
        return None if self.tray_variance is None else self.tray_variance + self.box_variance

    def figure(self, name: str) -> int | None:
        amount: int | None = getattr(self, _FIELDS[Figure(name)])
        return amount

    def change(self, name: str, by: int) -> None:
        """Add to the `Figure` of that name."""
        field = _FIELDS[Figure(name)]
        setattr(self, field, getattr(self, field) + by)


_FIELDS = {
    Figure.OPENER: "opener",
    Figure.FILLS: "fills",
    Figure.CREDITS: "credits",
    Figure.BUY_INS: "buy_ins",
    Figure.CLOSER: "closer",
    Figure.COUNTED: "counted",
    Figure.PLAYED_WIN: "played_win",
    Figure.REPAID: "repaid",
}
"""A field may be renamed. A figure may not."""


class Slip(Booked):
    """A fill or a credit. The chips count in the period in which the second signature is given."""

    class Kind(models.TextChoices):
        FILL = "fill"
        CREDIT = "credit"

    class Status(models.TextChoices):
        REQUESTED = "requested"
        ISSUED = "issued"
        SIGNED = "signed"
        VOID = "void"

    PENDING = (Status.REQUESTED, Status.ISSUED)

    table = models.ForeignKey(Table, models.PROTECT, related_name="slips")
    number = models.IntegerField(unique=True)
    kind = models.CharField(max_length=6, choices=Kind)
    status = models.CharField(max_length=10, choices=Status, default=Status.REQUESTED, db_index=True)
    chips = models.JSONField()
    amount = MoneyField()
    day = models.DateField(db_index=True)
    period = models.ForeignKey(Period, models.PROTECT, null=True, related_name="slips")
    requested_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    requested_by = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    issued_by = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    dealer = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    carrier = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    pit_boss = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    voided_by = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    void_approver = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    reason = models.TextField(blank=True)

    @property
    def pending(self) -> bool:
        return self.status in self.PENDING


class BuyIn(Booked):
    table = models.ForeignKey(Table, models.PROTECT, related_name="buy_ins")
    period = models.ForeignKey(Period, models.PROTECT, related_name="buy_in_set")
    day = models.DateField(help_text="Its period's.")
    clock_day = models.DateField(null=True, db_index=True, help_text="Empty where its record is of version 1.")
    at = models.DateTimeField()
    amount = MoneyField()
    marker = models.CharField(max_length=30, blank=True, db_index=True, help_text="Empty for cash.")
    marker_key = models.TextField(blank=True, db_index=True, help_text="The marker's number, as numbers are matched.")
    serial = models.IntegerField(null=True, unique=True, help_text="A marker's place in Pitbook's own sequence.")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="buy_ins")
    sitting = models.ForeignKey(Sitting, models.PROTECT, null=True, related_name="buy_in_set")

    def cash_day(self, calendar: Calendar) -> date:
        """The gaming day that it counts for in the cash log, which goes by the clock."""
        return self.clock_day or calendar.place(self.at)[0]


class Adjustment(Booked):
    """A change to one figure of a closed day's period. It is dated the day it was made, and the period stays."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="adjustments")
    period = models.ForeignKey(Period, models.PROTECT, related_name="adjustment_set")
    day = models.DateField()
    figure = models.CharField(max_length=12, help_text="The name of the period's field.")
    amount = MoneyField()
    reason = models.TextField()
