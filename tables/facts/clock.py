"""Someone's word that the clock is right."""

from tables.facts.base import Fact


class ClockConfirmed(Fact, frozen=True, kw_only=True):
    """The record's own time is the one confirmed."""

    kind = "clock_confirmed"
