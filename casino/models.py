"""The site's one table. It is in the database so that every web process sees it, with or without Redis."""

from django.db import models


class Tries(models.Model):
    """The tries at signing in or pairing that came from one source in one minute, and failed or are under way."""

    pk = models.CompositePrimaryKey("source", "minute")
    source = models.CharField(max_length=80)
    minute = models.IntegerField(help_text="Since 1970.")
    count = models.IntegerField(default=0)
