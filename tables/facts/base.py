"""What every fact has: a kind, a version, a JSON form and an effect."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, ClassVar, Self, get_args, get_type_hints

import msgspec

from payouts import money
from tables.books import Books

Money = Annotated[int, "money"]
"""Hundredths in Python, and decimal text in a record."""
BySeat = dict[str, Money]
Chips = Annotated[dict[str, int], msgspec.Meta(title="Chips")]
"""How many there are of each denomination: {"25.00": 40}."""

KINDS: dict[tuple[str, int], type["Fact"]] = {}


class Fact(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Its `kind` and the names of its fields are what a record stores. A class without a `kind` is never stored.

    A field left at its default is left out of the record, so defaults are always empty, false or zero.
    """

    kind: ClassVar[str]
    version: ClassVar[int] = 1

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            KINDS[cls.kind, cls.version] = cls

    def apply(self, books: Books) -> None:
        """Change the books. It judges nothing, and reads only the fact and the books."""

    def as_json(self) -> dict[str, Any]:
        return _convert(type(self), msgspec.to_builtins(self), money.text)

    @classmethod
    def from_json(cls, facts: dict[str, Any]) -> Self:
        return msgspec.convert(_convert(cls, dict(facts), hundredths), cls)

    def copy_to(self, row: object) -> None:
        for name in self.__struct_fields__:
            setattr(row, _attribute(row, name), getattr(self, name))

    @classmethod
    def copied_from(cls, row: object) -> Self:
        return cls(**{name: getattr(row, _attribute(row, name)) for name in cls.__struct_fields__})


def hundredths(text: str) -> int:
    """Read back what `money.text` wrote."""
    return int(text.replace(".", ""))


def _attribute(row: object, name: str) -> str:
    return f"{name}_id" if f"{name}_id" in vars(row) else name


def _convert(kind: type[Fact], facts: dict[str, Any], convert: Callable[[Any], Any]) -> dict[str, Any]:
    for name in _money_fields(kind):
        match facts.get(name):
            case dict(amounts):
                facts[name] = {key: convert(amount) for key, amount in amounts.items()}
            case list(amounts):
                facts[name] = [convert(amount) for amount in amounts]
            case int(amount) | str(amount):
                facts[name] = convert(amount)
    return facts


@cache
def _money_fields(kind: type[Fact]) -> list[str]:
    hints = get_type_hints(kind, include_extras=True)
    return [name for name, hint in hints.items() if Money in (hint, *get_args(hint))]
