"""Two logs that a table keeps: of its slips' printings, and of its changes of cards."""

from django.db import models

from tables.models.fields import Booked
from tables.models.people import Staff
from tables.models.table import Table


class Printing(Booked):
    """One printing of a slip. Only one of a slip's is not a `copy`."""

    class Paper(models.TextChoices):
        FILL = "fill"
        CREDIT = "credit"
        OPENER = "opener"
        CLOSER = "closer"
        MARKER = "marker"

    table = models.ForeignKey(Table, models.PROTECT, related_name="printings", db_index=False)
    paper = models.CharField(max_length=6, choices=Paper)
    subject = models.BigIntegerField(db_index=True, help_text="The id of the slip, the period or the marker.")
    copy = models.BooleanField()
    at = models.DateTimeField()
    by = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+", db_index=False)


class CardChange(Booked):
    """A table's cards were replaced by fresh decks."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="card_changes")
    number = models.IntegerField()
    day = models.DateField(db_index=True)
    at = models.DateTimeField()
    by = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+", db_index=False)
    dealer = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+", db_index=False)
    old_since = models.DateTimeField(null=True, help_text="The change before this one.")
    late_minutes = models.IntegerField(default=0, help_text="For how long the table was open with overdue cards.")
    note = models.TextField(blank=True)
