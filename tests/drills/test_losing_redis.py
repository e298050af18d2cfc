"""The drill meets this only by chance: Redis dies while a worker holds all the messages that it may."""

import runpy

import pytest
from celery import Celery

import casino.celery
from tests.services import NotInstalled, Redis


def test_a_worker_has_room_again_for_messages_that_it_took_up_while_redis_was_down(settings, monkeypatch):
    try:
        server = Redis()
    except NotInstalled as missing:
        pytest.skip(str(missing))
    settings.REDIS_URL = server.url
    monkeypatch.setattr(Celery, "set_default", lambda app: None)
    monkeypatch.setattr(Celery, "set_current", lambda app: None)
    app = runpy.run_path(casino.celery.__file__)["app"]
    with server, app.connection_for_read() as connection:
        queue = connection.SimpleQueue("test")
        queue.consumer.qos(prefetch_count=1)
        queue.put("a job")
        message = queue.get(timeout=10)
        assert not queue.channel.qos.can_consume()
        server.stop()
        message.ack()
        assert queue.channel.qos.can_consume()  # or it would never poll, and so never notice that Redis had gone
        server.start()
