"""One table's day: opening, reliefs, fills and credits, the closer and the count of its box."""

from datetime import date, datetime, timedelta
from random import Random
from typing import TYPE_CHECKING

from django.db.models import Sum

from casino.simulator.floor import Floor, Waits, signed
from casino.simulator.game import Game
from casino.simulator.house import VISITOR, TablePlan
from casino.simulator.seating import Seating
from casino.simulator.tray import PAR, Tray, racked
from payouts import Refusal
from tables.actions import dealers, periods, slips
from tables.actor import Actor, Role
from tables.clock import DAY
from tables.models import ClosedDay, Record, Slip, Table
from tables.selectors.periods import PARTLY_SIGNED, PENDING, as_adjusted

if TYPE_CHECKING:
    from casino.simulator.faults import Faults

IDLE = 60
LOW = PAR - 3000_00
THOUSAND = 1000_00


class SimulatedTable:
    """It takes a table as the books have it, and from then on keeps its own account."""

    dealer: Actor

    def __init__(self, floor: Floor, plan: TablePlan, faults: "Faults | None" = None) -> None:
        self.floor, self.plan, self.code, self.faults = floor, plan, plan.code, faults
        self.row = row = Table.objects.get(code=plan.code)
        # Live play that was refused must not be dealt just so again.
        self.chance = Random(f"{floor.seed}/{row.code}/{floor.now if floor.live else row.round_count}")
        self.set_apart = faults.set_apart if faults else set()
        self.seats, self.game, self.tray = Seating(self), Game(self), Tray()
        self.last_record: datetime = Record.objects.get(stream=row.id, seq=row.length).at
        self.day, self.period, self.ends, self.relief = date.min, 0, floor.now, floor.now
        if last := row.periods.filter(imported=False).order_by("number").last():
            self.day = last.day
            self.tray.chips = last.tray if (closer := as_adjusted(last).closer) is None else closer
        if row.period:
            self.tray.cash = row.period.buy_in_set.filter(marker="").aggregate(sum=Sum("amount"))["sum"] or 0
            self.tray.markers = row.period.buy_ins - self.tray.cash
            self._begin(row.period.day, row.period.number)
        if row.assignment:
            self._take_over(Actor(row.assignment.dealer_id, Role.DEALER), row.assignment.started_at)

    @property
    def off_limits(self) -> bool:
        """Whether a person has taken the table out of the simulator's hands."""
        row = self.row
        return row.retired or row.suspended or bool(row.dealer and row.dealer.staff.username == VISITOR)

    def run(self) -> Waits:
        if self.off_limits:
            return
        if self.period:
            self.pick_up()
        while True:
            if self.period and self.floor.now >= self.ends:
                self.end_day()
            elif not self.period and self._due_to_open():
                self._open()
            if self.period:
                yield from self._turn()
            else:
                yield 5 * IDLE

    def pick_up(self) -> None:
        """Finish whatever was under way at an open table."""
        if not (self.row.dealer_id or self._relieve()):
            raise Refusal("no_dealer", f"No made-up dealer is free to deal {self.row.game} at {self.code}.")
        self.game.pick_up()
        for slip in self.row.slips.filter(status=Slip.Status.ISSUED, dealer=None):
            self._sign(slip, self.dealer)

    def end_day(self, *, closing: bool = False) -> None:
        floor, number = self.floor, self.period
        if (over := (self.tray.chips - PAR) // 500_00 * 500_00) > 0:
            self._slip(-over)
        for slip in self.row.slips.filter(PARTLY_SIGNED):
            self._see_through(slip)
        counted, by = racked(self.tray.chips, floor.casino.chips), signed(self.dealer, floor.pit_boss)
        if closing or not self.plan.stays_open or (floor.last_day and self.day >= floor.last_day):
            self.seats.clear_table()
            for slip in self.row.slips.filter(PENDING):
                self._see_through(slip)
            periods.close_table(self.code, by=by, chips=counted)
            self.period = 0
        else:
            period = periods.roll_over(self.code, by=by, chips=counted)
            self._begin(period.day, period.number)
        floor.passes(240)
        cash, markers = self.tray.empty_box()
        cashiers = signed(floor.on_duty(Role.CASHIER), floor.on_duty(Role.CASHIER, 1))
        periods.count_drop(self.code, number, by=cashiers, cash=cash, markers=markers)

    def _turn(self) -> Waits:
        if self.floor.now >= self.relief:
            self._relieve()
        first, last = self.plan.busy
        self.seats.come_and_go(busy=first <= self.floor.hour < last)
        if self.tray.chips < LOW:
            self._slip((PAR - self.tray.chips) // THOUSAND * THOUSAND + self.chance.randint(0, 2) * THOUSAND)
        if len(self.seats) >= self.game.fewest_players:
            yield from self.game.play()
        else:
            yield IDLE

    def _due_to_open(self) -> bool:
        floor, (first, last) = self.floor, self.plan.busy
        in_hours = (0 if self.plan.stays_open else first) <= floor.hour < last
        return in_hours and floor.day > self.day and not ClosedDay.objects.filter(day=floor.day).exists()

    def _open(self) -> None:
        floor, waiting = self.floor, Table.objects.get(code=self.code).dealer_id
        if dealer := Actor(waiting, Role.DEALER) if waiting else floor.rested_dealer(self.row.game):
            chips = racked(self.tray.chips, floor.casino.chips)
            period = periods.open_table(self.code, by=signed(dealer, floor.pit_boss), chips=chips)
            self._take_over(dealer, floor.now)
            self._begin(period.day, period.number)
            self.game.pick_up()

    def _begin(self, day: date, period: int) -> None:
        """A roll-over is timed so that it opens the next day's period."""
        calendar, early = self.floor.calendar, timedelta(minutes=self.floor.casino.early_count_minutes)
        self.day, self.period = day, period
        self.ends = calendar.starts(day + DAY)[0] - early * self.chance.uniform(0.4, 0.8)
        if not self.plan.stays_open:
            self.ends = min(self.ends, calendar.starts(day)[0] + timedelta(hours=self.plan.busy[1] + 0.25))

    def _relieve(self) -> bool:
        if dealer := self.floor.rested_dealer(self.row.game):
            assert dealer.id
            dealers.assign_dealer(self.code, by=self.floor.pit_boss, dealer=dealer.id)
            self._take_over(dealer, self.floor.now)
            self.game.burn_for_new_dealer()
        else:
            self.relief = self.floor.now + timedelta(minutes=5)
        return dealer is not None

    def _take_over(self, dealer: Actor, since: datetime) -> None:
        self.dealer, self.relief = dealer, since + timedelta(minutes=self.chance.uniform(40, 65))

    def _slip(self, amount: int) -> None:
        """A fill, or for a negative amount a credit."""
        floor, request = self.floor, slips.request_fill if amount > 0 else slips.request_credit
        self._see_through(request(self.code, by=floor.pit_boss, chips=racked(abs(amount), floor.casino.chips)))

    def _see_through(self, slip: Slip) -> None:
        floor = self.floor
        if slip.status == Slip.Status.REQUESTED:
            floor.passes(60)
            slips.issue_slip(self.code, slip.number, by=floor.on_duty(Role.CASHIER))
        floor.passes(90)
        self._sign(slip, signed(self.dealer, floor.pit_boss))

    def _sign(self, slip: Slip, by: Actor) -> None:
        if slips.sign_slip(self.code, slip.number, by=by).status == Slip.Status.SIGNED:
            self.tray.chips += slip.amount if slip.kind == Slip.Kind.FILL else -slip.amount
