"""Each table's open round as this process last ran it, so that a tap need not run it again from its first card.

A round is a pure function of its grounds and its entries. So one that is kept serves any row that goes on from it,
whether or not its own entries were ever stored.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from msgspec import json

import payouts
from tables.models import Round

_kept: dict[tuple[int, bool], "Replay"] = {}
"""By table, and by whether it was run against the shoe."""


class Replay(NamedTuple):
    """It is its holder's alone, until they `keep` it."""

    place: tuple[int, bool]
    grounds: tuple[payouts.Rules, bytes]
    played: payouts.Round

    def keep(self) -> None:
        if not self.played.settled:
            _kept[self.place] = self


def resume(round: Round, rules: payouts.Rules, gone: Mapping[str, int] | None = None) -> Replay:
    """As `round.replay`."""
    place = round.table_id, gone is not None
    grounds = rules, json.encode([round.bets, round.banker, gone])
    kept = _kept.pop(place, None)
    if kept and kept.grounds == grounds:
        with suppress(payouts.Refusal):  # a replay raises it with its place
            if _catch_up(kept.played, round.play.split()):
                return kept
    return Replay(place, grounds, round.replay(rules, gone))


def _catch_up(played: payouts.Round, entries: list[str]) -> bool:
    """Whether the entries go on from its own."""
    own = list(played.entries)
    if entries[: len(own)] != own:
        return False
    for entry in entries[len(own) :]:
        played.enter(entry)
    return True
