"""The fields that requests are made of."""

from collections.abc import Iterable
from typing import Any

from django.db import models
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from payouts import RIDER_KINDS, Invalid, money
from payouts.limits import MOST_RIDERS, MOST_TOTAL, SEATS
from tables.models import MoneyField

AnyField = serializers.Field[Any, Any, Any, Any]

_AMOUNT = {"type": "string", "pattern": r"^-?[0-9]+(\.[0-9]{1,2})?$", "example": "25.00"}
# What `payouts.bets` reads. An answer's bet has no bounds or choices, so that a client outlives a change to them.
_RIDER = {
    "title": "NewRider",
    "type": "object",
    "properties": {
        "kind": {"enum": list(RIDER_KINDS)},
        "amount": _AMOUNT,
        "player": {"type": "integer", "minimum": 1, "description": "Whose a bystander's bet is."},
        "evens": {"type": "boolean", "description": "Holds a coupon to 1:1."},
    },
}
_BET = {
    "title": "NewBet",
    "type": "object",
    "required": ["seat", "main"],
    "properties": {
        "seat": {"type": "integer", "minimum": 1, "maximum": SEATS},
        "main": _AMOUNT,
        "side": {"type": "object", "additionalProperties": _AMOUNT, "example": {"21+3": "5"}},
        "riders": {"type": "array", "maxItems": MOST_RIDERS, "items": _RIDER},
    },
}


class Body(serializers.Serializer[Any]):
    """Refuses a key that it does not know, so that a misspelt one is not quietly dropped."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and (unknown := [name for name in data if name not in self.fields]):
            known = ", ".join(self.fields) or "none"
            raise serializers.ValidationError({unknown[0][:40]: [f"No such field. The fields are: {known}."]})
        return super().to_internal_value(data)


class Text(serializers.CharField):
    def __init__(self, max_length: int = 500, **options: Any) -> None:
        super().__init__(max_length=max_length, allow_blank=not options.get("required", True), **options)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Number(serializers.IntegerField):
    def __init__(self, least: int = 0, most: int = 10**6, **options: Any) -> None:
        super().__init__(min_value=least, max_value=most, **options)


class Id(Number):
    def __init__(self, **options: Any) -> None:
        super().__init__(1, 2**53, **options)


@extend_schema_field(_AMOUNT)
class Amount(AnyField):
    most = money.MOST

    def to_internal_value(self, data: Any) -> int:
        try:
            return money.read(data, most=self.most)
        except Invalid as error:
            raise serializers.ValidationError(error.message) from None


class Total(Amount):
    """What play has come to: a win, a tray or a drop."""

    most = MOST_TOTAL


class _Keyed(AnyField):
    """An object whose keys are read by a field too. Two spellings of one key are refused."""

    key: AnyField
    value: AnyField

    def to_internal_value(self, data: Any) -> dict[int, int]:
        if not isinstance(data, dict):
            raise serializers.ValidationError("Give an object.")
        read = {self.key.run_validation(key): self.value.run_validation(value) for key, value in data.items()}
        if len(read) < len(data):
            raise serializers.ValidationError("A key is given twice.")
        return read


@extend_schema_field(
    {"title": "Chips", "type": "object", "additionalProperties": {"type": "integer"}, "example": {"25": 40, "5": 60}}
)
class Chips(_Keyed):
    default_error_messages = {"required": "Nothing is counted yet. Say how many there are of a chip, even if it is 0."}
    key = Amount()
    value = serializers.IntegerField()


@extend_schema_field({"title": "BySeat", "type": "object", "additionalProperties": _AMOUNT, "example": {"1": "-10.00"}})
class BySeat(_Keyed):
    key = Number(1, SEATS)
    value = Total()


@extend_schema_field({"title": "Rules", "type": "object"})
class Rules(AnyField):
    """Passed on as it came, for `payouts` to read."""

    def to_internal_value(self, data: Any) -> Any:
        return data


@extend_schema_field({"type": "array", "minItems": 1, "maxItems": SEATS, "items": _BET})
class Bets(Rules):
    pass


class _Limit(Amount):
    """A field that was emptied is as null."""

    def to_internal_value(self, data: Any) -> Any:
        return None if data == "" else super().to_internal_value(data)


class OwnLimits(Body):
    min = _Limit(required=False, allow_null=True)
    max = _Limit(required=False, allow_null=True)


class SideLimits(serializers.DictField):
    def __init__(self) -> None:
        advice = "By side bet. What is left out stays, and null goes back to `min_side` or `max_side`."
        super().__init__(child=OwnLimits(allow_null=True), required=False, help_text=advice)


@extend_schema_field(
    {"title": "Seen", "type": "object", "additionalProperties": {"type": "string", "maxLength": 10_000}}
)
class Seen(serializers.DictField):
    """What the caller last saw of the thing that it changes, for `require_as_seen`."""

    def __init__(self) -> None:
        advice = "Values as last seen, as text. If one has changed since, the act is refused as `changed_meanwhile`."
        super().__init__(child=Text(10_000, required=False), required=False, help_text=advice)


class SecondSignature(Body):
    """A second person's badge and PIN; or `ask`, to hold the act until one grants it from their own screen."""

    badge = Text(30, required=False)
    pin = Text(64, required=False)
    summary = Text(10_000, required=False, help_text="What they read. Their PIN signs for nothing else.")
    ask = serializers.BooleanField(required=False)
    preview = serializers.BooleanField(
        required=False, help_text="Alone: as with no `approval`, but a refusal for want of one is not recorded."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        is_blank = attrs.keys() <= {"summary"}
        if is_blank or ("badge" in attrs) != ("pin" in attrs):
            raise serializers.ValidationError("The one who signs gives both a badge and a PIN.")
        if attrs != {"ask": True} and attrs.keys() - {"summary"} != {"badge", "pin"}:
            raise serializers.ValidationError("Give a badge and a pin, or ask: true, or preview: true.")
        return attrs


def fields_of(model: type[models.Model], names: Iterable[str]) -> dict[str, Any]:
    """Optional fields for a model's settings. The action checks their values."""
    fields: dict[str, Any] = {}
    for field in (field for field in model._meta.fields if field.name in names):
        options: dict[str, Any] = {"required": False, "help_text": field.help_text or None}
        if isinstance(field, MoneyField):
            fields[field.name] = Amount(**options)
        elif isinstance(field, models.ForeignKey):
            fields[field.name] = one_of(field.related_model, allow_null=field.null, **options)
        elif field.choices:
            fields[field.name] = serializers.ChoiceField(list(field.choices), allow_blank=field.blank, **options)
        elif isinstance(field, models.BooleanField):
            fields[field.name] = serializers.BooleanField(**options)
        elif isinstance(field, models.IntegerField):
            fields[field.name] = Number(**options)
        elif field.max_length:
            fields[field.name] = Text(field.max_length, **options)
    return fields


def one_of(model: Any, **options: Any) -> AnyField:
    return serializers.PrimaryKeyRelatedField(queryset=model.objects.all(), pk_field=Id(), **options)
