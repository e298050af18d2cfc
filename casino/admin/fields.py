"""Form fields for what is stored one way and typed another, and the admin's look for every field."""

import re
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from unfold import widgets

from payouts import money
from tables import typed


def read_amount(text: str, least: int = 0) -> int:
    amount = typed.amount(text)
    if amount < least:
        raise ValidationError(f"It must be at least {money.shown(least)}.")
    return amount


class Amount(forms.Field):
    """Hundredths, typed as decimal text."""

    def __init__(self, *, least: int = 0, **options: Any) -> None:
        super().__init__(**options)
        self.least = least

    def prepare_value(self, value: Any) -> Any:
        return money.shown(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        return read_amount(value, self.least) if value else None

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"inputmode": "decimal"}


class Percentage(forms.Field):
    """Millionths, typed as a percentage."""

    def prepare_value(self, value: Any) -> Any:
        return f"{Decimal(value).scaleb(-4).normalize():f}" if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        text = (value or "").removesuffix("%").strip()
        if not text:
            return None
        if not re.fullmatch(r"[0-9]{1,3}|[0-9]{0,3}\.[0-9]{1,4}", text) or Decimal(text) > 100:
            raise ValidationError("Give a percentage from 0 to 100, such as 1.25, with up to four decimal places.")
        return int(Decimal(text).scaleb(4))


class Chips(forms.Field):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(money.text, value)) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[int]:
        text = re.sub(r"(?<=[0-9]),000(?![0-9])", "000", value or "")  # no chip is worth 000
        if (unclear := re.search(r"[0-9.]+,[0-9.]+", text)) and re.search(r"[\s;]", text.strip()):
            raise ValidationError(f"“{unclear[0]}” may be one chip or two. Write them as in 2.50, 25, 2500.")
        return sorted(read_amount(chip, least=1) for chip in _items(text))


class Shifts(forms.Field):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[str]:
        return [start.zfill(5) for start in _items(value)]


class Lines(forms.Field):
    """A list of texts, typed one to a line."""

    widget = forms.Textarea({"rows": 3})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[str]:
        text = forms.CharField(required=False).clean(value)
        return [line.strip() for line in text.splitlines() if line.strip()]


def as_count(field: forms.IntegerField) -> typed.Count:
    """A model's whole number. Its bounds are checked by the model."""
    return typed.Count(label=field.label, help_text=field.help_text, required=field.required, initial=field.initial)


def _items(text: str | None) -> list[str]:
    return re.findall(r"[^\s,;]+", text or "")


def dress(field: forms.Field) -> None:
    """Swap a field's widget for Unfold's of the same kind."""
    old = field.widget
    match old:
        case forms.HiddenInput():
            return
        case forms.CheckboxInput():
            field.widget = widgets.UnfoldBooleanWidget(old.attrs)
        case forms.CheckboxSelectMultiple():
            field.widget = widgets.UnfoldAdminCheckboxSelectMultipleWidget(choices=old.choices)
        case forms.Select():
            field.widget = widgets.UnfoldAdminSelectWidget(choices=old.choices)
        case forms.Textarea():
            field.widget = widgets.UnfoldAdminTextareaWidget(old.attrs)
        case _:
            kind = "date" if isinstance(old, forms.DateInput) else getattr(old, "input_type", "text")
            field.widget = widgets.UnfoldAdminTextInputWidget({"type": kind, "autocomplete": "off", **old.attrs})
    field.widget.is_required = field.required
