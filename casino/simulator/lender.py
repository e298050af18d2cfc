"""Markers at a simulated table: given within a player's credit, repaid as they leave, and sent on to the cage."""

from django.db.models import F

from casino.simulator.floor import signed
from casino.simulator.players import STEP, Player
from casino.simulator.station import Station
from tables import models
from tables.actions import buy_ins, markers, printings
from tables.actor import SYSTEM, Role
from tables.selectors.markers import credit_of, open_markers

CREDIT_LIMIT = 5000_00
PAYS_CASH = 0.3
"""The share of players who pay in cash what their chips do not cover."""


class Lender:
    def __init__(self, station: Station) -> None:
        self.station = station

    def lend(self, seat: int, player: Player, amount: int) -> bool:
        """Sell chips on a marker, unless the player has too little credit left."""
        station = self.station
        if amount > self._credit_left(player):
            return False
        marker = buy_ins.issue_marker(station.code, by=station.dealer_and_pit_boss, amount=amount, seat=seat)
        printings.print_marker(station.code, marker.id, by=station.floor.pit_boss)
        return True

    def collect(self, player: Player) -> None:
        """From one who is leaving, for their markers of any table, oldest first."""
        theirs = open_markers().filter(player=player.id).order_by("at", "id")
        for marker, owed in theirs.values_list("id", F("open")):
            in_chips = min(owed, max(0, player.chips) // STEP * STEP)
            if in_chips:
                self._repay(marker, in_chips, "chips")
                player.chips -= in_chips
                self.station.tray.chips += in_chips
            if owed > in_chips and self.station.chance.random() < PAYS_CASH:
                self._repay(marker, owed - in_chips, "cash")

    def hand_over(self) -> None:
        """At the end of a day, the cage takes this table's markers of the days before."""
        station = self.station
        old = open_markers().filter(table=station.row, day__lt=station.day)
        if ids := list(old.values_list("id", flat=True)):
            by = signed(station.floor.pit_boss, station.floor.on_duty(Role.CASHIER))
            markers.transfer_markers(by=by, markers=ids)

    def _credit_left(self, player: Player) -> int:
        assert player.id is not None, "only a member has credit"
        person = models.Player.objects.get(pk=player.id).person
        credit = credit_of(person)
        if credit.limit is not None:
            return credit.limit - credit.owed
        markers.set_credit_limit(person.pk, by=SYSTEM, amount=CREDIT_LIMIT, reason="A made-up credit check")
        return CREDIT_LIMIT - credit.owed

    def _repay(self, marker: int, amount: int, paid_in: str) -> None:
        station = self.station
        markers.repay_marker(station.code, marker, by=station.dealer_and_pit_boss, amount=amount, paid_in=paid_in)
