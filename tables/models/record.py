"""A record of the journal, as it is stored."""

from django.db import models

from tables.models.fields import record_id


class Record(models.Model):
    """`body` holds the very bytes that were hashed. The columns from `kind` to `round` copy it, for look-up."""

    pk = models.CompositePrimaryKey("stream", "seq")
    stream = models.IntegerField()
    seq = models.BigIntegerField()
    kind = models.CharField(max_length=40)
    at = models.DateTimeField()
    day = models.DateField(db_index=True)
    by = models.IntegerField(null=True)
    round = models.IntegerField(null=True)
    body = models.BinaryField()
    hash = models.BinaryField(max_length=32)
    key = models.UUIDField(null=True)
    request = models.BigIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["key"], condition=models.Q(key__isnull=False), name="one_use_of_a_key")
        ]
        # Most records are entries, and a tap should not pay for an index that does not narrow them.
        indexes = [
            models.Index(fields=["stream", "kind", "seq"], condition=~models.Q(kind="entered"), name="records_by_kind")
        ]

    @property
    def id(self) -> int:
        return record_id(self.stream, self.seq)
