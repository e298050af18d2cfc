"""Whatever a rule set, a bet or an entry holds, it is read or refused in words, and what is read reads back."""

import json
import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import payouts
from payouts import GAMES, Invalid, Refusal
from payouts.replay import answer_line
from tests.fuzz.effort import fuzz
from tests.fuzz.mutations import WORDS, changed, spliced
from tests.payouts.table import again, any_round, state

VERBS = ["hit", "double", "buy", "split", "insure", "even", "surrender", "show", "burn", "extra", "dead", "AS", "10h"]
ENTRIES = st.lists(st.sampled_from([*VERBS, "1", "2", "5", "KD,2C"]) | WORDS, min_size=1, max_size=3).map(":".join)


@pytest.fixture(params=GAMES, scope="module")
def rounds(request):
    chance = random.Random(request.param)
    return st.sampled_from([any_round(request.param, chance) for _ in range(6)])


def written(round_):
    bets = [bet.as_json() for bet in round_.bets]
    return {"rules": round_.rules.as_json(), "bets": bets, "banker": round_.banker, "play": " ".join(round_.entries)}


@fuzz(50)
@given(st.data())
def test_a_rule_set_is_refused_or_reads_back_the_same(rounds, data):
    options = data.draw(changed(data.draw(rounds).rules.as_json()))
    with suppress(Invalid):
        options = payouts.read_rules(options)
    if isinstance(options, payouts.Rules):
        assert payouts.read_rules(options.as_json()) == options
        assert options.sign()


@fuzz(50)
@given(st.data(), ENTRIES)
def test_an_entry_is_refused_and_changes_nothing_or_is_kept_in_a_form_that_replays(rounds, data, entry):
    whole = data.draw(rounds)
    round_ = again(whole, whole.entries[: data.draw(st.integers(0, len(whole.entries)))])
    before = state(again(round_, round_.entries))
    try:
        round_.enter(entry)
    except Refusal:
        assert state(round_) == before
    else:
        assert state(again(round_, " ".join(round_.entries).split())) == state(round_)


@fuzz(50)
@given(st.data())
def test_a_damaged_line_gets_a_short_answer(rounds, data):
    round_ = written(data.draw(rounds))
    as_text = spliced(json.dumps(round_).encode()).map(lambda raw: raw.decode(errors="replace"))
    answer = json.loads(answer_line(data.draw(changed(round_).map(json.dumps) | as_text)))
    assert answer["status"] in ("settled", "open", "refused", "invalid")
    assert len(answer.get("message", "")) < 600
