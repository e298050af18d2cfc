"""Background work. The row is the job; a Celery message only wakes a worker."""

from django.db import models

from tables.models.people import Staff


class Job(models.Model):
    MOST_ATTEMPTS = 5
    LOST = "Its worker was lost."
    HUNG = "It hung."

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    name = models.CharField(max_length=60, help_text="The Celery task that does it.")
    key = models.CharField(max_length=100, help_text="Its period or subject. Each is queued once.")
    arguments = models.JSONField(default=dict)
    asked_by = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING, db_index=True)
    progress = models.IntegerField(default=0, help_text="In %.")
    attempts = models.IntegerField(default=0)
    result = models.JSONField(default=dict)
    error = models.TextField(blank=True)
    queued_at = models.DateTimeField()
    touched_at = models.DateTimeField(help_text="When it was last sent, started, heard from or finished.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["name", "key"], name="one_job_to_a_key")]
