"""Reads figures as people type them and pages write them: −1,000.50. `static/pitbook/typed.js` is its twin."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from payouts import Invalid, money

GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?")


def amount(text: str) -> int:
    """Hundredths."""
    advice = "Write one like 1,000 or 12.50."
    plain = _ungrouped(text, advice)
    if not money.DECIMAL.fullmatch(plain):
        raise _unread(text, "is not an amount", advice)
    if re.search(r"\.[0-9]{3}", plain):  # some write a thousand as 1.000
        raise _unread(text, "has more than two decimal places", advice)
    try:
        return money.read(plain)
    except Invalid as error:
        raise ValidationError(error.message) from None


def count(text: str) -> int:
    advice = "Write one like 40 or 1,000."
    plain = _ungrouped(text, advice)
    if not re.fullmatch(r"[0-9]{1,40}", plain):
        raise _unread(text, "is not a whole number", advice)
    return int(plain)


class Count(forms.IntegerField):
    """In a text box, since a browser's box for numbers drops a comma unseen, and makes 125 of 12,5."""

    widget = forms.TextInput({"inputmode": "numeric"})

    def to_python(self, value: Any) -> int | None:
        return None if value in self.empty_values else count(str(value))


def _ungrouped(text: str, advice: str) -> str:
    figure = text.strip().replace("−", "-")
    if re.fullmatch(r"[+-]?[0-9.]*,[0-9.,]*", figure) and not GROUPED.fullmatch(figure):
        raise _unread(text, "is unclear: a comma only separates thousands", advice)
    return figure.replace(",", "")


def _unread(text: str, fault: str, advice: str) -> ValidationError:
    return ValidationError(f"“{text.strip()[:40]}” {fault}. {advice}")
