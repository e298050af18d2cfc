"""What is or was wrong with the installation itself: its disks, clocks and jobs."""

from django.db import models

from tables.models.fields import Booked


class Trouble(Booked):
    """Unlike an alert, nobody answers it. It ends when its cause is gone, and is a new row if it comes again."""

    key = models.CharField(max_length=100, db_index=True)
    text = models.TextField()
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, db_index=True)
