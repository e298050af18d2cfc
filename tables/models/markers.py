"""What becomes of a marker, which is a `BuyIn` with a number, and how much credit a player has.

A marker's row is its own table's, and no other stream may change it. So what is open is a sum over these rows.
"""

from django.db import models

from tables.models.fields import Booked, MoneyField
from tables.models.money import BuyIn, Period
from tables.models.people import Staff
from tables.models.players import Player
from tables.models.table import Table


class Repayment(Booked):
    """All or part of a marker, paid back at any table."""

    class PaidIn(models.TextChoices):
        CHIPS = "chips"
        CASH = "cash"

    marker = models.ForeignKey(BuyIn, models.PROTECT, related_name="repayments")
    table = models.ForeignKey(Table, models.PROTECT, related_name="repayments")
    period = models.ForeignKey(Period, models.PROTECT, related_name="repayments")
    clock_day = models.DateField(db_index=True, help_text="The gaming day by the clock, for the cash log.")
    at = models.DateTimeField()
    amount = MoneyField()
    paid_in = models.CharField(max_length=5, choices=PaidIn)
    by = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    approver = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")

    @property
    def in_chips(self) -> int:
        return self.amount if self.paid_in == self.PaidIn.CHIPS else 0

    @property
    def in_cash(self) -> int:
        return self.amount - self.in_chips


class Transfer(Booked):
    """What was open of a marker goes to the cage, which collects it."""

    marker = models.ForeignKey(BuyIn, models.PROTECT, related_name="transfers")
    day = models.DateField(db_index=True)
    at = models.DateTimeField()
    amount = MoneyField(help_text="Below zero where the cage returned it to the pit.")
    by = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    approver = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")


class CreditLimit(Booked):
    """The most that a player may owe in the pit. A record's latest is the one that holds."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="credit_limits")
    amount = MoneyField()
    reason = models.TextField()
    at = models.DateTimeField()
    by = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    approver = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
