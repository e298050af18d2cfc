"""Strategies that damage something valid, which reaches deeper into a parser than noise does."""

import copy

from hypothesis import strategies as st

NUMBERS = ["0", "-1", "1e400", "1e-400", "NaN", "inf", "9" * 30, "9" * 5000, "4294967296", "1048576", "٣", "²", "1_0"]
WORDS = st.sampled_from([*NUMBERS, "", " ", ":", "??", "3:2", "0:0", "0.5", "\0", "\ud800", "ſ", "İ"]) | st.text(
    max_size=9
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 25) | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=4,
)


def _places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


@st.composite
def changed(draw, value):
    """A JSON value with one part, at any depth, replaced or removed."""
    value = copy.deepcopy(value)
    places = list(_places(value))
    holder, key = places[draw(st.integers(0, len(places) - 1))]
    if draw(st.integers(0, 5)) == 5:
        del holder[key]
    else:
        holder[key] = draw(JSON)
    return value


@st.composite
def spliced(draw, raw, pieces=()):
    """Bytes with up to three short runs replaced."""
    words = WORDS.map(lambda word: word.encode(errors="surrogatepass"))
    chance = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(1, 3))):
        at, piece = chance.randint(0, len(raw)), draw(st.sampled_from([b"", *pieces]) | words | st.binary(max_size=4))
        raw = raw[:at] + piece + raw[at + chance.choice([0, 1, len(piece), 8]) :]
    return raw
