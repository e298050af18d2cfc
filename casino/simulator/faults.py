"""Planting mistakes and cheats in the play, and keeping the list of them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

import payouts
from casino.simulator import betting, mistakes
from casino.simulator.cheats import COUNTER_STAYS, FAVOURS, LUCKY_STAYS, MISSING_TENS, STACKED
from casino.simulator.croupier import Croupier
from casino.simulator.floor import Waits
from casino.simulator.mistakes import Dealt, Mistake
from casino.simulator.seating import Seating
from casino.simulator.station import Station
from payouts import money
from tables import models

MISCOUNT = 100_00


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
        ids = {"round": self.round, "dealer": self.dealer, "player": self.player, "shoe": self.shoe}
        return {
            "kind": self.kind,
            "table": self.table,
            "day": self.day.isoformat(),
            "variance": money.text(self.variance),
            **{name: id for name, id in ids.items() if id},
        }


@dataclass
class _DayAtTable:
    """The mistakes still to be made, and the rounds until the next."""

    mistakes: list[Mistake]
    wait: int = 0


@dataclass
class Faults:
    """Each table that the house banks has every mistake once a day. The cheats keep to the table `watched`."""

    watched: str
    cover: float = 0
    favours: float = FAVOURS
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

    def before_bets(self, croupier: Croupier) -> None:
        """Bring in whichever cheats are due."""
        station = croupier.station
        if station.code != self.watched or not croupier.shoe.cut_card:
            return
        self._crook = self._crook or station.dealer.id
        self._counter = self._counter or self._recruit(croupier.seats)
        self._friend = self._friend or self._recruit(croupier.seats)
        self._seat_counter(station, croupier.seats)
        self._seat_friend(station, croupier.seats)
        if croupier.shoe.side_bet_to_stack and not self._has("stacked_side_bet"):
            self._seat_lucky_player(station, croupier.seats)

    def before_deal(self, croupier: Croupier, bets: Sequence[payouts.Bet]) -> None:
        """Now and then, stack the cards for the lucky player."""
        lucky_seat = croupier.seats.seat_of(self._lucky)
        side_bet = croupier.shoe.side_bet_to_stack
        if not lucky_seat or not side_bet:
            return
        for place, bet in enumerate(bets):
            if bet.seat == lucky_seat and side_bet in bet.side and croupier.station.chance.random() < STACKED:
                croupier.shoe.stack(side_bet, place, len(bets))

    def on_new_shoe(self, croupier: Croupier) -> None:
        shoe = croupier.shoe
        if croupier.station.code != self.watched or self._has("tens_missing"):
            return
        if shoe.cut_card and shoe.rules.decks >= 6:
            shoe.remove_tens(MISSING_TENS)
            self._note("tens_missing", croupier.station, shoe=croupier.shoe_id)

    def miscount(self, station: Station) -> int:
        """By how much the first count of a box is over. A recount puts it right."""
        if station.code != self.watched:
            return 0
        self._note("box_miscounted", station)
        return MISCOUNT

    def key_and_pay(self, dealt: Dealt) -> Waits:
        """With a fault, if one is due and the round lends itself to it."""
        return self._favour(dealt) or self._accident(dealt) or dealt.croupier.key_and_pay(dealt.played, dealt.seconds)

    def _favour(self, dealt: Dealt) -> Waits | None:
        station = dealt.croupier.station
        seat = dealt.croupier.seats.seat_of(self._friend)
        if not seat or station.dealer.id != self._crook or dealt.played.net[seat] >= 0:
            return None
        if station.chance.random() >= self.favours:
            return None
        favour = station.chance.choice(mistakes.CROOKED)
        act = favour.attempt(dealt, seat)
        if not act:
            return None

        def carry_out() -> Waits:
            yield from act.waits
            friend = dealt.croupier.seats[seat]
            self._note(favour.kind, station, round=dealt.croupier.round_number, dealer=self._crook, player=friend.id)

        return carry_out()

    def _accident(self, dealt: Dealt) -> Waits | None:
        station = dealt.croupier.station
        today = self._today(dealt)
        today.wait -= 1
        if not today.mistakes or today.wait > 0:
            return None
        mistake = today.mistakes[-1]
        seat = station.chance.choice(dealt.played.bets).seat
        act = mistake.attempt(dealt, seat)
        if not act:
            return None

        def carry_out() -> Waits:
            yield from act.waits
            today.mistakes.pop()
            today.wait = station.chance.randint(1, self.spacing)
            number = dealt.croupier.round_number
            self._note(mistake.kind, station, variance=act.variance, round=number, dealer=station.dealer.id)

        return carry_out()

    def _today(self, dealt: Dealt) -> _DayAtTable:
        station = dealt.croupier.station
        key = (station.code, station.day)
        if key not in self._days:
            due = [] if dealt.played.banker else station.chance.sample(mistakes.HONEST, len(mistakes.HONEST))
            self._days[key] = _DayAtTable(due, wait=station.chance.randint(1, self.spacing))
        return self._days[key]

    def _seat_counter(self, station: Station, seats: Seating) -> None:
        if not self._counter or seats.seat_of(self._counter) or self._has("counter", station.day):
            return
        if seat := seats.sit(self._counter):
            player = seats[seat]
            player.betting = betting.counting(self.cover)
            player.stay = COUNTER_STAYS
            player.unit = 10_00
            player.hunches = 0
            player.side_bet = 0
            seats.cover(seat, 600_00)
            self._note("counter", station, player=player.id)

    def _seat_friend(self, station: Station, seats: Seating) -> None:
        due = station.dealer.id == self._crook and len(seats) > 1
        if not self._friend or seats.seat_of(self._friend) or not due:
            return
        if seat := seats.sit(self._friend):
            player = seats[seat]
            player.betting = betting.flat
            player.stay = 80
            player.unit = 25_00
            if not self._has("favouring_dealer"):
                self._note("favouring_dealer", station, dealer=self._crook, player=player.id)

    def _seat_lucky_player(self, station: Station, seats: Seating) -> None:
        self._lucky = self._lucky or self._recruit(seats)
        if not self._lucky:
            return
        if seat := seats.sit(self._lucky):
            player = seats[seat]
            player.betting = betting.flat
            player.stay = LUCKY_STAYS
            player.side_bet = station.row.min_side
            player.shuns = frozenset()
            player.chips = 60 * player.unit  # from another table, and enough to stay
            self._note("stacked_side_bet", station, player=player.id)

    def _recruit(self, seats: Seating) -> models.Player | None:
        if player := seats.free_regular():
            self.set_apart.add(player.pk)
        return player

    def _has(self, kind: str, day: date | None = None) -> bool:
        return any(fault.kind == kind and day in (None, fault.day) for fault in self.planted)

    def _note(self, kind: str, station: Station, **details: Any) -> None:
        self.planted.append(Planted(kind=kind, table=station.code, day=station.day, **details))
