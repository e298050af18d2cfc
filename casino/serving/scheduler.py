"""Celery's beat, made to go on when the clock steps back. Its own waits until the clock has caught up."""

from datetime import timedelta
from typing import Any

from celery import beat, schedules

APART = timedelta(seconds=2.8)
MOST_WAITING = 500
"""Messages in a queue, past which the beat adds none. Otherwise they would pile up while the workers are down."""


class Scheduler(beat.Scheduler):
    """It needs no file: a tick is only a hint, and jobs are rows."""

    def setup_schedule(self) -> None:
        """The periods divide one another, so jobs that began together would all start at once every minute."""
        super().setup_schedule()
        for place, (_, entry) in enumerate(sorted(self.schedule.items())):
            if entry.last_run_at and isinstance(entry.schedule, schedules.schedule):
                entry.last_run_at -= place * APART % timedelta(seconds=entry.schedule.seconds)

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        now = self.app.now()
        if ahead := [entry for entry in self.schedule.values() if (entry.last_run_at or now) > now]:
            for entry in ahead:
                entry.last_run_at = now
            self.populate_heap()
        return super().tick(*args, **kwargs)

    def apply_async(self, entry: Any, producer: Any = None, advance: bool = True, **kwargs: Any) -> Any:
        queue = self.app.amqp.router.route(entry.options, entry.task, entry.args)["queue"]
        if producer.channel.queue_declare(queue.name).message_count >= MOST_WAITING:
            return None
        return super().apply_async(entry, producer, advance, **kwargs)
