"""Reads money as people write it: with a sign of its currency, in brackets, and with either decimal mark."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from casino.imports.cells import Ambiguous, only, text
from payouts import Invalid, money
from payouts.errors import quote

MARKS = ("point", "comma")
CURRENCY = r"[A-Z]{0,2}[$€£¥₹₩₱₽₺]|(?<![A-Za-z])(?:[A-Z]{3}|kr\.?|zł|Kč|Ft|Fr\.?)(?![A-Za-z])"
FORMS = {
    mark: re.compile(
        rf"([0-9]*|[1-9][0-9]{{0,2}}(?:[{group} '’][0-9]{{3}})+|[1-9][0-9]?(?:{group}[0-9]{{2}})+{group}[0-9]{{3}})"
        rf"(?:[{point}]([0-9]*|-))?"
    )
    for mark, point, group in (("point", ".", ","), ("comma", ",", r"\."))
}
PLAIN = re.compile(r"([0-9]{1,10})\.([0-9]{2})")  # the usual form, which needs none of the rest
NOISE = Decimal("0.000001")  # what a spreadsheet's binary arithmetic leaves on a sum


def currency(cell: object) -> str:
    if not isinstance(cell, str) or PLAIN.fullmatch(cell):
        return ""
    found = re.search(CURRENCY, cell)
    return found[0] if found and readings(cell) else ""


@lru_cache(maxsize=2**16)
def readings(written: str) -> dict[str, Decimal]:
    """What a text is worth under each decimal mark with which it can be read."""
    bare = re.sub("[−–—]", "-", unicodedata.normalize("NFKC", written))
    bare = re.sub(CURRENCY, "", bare, count=1).strip()
    if bare == "-":  # an accountant's zero
        return dict.fromkeys(MARKS, Decimal(0))
    if re.fullmatch(r"[+-]?[0-9]([.,][0-9]+)?[eE][+-]?[0-9]{1,2}", bare):
        return dict.fromkeys(MARKS, Decimal(bare.replace(",", ".")))
    negative = re.fullmatch(r"\((.*)\)|-(.*)|(.*[0-9] ?)-", bare)
    if negative:
        return _signed("-", "".join(negative.groups("")).strip())
    return _signed("+", bare.removeprefix("+").strip())


def _signed(sign: str, digits: str) -> dict[str, Decimal]:
    if not re.search("[0-9]", digits):
        return {}
    found = {}
    for mark, form in FORMS.items():
        if parts := form.fullmatch(digits):
            units = re.sub("[^0-9]", "", parts[1])
            fraction = (parts[2] or "").strip("-")
            found[mark] = Decimal(f"{sign}0{units}.{fraction}")
    return found


def shows(cell: object) -> str | None:
    """The decimal mark, if the cell can be read with only one."""
    if not isinstance(cell, str):
        return None
    if PLAIN.fullmatch(cell):
        return "point"
    return only(readings(cell))


def read(cell: object, mark: str | None, *, in_commas: bool = False) -> int:
    """Hundredths. A file that separates its cells with commas, or writes $ or £, does not mean 20 by 20,000."""
    written = text(cell)
    if plain := PLAIN.fullmatch(written):
        return int(plain[1] + plain[2])
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return _hundredths(Decimal(written))
    found = readings(written)
    if not found:
        raise Invalid(f"{quote(written)} is not an amount. Write one like 1234.50.")
    if len(set(found.values())) == 1:
        return _hundredths(next(iter(found.values())))
    if not mark and "," in written and (in_commas or currency(written) in ("$", "£")):
        mark = "point"
    if not mark:
        either = " or ".join(f"{found[mark].normalize():f}" for mark in MARKS)
        raise Ambiguous(f"{quote(written)} may be {either}.", "decimal")
    return _hundredths(found[mark])


def read_count(cell: object, mark: str | None, *, in_commas: bool = False) -> int:
    written = text(cell)
    if currency(written):
        raise Invalid(f"{quote(written)} is an amount. Give how many there are.")
    if readings(written):
        count, fraction = divmod(read(cell, mark, in_commas=in_commas), 100)
        if not fraction:
            return count
    raise Invalid(f"{quote(written)} is not a whole number.")


def _hundredths(amount: Decimal) -> int:
    if amount.is_finite() and amount.adjusted() < 15:
        near = round(amount, 2)
        if abs(amount - near) < NOISE:
            return money.read(near)
    return money.read(amount)
