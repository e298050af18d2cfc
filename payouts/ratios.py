"""Posted odds, such as 3:2."""

import re
from fractions import Fraction

from msgspec import Struct

from payouts.errors import Invalid, quote
from payouts.limits import MOST_ODDS


class Odds(Struct, frozen=True):
    """`win` is paid for each `per` staked."""

    win: int
    per: int = 1

    def __str__(self) -> str:
        return f"{self.win}:{self.per}"

    def __float__(self) -> float:
        return self.win / self.per

    @property
    def ratio(self) -> Fraction:
        return Fraction(self.win, self.per)


EVENS = Odds(1)
DOUBLE = Odds(2)
HALF = Odds(1, 2)


def read_odds(value: object) -> Odds:
    if isinstance(value, str) and (match := re.fullmatch(r" *([0-9]{1,9}) *: *([0-9]{1,9}) *", value)):
        win, per = map(int, match.groups())
        if 1 <= win <= MOST_ODDS and 1 <= per <= MOST_ODDS:
            return Odds(win, per)
    raise Invalid(f'Odds are two whole numbers from 1 to {MOST_ODDS}, like "3:2", not {quote(value)}.')
