"""Every round in rounds/ gets the answer written beside it."""

import json
from pathlib import Path

import pytest

from payouts.replay import answer_line

FILES = sorted(Path(__file__).with_name("rounds").glob("*.jsonl"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_round_gets_its_expected_answer(path):
    expected, answered = {}, {}
    for line in path.read_text(encoding="utf-8").splitlines():
        written, answer = json.loads(line), json.loads(answer_line(line))
        expected[written["id"]] = written["expect"]
        answered[answer["id"]] = {key: answer.get(key) for key in written["expect"]}
    assert expected
    assert answered == expected
