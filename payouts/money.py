"""Money: whole hundredths inside, decimal text outside."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from math import gcd

from payouts.errors import Invalid, quote
from payouts.limits import MOST

__all__ = ["MOST", "cut", "read", "read_back", "shown", "text"]

DECIMAL = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)")
PLACES = tuple(f".{hundredths:02}" for hundredths in range(100))  # quicker to look up than to format


def read(value: object, *, most: int = MOST) -> int:
    """Hundredths from decimal text, an int or a Decimal. Nothing is ever rounded."""
    sign, digits, exponent = _decimal(value).as_tuple()
    figures = "".join(map(str, digits)).rstrip("0")
    if not figures:
        return 0
    # By digits, since Decimal's arithmetic rounds to the caller's context and overflows on 1e999999999.
    zeros = int(exponent) + len(digits) - len(figures) + 2
    if zeros < 0:
        raise Invalid(f"{quote(value)} has more than two decimal places.")
    if len(figures) + zeros > len(str(most)) or int(figures) * 10**zeros > most:
        raise Invalid(f"{quote(value)} is too large. An amount is at most {shown(most)}.")
    amount: int = int(figures) * 10**zeros
    return -amount if sign else amount


def _decimal(value: object) -> Decimal:
    if isinstance(value, str) and DECIMAL.fullmatch(value.strip()):
        return Decimal(value.strip())
    if isinstance(value, int) and not isinstance(value, bool):
        return Decimal(value)
    if isinstance(value, Decimal) and value.is_finite():
        return value
    if isinstance(value, float):
        raise Invalid(f'{quote(value)} is a float, which is not exact. Write an amount as text: "37.50".')
    raise Invalid(f'{quote(value)} is not an amount. Write one like "25" or "37.50".')


def text(amount: int) -> str:
    """Hundredths as decimal text with two places."""
    if amount < 0:
        return f"-{text(-amount)}"
    return f"{amount // 100}{PLACES[amount % 100]}"


def read_back(written: str) -> int:
    """Hundredths from what `text` wrote. A win has no limit, though every stake has."""
    return int(written.replace(".", ""))


def shown(amount: int) -> str:
    """Hundredths as a page or a message writes them: −1,234.50."""
    if amount < 0:
        return f"−{shown(-amount)}"
    return f"{amount // 100:,}{PLACES[amount % 100]}"


def cut(amount: int, chips: Iterable[int]) -> list[tuple[int, int]]:
    """The (chip, count) stacks that pay an amount exactly, large chips first. Empty if none do."""
    sizes = sorted({chip for chip in chips if chip > 0}, reverse=True)

    @cache
    def stacks(rest: int, start: int) -> tuple[tuple[int, int], ...] | None:
        if rest == 0:
            return ()
        if start == len(sizes):
            return None
        unit = gcd(*sizes[start:])
        if rest % unit:
            return None
        chip = sizes[start]
        most = rest // sizes[start]
        # Among chip/unit smaller chips, some add up to whole large ones: so no need to give back more.
        give_back = sizes[start + 1] // unit if start + 1 < len(sizes) else 0
        for count in range(most, max(most - give_back, 0) - 1, -1):
            smaller = stacks(rest - count * chip, start + 1)
            if smaller is not None:
                return ((chip, count), *smaller) if count else smaller
        return None

    if amount <= 0:
        return []
    return list(stacks(amount, 0) or ())
