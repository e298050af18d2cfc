"""The nightly verification reads what is new, and each table's history in turn."""

from datetime import date, timedelta
from itertools import pairwise

import pytest

from audit import nightly, rollups
from audit.evidence import seal_files
from audit.evidence.bookmarks import TURN, is_due
from audit.evidence.seals import seal_now
from audit.evidence.verdict import Broken
from audit.evidence.verify import verify_in_turn
from audit.models import Bookmark, ShiftRollup
from tables.actions import remedies, seats
from tables.models import Casino, Job, Round, Sitting, Table
from tests.audit.evidence.tampering import undone
from tests.floor import LOSE, WIN


@pytest.fixture
def verified(played, time):
    """BJ1's two rounds were verified last night."""
    rollups.catch_up()
    assert verify_in_turn().covered == "Covered: all of history."
    time.passes(days=1)
    return played


def records_of_the_table(verdict):
    return verdict.records - Casino.objects.get().length


def test_every_stream_has_one_turn_in_a_cycle_and_a_missed_one_is_made_up():
    days = [date(2026, 3, 10) + timedelta(days=n) for n in range(TURN + 1)]
    for stream in range(2 * TURN):
        assert sum(is_due(stream, last, today) for last, today in pairwise(days)) == 1
        assert is_due(stream, days[0], days[-1])
        assert is_due(stream, days[1], days[0])  # the clock had been ahead
    assert sum(is_due(stream, days[0], days[1]) for stream in range(2 * TURN)) == 2


def test_a_night_reads_only_what_is_new_though_it_changes_older_rows(verified, time):
    seats.sit("BJ1", 1, by=verified.dealer)
    verified.deal("TS 9D")
    seal_now()
    verify_in_turn()

    before = verified.table().length
    verified.enter("TH stand 9C")
    seats.leave("BJ1", 1, by=verified.dealer)
    remedies.correct_round("BJ1", 1, by=verified.approved, reason="A test", difference="paid_now", play=LOSE)
    verified.roll_over()
    verified.deal(WIN)
    rollups.catch_up()
    Job.objects.all().delete()  # as pruning would
    verdict = verify_in_turn()
    assert (records_of_the_table(verdict), verdict.rounds) == (verified.table().length - before, 2)
    assert (verdict.seals, verdict.whole) == (1, False)
    assert "the house's records. Older history was last verified on 2026-03-10" in verdict.covered

    time.passes(days=3)
    verified.deal(WIN)
    verify_in_turn()
    seats.note_chips("BJ1", Sitting.objects.get().id, by=verified.pit, chips_in=100_00)  # no longer carried
    assert records_of_the_table(verify_in_turn()) == 1


def test_an_edit_to_the_new_days_shows_that_night(verified):
    verified.deal(WIN)
    rollups.catch_up()
    edits = [
        (Round.objects.filter(number=3), {"played_win": 1}),
        (Table.objects.all(), {"max_bet": 1}),
        (verified.table().periods.all(), {"opener": 1}),
        (ShiftRollup.objects.all(), {"handle": 1}),
    ]
    for rows, change in edits:
        with undone():
            rows.update(**change)
            with pytest.raises(Broken, match=f"has {next(iter(change))} 1"):
                verify_in_turn()


def test_an_edit_to_old_history_shows_in_its_turn_or_when_asked_and_then_every_night(verified, time):
    Round.objects.filter(number=1).update(played_win=1)
    assert nightly.check(in_turn=True)["summary"][0].startswith("Intact in what was covered")
    with undone():
        assert not nightly.check()["intact"]
        assert not nightly.check(in_turn=True)["intact"]
    time.passes(days=TURN - 1)  # and no night ran
    assert "has played_win 1" in nightly.check(in_turn=True)["summary"][0]


def test_old_seals_are_read_in_the_houses_turn(verified, time):
    seal_now()
    verify_in_turn()
    oldest = seal_files.files()[0]
    oldest.write_bytes(oldest.read_bytes().replace(b"T20:", b"T19:"))
    verify_in_turn()
    time.passes(days=TURN)
    with pytest.raises(Broken, match="Seal 1 was changed"):
        verify_in_turn()


def test_a_changed_or_borrowed_bookmark_is_not_believed(verified):
    Round.objects.filter(number=1).update(played_win=1)
    genuine = Bookmark.objects.get(stream=1).signed
    for forged in genuine[:-1], Bookmark.objects.get(stream=0).signed:
        Bookmark.objects.filter(stream=1).update(signed=forged)
        with pytest.raises(Broken, match="has played_win 1"):
            verify_in_turn()
