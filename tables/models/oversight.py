"""What needs someone's attention: alerts, approvals and exceptions. Those of the house have no table."""

from datetime import datetime, timedelta

from django.db import models

from tables.models.fields import Booked, MoneyField
from tables.models.people import Staff
from tables.models.players import Player
from tables.models.table import Table


class Alert(Booked):
    CALL = "call"  # the kind that a dealer raises to ask for a pit boss
    POSSIBLE_MATCH = "possible_match"
    DEALERS = "dealers"  # the key in `evidence` of the ids of several, whose names a reader is given
    PRESSING = (CALL, "barred", POSSIBLE_MATCH)  # someone waits at a table for a pit boss

    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="alerts")
    kind = models.CharField(max_length=30)
    text = models.TextField()
    subject = models.CharField(max_length=100, blank=True, db_index=True, help_text="Keeps a job from repeating it.")
    round = models.IntegerField(null=True)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="alerts")
    staff = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    evidence = models.JSONField(default=dict)
    day = models.DateField()
    raised_at = models.DateTimeField()
    answered_at = models.DateTimeField(null=True, db_index=True)
    answered_by = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    answer = models.TextField(blank=True)


class Approval(Booked):
    """One act, held until a second person grants it from their own screen."""

    LIFE = timedelta(minutes=30)
    ENDED_BY_PLAY = ("start_round", "change_bets", "open_table", "roll_over", "close_table")
    """A request for one of these acts is about the bets or the tray as they stood, so another round makes it lapse."""

    class Status(models.TextChoices):
        PENDING = "pending"
        GRANTED = "granted"
        DECLINED = "declined"

    table = models.ForeignKey(Table, models.PROTECT, related_name="approvals")
    act = models.CharField(max_length=40)
    arguments = models.TextField()
    summary = models.TextField()
    needs = models.JSONField(help_text="The roles that may grant it.")
    round_count = models.IntegerField(help_text="The table's latest round when it was asked.")
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING, db_index=True)
    asked_at = models.DateTimeField()
    asked_by = models.ForeignKey(Staff, models.PROTECT, related_name="+")
    device = models.ForeignKey("Device", models.PROTECT, null=True, related_name="+")
    answered_at = models.DateTimeField(null=True)
    answered_by = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    answer = models.TextField(blank=True)

    class Meta:
        indexes = [  # every poll asks for both
            models.Index(fields=["table", "asked_at"], name="approvals_asked"),
            models.Index(fields=["table", "status"], name="approvals_by_status"),
        ]

    def is_too_old(self, now: datetime) -> bool:
        return abs(now - self.asked_at) > self.LIFE  # or it was asked by a clock that was ahead

    def is_overtaken(self, table: Table) -> bool:
        return self.act in self.ENDED_BY_PLAY and self.round_count != table.round_count

    @property
    def outcome(self) -> str:
        """Its status, except that one which its own asker declined was withdrawn."""
        return "withdrawn" if self.answered_by_id == self.asked_by_id else self.status


class FloorException(Booked):
    """Something irregular that an auditor will want to look at."""

    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="exceptions")
    kind = models.CharField(max_length=30)
    text = models.TextField()
    subject = models.CharField(max_length=100, blank=True, db_index=True, help_text="Keeps a job from repeating it.")
    round = models.IntegerField(null=True)
    amount = MoneyField(null=True)
    day = models.DateField(db_index=True)
    at = models.DateTimeField()
    by = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    approver = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    findings = models.JSONField(default=list, help_text="The auditors' notes, oldest first: by, at, text.")
