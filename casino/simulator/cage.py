"""What passes between a simulated table and the cage: fills, credits and the drop box."""

from casino.simulator.floor import signed
from casino.simulator.station import Station
from casino.simulator.tray import in_notes, racked
from tables.actions import periods, printings, slips, superseding
from tables.actor import Actor, Role
from tables.models import Slip


class Cage:
    def __init__(self, station: Station) -> None:
        self.station = station
        self.floor = station.floor
        self.code = station.code

    def fill(self, amount: int) -> None:
        chips = racked(amount, self.floor.casino.chips)
        self.see_through(slips.request_fill(self.code, by=self.floor.pit_boss, chips=chips))

    def credit(self, amount: int) -> None:
        chips = racked(amount, self.floor.casino.chips)
        self.see_through(slips.request_credit(self.code, by=self.floor.pit_boss, chips=chips))

    def see_through(self, slip: Slip) -> None:
        floor = self.floor
        if slip.status == Slip.Status.REQUESTED:
            floor.passes(60)
            cashier = floor.on_duty(Role.CASHIER)
            slips.issue_slip(self.code, slip.number, by=cashier)
            printings.print_slip(self.code, slip.number, by=cashier)
        floor.passes(90)
        self.sign(slip, self.station.dealer_and_pit_boss)

    def sign(self, slip: Slip, by: Actor) -> None:
        """After its carrier, if it has none yet."""
        if not slip.carrier_id:
            slips.carry_slip(self.code, slip.number, by=self.floor.on_duty(Role.SECURITY))
        if slips.sign_slip(self.code, slip.number, by=by).status != Slip.Status.SIGNED:
            return
        if slip.kind == Slip.Kind.FILL:
            self.station.tray.chips += slip.amount
        else:
            self.station.tray.chips -= slip.amount

    def count_box(self, period: int, *, miscounted: int = 0) -> None:
        """A count that is wrong by some cash is followed by a recount."""
        floor = self.floor
        floor.passes(240)
        cash, markers = self.station.tray.empty_box()
        cashier = floor.on_duty(Role.CASHIER)
        notes, coin = in_notes(cash + miscounted, floor.casino.banknotes)
        by = signed(cashier, floor.on_duty(Role.CASHIER, 1))
        periods.count_drop(self.code, period, by=by, notes=notes, coin=coin, markers=markers)
        if miscounted:
            floor.passes(120)
            notes, coin = in_notes(cash, floor.casino.banknotes)
            by = signed(cashier, floor.pit_boss)
            reason = "A note was counted twice"
            superseding.recount_drop(self.code, period, by=by, notes=notes, coin=coin, markers=markers, reason=reason)
