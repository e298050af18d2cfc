"""A trouble stands while its cause does, and is on the record afterwards."""

from contextlib import contextmanager

from django.db import OperationalError, connection

from tables import troubles
from tables.models import Record, Trouble


def said():
    return {trouble.key: trouble.text for trouble in troubles.standing()}


def recorded():
    return list(Record.objects.filter(kind__startswith="trouble").order_by("seq").values_list("kind", flat=True))


@contextmanager
def no_writes():
    def refuse(execute, sql, *rest):
        if sql.lstrip().startswith(("INSERT", "UPDATE", "WITH")):  # PostgreSQL is sent several changes as one
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    with connection.execute_wrapper(refuse):
        yield


def test_it_is_recorded_once_heals_and_can_come_again(floor):
    troubles.heal("disk")
    for _ in range(3):
        troubles.report("disk", "It is full.")
    assert said() == {"disk": "It is full."}
    for _ in range(3):
        troubles.heal("disk")
    assert said() == {}
    troubles.report("disk", "It is full.")
    assert recorded() == ["trouble_began", "trouble_ended", "trouble_began"]
    assert floor.differences() == []


def test_a_new_cause_takes_the_place_of_the_old(floor):
    troubles.report("disk", "It is full.")
    troubles.report("disk", "It is read-only.")
    assert said() == {"disk": "It is read-only."}
    assert Trouble.objects.filter(ended_at=None).count() == 1


def test_one_that_comes_and_goes_stands_until_it_settles(floor, time):
    for number in range(20):
        troubles.report("disk", f"Try {number} failed.")
        troubles.heal("disk")
        time.passes(seconds=5)
    assert Trouble.objects.count() == troubles.RESTLESS
    assert "disk" in said()
    time.passes(minutes=10)
    troubles.heal("disk")
    assert said() == {}


def test_one_that_cannot_be_recorded_is_shown_and_recorded_later(floor, time):
    began = time.now
    with no_writes():
        troubles.report("database", "It is full.")
        time.passes(minutes=5)
        troubles.report("database", "It is full.")
    assert (said(), recorded()) == ({"database": "It is full."}, [])
    troubles.heal("database")
    assert said() == {}
    assert list(Trouble.objects.values_list("began_at", "ended_at")) == [(began, time.now)]
    assert floor.differences() == []


def test_one_that_is_hidden_in_the_database_fails_verification(floor, time):
    troubles.report("disk", "It is full.")
    Trouble.objects.update(ended_at=time.now)
    assert "trouble" in floor.differences()[0]


def test_one_that_several_processes_could_not_record_is_recorded_once(floor, time):
    with no_writes():
        troubles.report("database", "It is full.")
    seen_elsewhere = dict(troubles._unrecorded)
    time.passes(minutes=1)
    troubles.heal("database")
    troubles._unrecorded.update(seen_elsewhere)
    troubles.heal("database")
    assert (said(), Trouble.objects.count()) == ({}, 1)
