"""What a card reader has sent, kept outside the journal and the books until each card is turned."""

from django.db import models


class Feed(models.Model):
    """One for each reader, under its device's id. It changes in its table's turn, and `tape` is shown to no one."""

    id = models.IntegerField(primary_key=True)
    count = models.BigIntegerField(default=0, help_text="The number of the last card received.")
    marks = models.JSONField(default=list, help_text="Keyed digests of the latest posts, to know a repeat by.")
    tape = models.JSONField(default=dict)
