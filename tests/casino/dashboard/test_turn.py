import os

import pytest

from casino.dashboard.turn import Turn


def is_free(turn):
    with turn.if_free() as free:
        return free


def test_one_process_has_it_at_a_time():
    turn = Turn(most_seconds=600)
    with turn.if_free() as free:
        assert free
        assert not is_free(turn)
        assert not is_free(turn)  # being refused does not end it
    assert is_free(turn)


def test_work_that_fails_gives_it_up():
    turn = Turn(most_seconds=600)
    with pytest.raises(ZeroDivisionError), turn.if_free():
        raise ZeroDivisionError
    assert is_free(turn)


@pytest.mark.parametrize(("most_seconds", "free"), [(600, False), (0, True)])
def test_a_process_that_dies_has_it_only_until_its_time_is_up(most_seconds, free):
    turn = Turn(most_seconds)
    if not (child := os.fork()):
        with turn.if_free():
            os._exit(0)
    os.waitpid(child, 0)
    assert is_free(turn) == free
