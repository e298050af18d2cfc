"""What Pitbook remembers of the clock, by which it notices a leap."""

from datetime import timedelta

from django.db import models


class ClockWatch(models.Model):
    """One row, which a job keeps. Until there is one, the clock is believed."""

    id = models.IntegerField(primary_key=True, default=1)
    read = models.DateTimeField(help_text="What the clock said when it was last looked at.")
    leap = models.DurationField(default=timedelta, help_text="Its latest leap, with any that were still in doubt.")
    landed = models.DateTimeField(null=True, help_text="What it said after that leap.")
    doubted = models.BooleanField(default=False)
    in_play = models.BooleanField(default=False, help_text="A table stood open across the leap.")
    stray = models.TextField(blank=True, help_text="A process whose clock differs from the database's, in words.")
    stray_at = models.DateTimeField(null=True, help_text="When it last did, by the database's clock.")
