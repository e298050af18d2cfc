import os

from tables.pinboard import Pinboard

PLACES = 8
ROOM = 1000


def test_one_process_finds_what_another_has_pinned():
    board = Pinboard(places=PLACES, room=ROOM)
    board.pin("pit=1", ["old"])
    assert board.find("pit=1") == ["old"]
    if not (child := os.fork()):
        board.pin("pit=1", ["Zoë"])
        os._exit(0)
    os.waitpid(child, 0)
    assert board.find("pit=1") == ["Zoë"]


def test_names_that_share_a_place_never_get_each_others():
    board = Pinboard(places=PLACES, room=ROOM)
    names = [f"pit={n}" for n in range(2 * PLACES)]
    for name in names:
        board.pin(name, name)
    assert all(board.find(name) in (name, None) for name in names)
    assert board.find(names[-1]) == names[-1]


def test_a_note_that_is_half_written_over_or_too_long_is_none():
    board = Pinboard(places=PLACES, room=ROOM)
    if not (child := os.fork()):
        board.pin("torn", "whole")
        os._exit(0)
    os.waitpid(child, 0)
    board._memory[board._memory.find(b"whole")] = ord("W")
    board.pin("long", "x" * ROOM)
    assert (board.find("torn"), board.find("long")) == (None, None)
