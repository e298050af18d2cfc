"""The order of names."""

import pytest

from tables.ordering import natural


@pytest.mark.parametrize(
    "in_order",
    [
        ["7", "BJ", "BJ2", "BJ2A", "BJ10", "BJ10-2", "BJ10-10", "RL1"],
        ["Dana", "Émile", "eve", "Łukasz", "Mia", "Ødegård", "O'Neil", "Zoë", "王"],
        ["", "Dealer 02", "Dealer 2", "Dealer 9", "Dealer 10"],
    ],
)
def test_numbers_go_by_size_and_accents_with_their_letters(in_order):
    backwards = in_order[::-1]
    assert sorted(backwards, key=natural) == in_order
