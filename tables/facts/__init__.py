"""What records say: one class for each kind, with its effect on the books.

A stored fact is read for years. Never change what a released one holds or does: add a new `version`.
"""

from tables.facts import (
    cards,
    clock,
    counts,
    exports,
    house,
    imports,
    markers,
    oversight,
    periods,
    players,
    printings,
    pruning,
    ratings,
    reader,
    remedies,
    rounds,
    seats,
    shoes,
    slips,
    table,
    troubles,
    verifications,
)
from tables.facts.base import KINDS, Fact

__all__ = [
    "KINDS",
    "Fact",
    "cards",
    "clock",
    "counts",
    "exports",
    "house",
    "imports",
    "markers",
    "oversight",
    "periods",
    "players",
    "printings",
    "pruning",
    "ratings",
    "reader",
    "remedies",
    "rounds",
    "seats",
    "shoes",
    "slips",
    "table",
    "troubles",
    "verifications",
]
