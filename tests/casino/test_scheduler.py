from datetime import UTC, datetime, timedelta

from celery import Celery

from casino import celery
from casino.serving.scheduler import MOST_WAITING, Scheduler


def test_beat_goes_on_when_the_clock_steps_back():
    app, now, sent = Celery(broker="memory://", set_as_current=False), datetime(2026, 3, 10, 20, tzinfo=UTC), []
    app.now = lambda: now
    app.conf.beat_schedule = {name: {"task": name, "schedule": every} for name, every in [("often", 5), ("seldom", 60)]}
    beat = Scheduler(app)
    beat.apply_entry = lambda entry, producer: sent.append(entry.name)
    for step in 0, 3600:
        now -= timedelta(seconds=step)
        sent.clear()
        for _ in range(130):
            now += timedelta(seconds=1)
            while not beat.tick():
                pass
        assert sent.count("often") >= 21
        assert sent.count("seldom") == 2


def test_no_message_expires_by_the_beats_clock_and_none_pile_up():
    app = Celery(broker="memory://", set_as_current=False)
    app.conf.update(task_default_queue="unread", beat_schedule={"sweep": celery.app.conf.beat_schedule["sweep"]})
    beat = Scheduler(app)
    entry = beat.schedule["sweep"]
    for _ in range(MOST_WAITING + 5):
        beat.apply_entry(entry, beat.producer)
    channel = beat.producer.channel
    assert channel.basic_get("unread", no_ack=True).headers["expires"] is None
    assert channel.queue_purge("unread") == MOST_WAITING - 1


def test_no_two_jobs_start_together():
    app, now = Celery(broker="memory://", set_as_current=False), datetime(2026, 3, 10, 20, tzinfo=UTC)
    app.now = lambda: now
    app.conf.beat_schedule = celery.app.conf.beat_schedule
    starts = []
    for entry in Scheduler(app).schedule.values():
        period = entry.schedule.run_every.total_seconds()
        first = entry.is_due().next
        assert 0 < first <= period
        starts += [round(first + period * n, 1) for n in range(int(3600 // period))]
    assert len(set(starts)) == len(starts)
