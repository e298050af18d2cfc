"""Players coming to a table, buying chips, and leaving with what is left."""

from random import Random
from typing import TYPE_CHECKING

from casino.simulator import betting
from casino.simulator.house import CARD
from casino.simulator.players import Player
from tables import models
from tables.actions import buy_ins, seats

if TYPE_CHECKING:
    from casino.simulator.table import SimulatedTable

ARRIVALS_AN_HOUR = 3.5
USUAL_STAY = 120  # rounds
NOTE = 20_00
LEAST_MARKER = 300_00
COLOURS = ("Red", "Blue", "Green", "Grey", "Black", "White", "Brown", "Yellow", "Striped", "Checked")
CLOTHES = ("cap", "jacket", "scarf", "shirt", "dress", "coat", "tie", "jumper")


class Seating(dict[int, Player]):
    """Who is in each seat."""

    def __init__(self, table: "SimulatedTable") -> None:
        self.table, self.chance = table, table.chance
        self.last_look = table.floor.now
        for seat in table.row.seats.exclude(sitting=None).select_related("sitting__player"):
            assert seat.sitting
            player = self[seat.number] = self._player(seat.sitting.player)
            player.sitting, player.chips = seat.sitting.id, 10 * player.unit

    def come_and_go(self, *, busy: bool) -> None:
        """Between rounds. Few care to play alone, so an empty table fills with a party."""
        chance, now = self.chance, self.table.floor.now
        hours, self.last_look = (now - self.last_look).total_seconds() / 3600, now
        for seat, player in list(self.items()):
            broke = player.chips < player.unit and chance.random() < 0.25
            if broke or player.stay <= 0 or (not busy and chance.random() < 0.15):
                self.leave(seat)
        eager = 4 if len(self) < 3 else 1
        if busy and len(self._empty()) > 1 and chance.random() < ARRIVALS_AN_HOUR * eager * hours:
            for _ in range(1 if self else chance.randint(2, 3)):
                self.sit(self.free_regular() if chance.random() < 0.55 else None)

    def free_regular(self) -> models.Player | None:
        seated = models.Seat.objects.exclude(sitting=None).values("sitting__player")
        regulars = models.Player.objects.filter(card__startswith=CARD, bar="").exclude(pk__in=seated)
        free = list(regulars.exclude(pk__in=self.table.set_apart).order_by("pk"))
        return self.chance.choice(free) if free else None

    def sit(self, known: models.Player | None) -> Player | None:
        """Seat a known player or a guest, if there is room."""
        if not (empty := self._empty()):
            return None
        table, seat = self.table, self.chance.choice(empty)
        description = "" if known else self._description()
        id = known.pk if known else None
        sitting = seats.sit(table.code, seat, by=table.dealer, player=id, description=description)
        player = self[seat] = self._player(known or sitting.player)
        player.sitting = sitting.id
        if self.chance.random() < 0.35:  # chips from another table
            player.chips = player.unit * self.chance.randint(5, 30)
        return player

    def cover(self, seat: int, amount: int) -> None:
        """Sell a player chips, if they have less than this."""
        table, player = self.table, self[seat]
        if player.chips >= amount:
            return
        wanted = max(amount - player.chips, player.unit * self.chance.choice((5, 8, 10, 10)))
        wanted = -(-wanted // NOTE) * NOTE
        on_credit = player.known and wanted >= LEAST_MARKER // 2 and self.chance.random() < 0.3
        marker = f"{table.code}-{table.row.buy_ins.count() + 1:05}" if on_credit else ""
        wanted = max(wanted, LEAST_MARKER) if marker else wanted
        buy_ins.buy_in(table.code, by=table.dealer, amount=wanted, seat=seat, marker=marker)
        table.tray.sell(wanted, marker=on_credit)
        player.chips += wanted

    def leave(self, seat: int) -> None:
        """Colouring up changes chips for chips, so the tray is worth what it was."""
        table, player = self.table, self.pop(seat)
        if not table.row.keying and player.rounds:
            average = round(player.wagered / player.rounds, -2)
            seats.rate(table.code, player.sitting, by=table.floor.pit_boss, average_bet=int(average))
        seats.leave(table.code, seat, by=table.dealer)

    def clear_table(self) -> None:
        for seat in sorted(self):
            self.leave(seat)

    def _empty(self) -> list[int]:
        return [seat for seat in range(1, self.table.row.seat_count + 1) if seat not in self]

    def _description(self) -> str:
        """Guests who are described alike would be taken for one person."""
        taken = set(
            models.Player.objects.exclude(guest_on=None).filter(guest_on__gte=self.table.day).values_list("name")
        )
        while True:
            top, other = self.chance.sample(CLOTHES, 2)
            text = f"{self.chance.choice(COLOURS)} {top}, {self.chance.choice(COLOURS).lower()} {other}"
            if (text,) not in taken:
                return text

    def _player(self, row: models.Player) -> Player:
        """A regular has the same habits at every visit."""
        player = betting.anyone(Random(f"{self.table.floor.seed}/{row.card}") if row.card else self.chance)
        player.id, player.known = row.pk, not row.guest_on
        player.stay = 0 if row.bar else 10 + int(self.chance.expovariate(1 / USUAL_STAY))
        if not self.table.row.min_side <= player.side_bet <= self.table.row.max_side:
            player.side_bet = 0
        return player
