"""Players coming to a table, buying chips, and leaving with what is left."""

from random import Random

from casino.simulator import betting
from casino.simulator.house import CARD
from casino.simulator.lender import Lender
from casino.simulator.players import Backer, Player
from casino.simulator.station import Station
from tables import models
from tables.actions import buy_ins, seats

ARRIVALS_AN_HOUR = 3.5
USUAL_STAY = 120  # rounds
COUPONS = 0.05
"""The share of rounds in which a player who has a backer also plays a coupon."""
NOTE = 20_00
LEAST_MARKER = 300_00
COLOURS = ("Red", "Blue", "Green", "Grey", "Black", "White", "Brown", "Yellow", "Striped", "Checked")
CLOTHES = ("cap", "jacket", "scarf", "shirt", "dress", "coat", "tie", "jumper")


class Seating(dict[int, Player]):
    """Who is in each seat."""

    def __init__(self, station: Station, set_apart: set[int]) -> None:
        """The regulars who are `set_apart`, now or later, never come of their own accord."""
        self.station = station
        self.chance = station.chance
        self.set_apart = set_apart
        self.lender = Lender(station)
        self.last_look = station.floor.now
        for seat in station.row.seats.exclude(sitting=None).select_related("sitting__player"):
            assert seat.sitting
            player = self._player(seat.sitting.player)
            player.sitting = seat.sitting.id
            player.chips = 10 * player.unit
            self._perhaps_back(player)
            self[seat.number] = player

    def seat_of(self, known: models.Player | None) -> int | None:
        if not known:
            return None
        return next((seat for seat, player in self.items() if player.id == known.pk), None)

    def come_and_go(self, *, busy: bool) -> None:
        """Between rounds. Few care to play alone, so an empty table fills with a party."""
        chance = self.chance
        now = self.station.floor.now
        hours = (now - self.last_look).total_seconds() / 3600
        self.last_look = now
        for seat, player in list(self.items()):
            broke = player.chips < player.unit and chance.random() < 0.25
            if broke or player.stay <= 0 or (not busy and chance.random() < 0.15):
                self.leave(seat)
        eager = 4 if len(self) < 3 else 1
        if busy and len(self._empty()) > 1 and chance.random() < ARRIVALS_AN_HOUR * eager * hours:
            party = 1 if self else chance.randint(2, 3)
            for _ in range(party):
                self.sit(self.free_regular() if chance.random() < 0.55 else None)

    def free_regular(self) -> models.Player | None:
        seated = models.Seat.objects.exclude(sitting=None).values("sitting__player")
        regulars = models.Player.objects.filter(card__startswith=CARD, bar="").exclude(pk__in=seated)
        standing = {player.backer.id for player in self.values() if player.backer and player.backer.id}
        free = list(regulars.exclude(pk__in=self.set_apart | standing).order_by("pk"))
        return self.chance.choice(free) if free else None

    def sit(self, known: models.Player | None) -> int | None:
        """Seat a known player or a guest, if there is room. Returns the seat."""
        empty = self._empty()
        if not empty:
            return None
        station = self.station
        seat = self.chance.choice(empty)
        if known:
            sitting = seats.sit(station.code, seat, by=station.dealer, player=known.pk)
        else:
            sitting = seats.sit(station.code, seat, by=station.dealer, description=self._description())
        player = self._player(known or sitting.player)
        player.sitting = sitting.id
        if self.chance.random() < 0.35:  # chips from another table
            player.chips = player.unit * self.chance.randint(5, 30)
        if player.known:
            seats.note_chips(station.code, sitting.id, by=station.floor.pit_boss, chips_in=player.chips)
        self._perhaps_back(player)
        self[seat] = player
        return seat

    def cover(self, seat: int, amount: int) -> None:
        """Sell a player chips, if they have less than this."""
        station = self.station
        player = self[seat]
        if player.chips >= amount:
            return
        wanted = max(amount - player.chips, player.unit * self.chance.choice((5, 8, 10, 10)))
        wanted += -wanted % NOTE  # up to a whole number of notes
        asks = player.known and wanted >= LEAST_MARKER // 2 and self.chance.random() < 0.3
        on_credit = asks and self.lender.lend(seat, player, max(wanted, LEAST_MARKER))
        if on_credit:
            wanted = max(wanted, LEAST_MARKER)
        else:
            buy_ins.buy_in(station.code, by=station.dealer, amount=wanted, seat=seat)
        station.tray.sell(wanted, marker=on_credit)
        player.chips += wanted

    def leave(self, seat: int) -> None:
        """Colouring up changes chips for chips, so the tray is worth what it was."""
        station = self.station
        player = self.pop(seat)
        if not station.row.keying and player.rounds:
            average = round(player.wagered / player.rounds, -2)
            seats.rate(station.code, player.sitting, by=station.floor.pit_boss, average_bet=int(average))
        if player.known:
            self.lender.collect(player)
            seats.leave(station.code, seat, by=station.floor.pit_boss, chips_out=max(0, player.chips))
        else:
            seats.leave(station.code, seat, by=station.dealer)

    def clear_table(self) -> None:
        for seat in sorted(self):
            self.leave(seat)

    def _empty(self) -> list[int]:
        return [seat for seat in range(1, self.station.row.seat_count + 1) if seat not in self]

    def _description(self) -> str:
        """Guests who are described alike would be taken for one person."""
        guests = models.Player.objects.filter(guest_on__gte=self.station.day)
        taken = {frozenset(name.lower().split(", ")) for name in guests.values_list("name", flat=True)}
        while True:
            top, other = self.chance.sample(CLOTHES, 2)
            text = f"{self.chance.choice(COLOURS)} {top}, {self.chance.choice(COLOURS).lower()} {other}"
            if frozenset(text.lower().split(", ")) not in taken:
                return text

    def _player(self, row: models.Player) -> Player:
        """A regular has the same habits at every visit."""
        habits = Random(f"{self.station.floor.seed}/{row.card}") if row.card else self.chance
        player = betting.anyone(habits)
        player.id = row.pk
        player.known = not row.guest_on
        player.stay = 0 if row.bar else 10 + int(self.chance.expovariate(1 / USUAL_STAY))
        offered = self.station.side_bets
        if len(offered) > 1:
            player.shuns = frozenset(habits.sample(offered, habits.randrange(len(offered))))
        return player

    def _perhaps_back(self, player: Player) -> None:
        chance = self.chance
        if not self.station.behind or chance.random() >= self.station.behind:
            return
        known = self.free_regular() if chance.random() < 0.5 else None
        stake = max(chance.choice((5_00, 10_00, 25_00)), self.station.row.min_bet)
        player.backer = Backer(stake, follows=chance.choice((0, 0.5, 1, 1)), id=known.pk if known else None)
        player.coupons = COUPONS
