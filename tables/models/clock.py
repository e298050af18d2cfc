"""What Pitbook remembers of the clock, by which it notices a leap."""

from datetime import timedelta

from django.db import models


class ClockWatch(models.Model):
    """One row, which a job keeps. Until there is one, the clock is believed."""

    id = models.IntegerField(primary_key=True, default=1)
    read = models.DateTimeField(help_text="What the clock said when it was last looked at.")
    leap = models.DurationField(default=timedelta, help_text="Its latest leap.")
    landed = models.DateTimeField(null=True, help_text="What it said after that leap.")
    doubted = models.BooleanField(default=False)
    wrong_from = models.DateTimeField(null=True, help_text="What is dated from then on is yet to be booked again.")
    ahead = models.DurationField(default=timedelta, help_text="By how much that is dated ahead.")
    put_right_at = models.DateTimeField(null=True)
    stray = models.TextField(blank=True, help_text="A process whose clock differs from the database's, in words.")
    stray_at = models.DateTimeField(null=True, help_text="When it last did, by the database's clock.")
