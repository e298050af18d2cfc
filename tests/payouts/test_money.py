"""Amounts are read exactly or not at all, and are cut into chips wherever they can be."""

import random
from decimal import Decimal

import pytest

from payouts import Invalid, money


@pytest.mark.parametrize(
    ("value", "amount"),
    [
        ("37.5", 3750),
        (" -0.05 ", -5),
        ("+.5", 50),
        ("10.500", 1050),
        ("-0", 0),
        (25, 2500),
        (Decimal("1E+2"), 10_000),
        (Decimal("0E+999999999"), 0),
        ("10000000000", money.MOST),
    ],
)
def test_read(value, amount):
    assert money.read(value) == amount
    assert money.read(money.text(amount)) == amount


@pytest.mark.parametrize(
    ("cause", "values"),
    [
        ("not an amount", ["", ".", "1,000", "1_000", "1e2", "NaN", "١٠", "²", True, None, [], Decimal("sNaN")]),
        ("decimal places", ["0.001", "10." + "0" * 40 + "1", Decimal("1E-999999999")]),
        ("too large", ["10000000000.01", "-10000000001", "9" * 5000, 10**5000, Decimal("1E+999999999")]),
        ("float", [0.1]),
    ],
)
def test_what_cannot_be_read_says_why(cause, values):
    for value in values:
        with pytest.raises(Invalid, match=cause):
            money.read(value)


def test_cut_takes_large_chips_first_but_gives_them_back_to_come_out_exact():
    assert money.cut(3750, [100, 250, 500, 2500]) == [(2500, 1), (500, 2), (250, 1)]
    assert money.cut(300, [250, 100]) == [(100, 3)]
    assert money.cut(550, [500, 250, 100]) == [(250, 1), (100, 3)]
    assert money.cut(money.MOST + 1, [10_000, 2500, 500, 250, 100]) == []
    assert money.cut(150, [250, 100]) == money.cut(0, [100]) == money.cut(100, []) == []


def test_cut_finds_a_way_whenever_there_is_one():
    chance = random.Random(1)
    for _ in range(60):
        chips, payable = chance.sample(range(2, 40), chance.randint(1, 4)), {0}
        for amount in range(1, 200):
            if any(amount - chip in payable for chip in chips):
                payable.add(amount)
            paid = sum(chip * count for chip, count in money.cut(amount, chips))
            assert paid == (amount if amount in payable else 0)
