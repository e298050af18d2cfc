"""Planting mistakes and cheats in the play, and keeping the list of them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, Any

import payouts
from casino.simulator import betting, mistakes
from casino.simulator.cheats import COUNTER_STAYS, FAVOURS, LUCKY_STAYS, MISSING_TENS, STACKED
from casino.simulator.floor import Waits
from payouts import money
from tables import models

if TYPE_CHECKING:
    from casino.simulator.table import SimulatedTable


@dataclass(frozen=True, slots=True, kw_only=True)
class Planted:
    """`variance` is what it adds to the table's. The people and the shoe are given by their ids in the books."""

    kind: str
    table: str
    day: date
    variance: int = 0
    round: int | None = None
    dealer: int | None = None
    player: int | None = None
    shoe: int | None = None

    def as_json(self) -> dict[str, Any]:
        ids = {name: id for name in ("round", "dealer", "player", "shoe") if (id := getattr(self, name))}
        where = {"kind": self.kind, "table": self.table, "day": self.day.isoformat()}
        return where | {"variance": money.text(self.variance)} | ids


@dataclass
class _DayAtTable:
    """The mistakes still to be made, and the rounds until the next."""

    mistakes: list[mistakes.Mistake]
    wait: int = 0


@dataclass
class Faults:
    """Each table that the house banks has every mistake once a day. The cheats keep to the table `watched`."""

    watched: str
    cover: float = 0
    spacing: int = 60  # the most rounds between two mistakes
    planted: list[Planted] = field(default_factory=list)
    set_apart: set[int] = field(default_factory=set)  # players who come only to cheat

    def __post_init__(self) -> None:
        self._days: dict[tuple[str, date], _DayAtTable] = {}
        self._counter: models.Player | None = None
        self._friend: models.Player | None = None
        self._crook: int | None = None
        self._lucky: models.Player | None = None

    def variances(self) -> Counter[str]:
        totals: Counter[str] = Counter()
        for fault in self.planted:
            totals[fault.table] += fault.variance
        return totals

    def before_bets(self, table: "SimulatedTable") -> None:
        if table.code != self.watched or not table.game.shoe.cut_card:
            return
        seats, self._crook = table.seats, self._crook or table.dealer.id
        self._counter, self._friend = self._counter or self._recruit(table), self._friend or self._recruit(table)
        here = {player.id for player in seats.values()}
        counter_due = not self._has("counter", table.day)
        if self._counter and counter_due and self._counter.pk not in here and (player := seats.sit(self._counter)):
            player.betting, player.stay = betting.counting(self.cover), COUNTER_STAYS
            player.unit, player.hunches, player.side_bet = 10_00, 0, 0
            seats.cover(next(seat for seat in seats if seats[seat] is player), 600_00)
            self._note("counter", table, player=player.id)
        friend_due = table.dealer.id == self._crook and len(seats) > 1
        if self._friend and friend_due and self._friend.pk not in here and (player := seats.sit(self._friend)):
            player.betting, player.unit, player.stay = betting.flat, 25_00, 80
            if not self._has("favouring_dealer"):
                self._note("favouring_dealer", table, dealer=self._crook, player=player.id)
        if table.game.shoe.rules.side_bets and not self._has("stacked_side_bet"):
            self._lucky = self._lucky or self._recruit(table)
            if self._lucky and (player := seats.sit(self._lucky)):
                player.betting, player.stay, player.side_bet = betting.flat, LUCKY_STAYS, table.row.min_side
                player.chips = 60 * player.unit  # from another table, and enough to stay
                self._note("stacked_side_bet", table, player=player.id)

    def before_deal(self, table: "SimulatedTable", bets: Sequence[payouts.Bet]) -> None:
        for place, bet in enumerate(bets):
            lucky = self._lucky and table.seats[bet.seat].id == self._lucky.pk
            if lucky and bet.side and table.chance.random() < STACKED:
                table.game.shoe.stack(next(iter(bet.side)), place, len(bets))

    def after_shuffle(self, table: "SimulatedTable") -> None:
        shoe = table.game.shoe
        if table.code == self.watched and shoe.cut_card and shoe.rules.decks >= 6 and not self._has("tens_missing"):
            shoe.remove_tens(MISSING_TENS)
            self._note("tens_missing", table, shoe=table.game.shoe_id)

    def play(self, table: "SimulatedTable", round: payouts.Round, seconds: float) -> Waits:
        """Key and pay a round, with a fault if one is due and the round lends itself to it."""
        chance, dealer = table.chance, table.dealer.id
        friend = next((n for n, p in table.seats.items() if self._friend and p.id == self._friend.pk), None)
        if friend and dealer == self._crook and round.net[friend] < 0 and chance.random() < FAVOURS:
            favour = chance.choice(mistakes.FAVOURS)
            if act := favour(table, round, seconds, friend):
                yield from act.waits
                self._note(
                    favour.__name__, table, round=table.game.number, dealer=dealer, player=table.seats[friend].id
                )
                return
        if (table.code, table.day) not in self._days:
            due = [] if round.banker else chance.sample(mistakes.HONEST, len(mistakes.HONEST))
            self._days[table.code, table.day] = _DayAtTable(due, chance.randint(1, self.spacing))
        today = self._days[table.code, table.day]
        today.wait -= 1
        if today.mistakes and today.wait <= 0:
            mistake, seat = today.mistakes[-1], chance.choice(round.bets).seat
            if act := mistake(table, round, seconds, seat):
                yield from act.waits
                today.mistakes.pop()
                today.wait = chance.randint(1, self.spacing)
                self._note(mistake.__name__, table, variance=act.variance, round=table.game.number, dealer=dealer)
                return
        yield from table.game.play_fairly(round, seconds)

    def _recruit(self, table: "SimulatedTable") -> models.Player | None:
        if player := table.seats.free_regular():
            self.set_apart.add(player.pk)
        return player

    def _has(self, kind: str, day: date | None = None) -> bool:
        return any(fault.kind == kind and day in (None, fault.day) for fault in self.planted)

    def _note(self, kind: str, table: "SimulatedTable", **details: Any) -> None:
        self.planted.append(Planted(kind=kind, table=table.code, day=table.day, **details))
