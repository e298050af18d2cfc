"""Where in the journal each rating closed or changed, for those who follow ratings."""

from django.db import models

from tables.models.table import Sitting


class RatingChange(models.Model):
    """It is stored with record `seq` of `stream`, the last of its act. A rating's revision is the count of its own."""

    pk = models.CompositePrimaryKey("stream", "seq", "sitting")
    stream = models.IntegerField()
    seq = models.BigIntegerField()
    sitting = models.ForeignKey(Sitting, models.DO_NOTHING, db_constraint=False, related_name="+")
