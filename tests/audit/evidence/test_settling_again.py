"""Rounds are settled again from their records, and a different answer is a finding."""

import json

import pytest

from audit import nightly
from audit.evidence import journal_rows, rebuilt, stream_check, verify
from audit.evidence.bundle import write_bundle
from audit.evidence.verify_bundle import verify_bundle
from payouts.lines import Line
from tables import in_play
from tables.actions import betting, house, remedies
from tables.actor import SYSTEM
from tables.models import Alert, Round
from tests.floor import BLACKJACK, LOSE, WIN


def both(tmp_path):
    write_bundle(path := tmp_path / "bundle.zip")
    return verify.verify_database(), verify_bundle(path)[1]


@pytest.mark.parametrize("page", [3, journal_rows.PAGE])
def test_undos_changed_bets_corrections_and_voids_settle_as_recorded(floor, tmp_path, monkeypatch, page):
    monkeypatch.setattr(journal_rows, "PAGE", page)
    monkeypatch.setattr(stream_check, "WINDOW", page * 4)
    floor.deal("AS 9D KH TC")
    floor.deal("2S undo")
    betting.change_bets("BJ1", 2, by=floor.dealer, bets=[{"seat": 2, "main": "25"}])
    floor.enter(f"{WIN} undo TC")
    house.save_rule_set(by=SYSTEM, name="BJ1 rules", rules=BLACKJACK | {"blackjack_pays": "6:5"})
    floor.deal(LOSE)
    remedies.correct_round("BJ1", 1, by=floor.approved, reason="Miskeyed", difference="unpaid", play="AS 9D QH TC")
    floor.deal("5S")
    remedies.void_round("BJ1", 4, by=floor.approved, reason="Misdeal")
    for verdict in both(tmp_path):
        assert (verdict.rounds, verdict.findings) == (5, [])


def test_a_round_that_faulty_rules_settled_is_a_finding_and_one_alert(floor, tmp_path, monkeypatch):
    true = in_play.result_of
    with monkeypatch.context() as faulty:
        faulty.setattr(in_play, "result_of", lambda *args, **kwargs: true(*args, **kwargs) | {"net": {"1": 15_00}})
        floor.deal(WIN)
    floor.deal(LOSE)
    for verdict in both(tmp_path):
        (finding,) = verdict.findings
        assert finding.round == 1
        assert 'the record has net {"1":"15.00"}, but the rules give {"1":"10.00"}' in finding.text
    assert nightly.check()["intact"] == nightly.check()["intact"] is True
    assert list(Alert.objects.values_list("table__code", "kind", "round")) == [("BJ1", "settles_otherwise", 1)]


def deal_with_a_line_that_differs(floor, monkeypatch, **other):
    """As an earlier version of the rules might have written it."""
    as_json = Line.as_json
    with monkeypatch.context() as earlier:
        earlier.setattr(Line, "as_json", lambda line: as_json(line) | other)
        floor.deal(WIN)
    assert Round.objects.get().lines[0].items() >= other.items()


def test_a_reworded_reason_is_no_finding(floor, tmp_path, monkeypatch):
    deal_with_a_line_that_differs(floor, monkeypatch, reason="Twenty is more than eighteen.")
    for verdict in both(tmp_path):
        assert (verdict.rounds, verdict.findings) == (1, [])


@pytest.mark.parametrize(
    ("name", "value"), [("amount", "15.00"), ("stake", "5.00"), ("odds", "3:2"), ("outcome", "push"), ("hand", 2)]
)
def test_a_line_with_another_figure_is_a_finding(floor, tmp_path, monkeypatch, name, value):
    deal_with_a_line_that_differs(floor, monkeypatch, **{name: value})
    for verdict in both(tmp_path):
        (finding,) = verdict.findings
        recorded, again = finding.text.split("but the rules give")
        figure = f'"{name}":{json.dumps(value)}'
        assert figure in recorded
        assert figure not in again


def test_the_rebuilt_rows_in_memory_do_not_grow_with_the_history(floor, monkeypatch):
    for suit in "SHDC" * 6:
        floor.deal(f"T{suit} 9{suit} J{suit} stand Q{suit}")
    held, shelve = [], rebuilt.RebuiltBooks.shelve
    monkeypatch.setattr(journal_rows, "PAGE", 14)
    monkeypatch.setattr(rebuilt.RebuiltBooks, "shelve", lambda books: (held.append(len(books.rows)), shelve(books)))
    assert verify.verify_database().rounds == 24
    assert max(held[-8:]) <= 6
