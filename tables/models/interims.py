"""A pit boss's look at a tray, and how far the books had got when it was taken."""

from django.db import models

from tables.models.fields import Booked, MoneyField
from tables.models.money import Period
from tables.models.people import Staff
from tables.models.table import Table


class InterimCount(Booked):
    """It names what went before it and keeps none of those amounts, so that a later correction of one carries over."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="interim_counts", db_index=False)
    period = models.ForeignKey(Period, models.PROTECT, related_name="interim_counts")
    at = models.DateTimeField()
    by = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    tray = MoneyField()
    chips = models.JSONField(default=dict, help_text="Empty where only the total was given.")
    first_tray = MoneyField(null=True, help_text="What was keyed at first, if it has been corrected.")
    struck_out = models.BooleanField(default=False)
    reason = models.TextField(blank=True, help_text="Of its latest correction.")

    after = models.BigIntegerField(help_text="It follows the buy-ins and repayments whose ids are up to this.")
    slips = models.JSONField(default=list, help_text="The ids of the period's slips whose chips had moved.")
    last_round = models.IntegerField(help_text="The number of the table's latest finished round.")
    incomplete = models.BooleanField(help_text="Not every hand before it was entered.")
    put_right = MoneyField(help_text="Chips that had come into the tray to put rounds right.")
    leeway_below = MoneyField(help_text="How much less the tray held at some moment of the count, as play went on.")
    leeway_above = MoneyField(help_text="How much more, likewise.")
