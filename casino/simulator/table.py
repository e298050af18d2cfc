"""One table's day: opening, reliefs, fills and credits, the closer and the count of its box."""

from datetime import datetime, timedelta
from random import Random

from django.db.models import Sum

from casino.simulator.cage import Cage
from casino.simulator.croupier import Croupier
from casino.simulator.faults import Faults
from casino.simulator.floor import Floor, Waits, signed
from casino.simulator.house import VISITOR, TablePlan
from casino.simulator.mistakes import Dealt
from casino.simulator.seating import Seating
from casino.simulator.station import Station
from casino.simulator.tray import PAR, racked
from payouts import Refusal
from tables.actions import dealers, interims, periods, printings
from tables.actor import Actor, Role
from tables.clock import DAY
from tables.models import ClosedDay, Period, Record, Slip, Table
from tables.selectors.periods import PARTLY_SIGNED, PENDING, as_adjusted

IDLE = 60
LOW = PAR - 3000_00
THOUSAND = 1000_00
FIRST_INTERIM = timedelta(minutes=12)
BETWEEN_INTERIMS = timedelta(minutes=55)


class SimulatedTable:
    """It takes a table as the books have it, and from then on keeps its own account."""

    def __init__(self, floor: Floor, plan: TablePlan, faults: Faults | None = None) -> None:
        self.floor = floor
        self.plan = plan
        self.code = plan.code
        self.faults = faults
        row = Table.objects.get(code=plan.code)
        # Live play that was refused must not be dealt just so again.
        salt = floor.now if floor.live else row.round_count
        self.station = Station(floor, row, chance=Random(f"{floor.seed}/{row.code}/{salt}"), behind=plan.behind)
        self.seats = Seating(self.station, faults.set_apart if faults else set())
        self.croupier = Croupier(self.station, self.seats, faults.on_new_shoe if faults else None)
        self.cage = Cage(self.station)
        self.last_record: datetime = Record.objects.get(stream=row.id, seq=row.length).at
        self.period: int | None = None  # the open one's number
        self.ends = floor.now
        self.relief = floor.now
        self.interim = floor.now
        self._read_the_books()

    def _read_the_books(self) -> None:
        row = self.station.row
        if last := row.periods.filter(imported=False).order_by("number").last():
            self.station.day = last.day
            closer = as_adjusted(last).closer
            self.station.tray.chips = last.tray if closer is None else closer
        if row.period:
            self.station.tray.cash = row.period.buy_in_set.filter(marker="").aggregate(sum=Sum("amount"))["sum"] or 0
            self.station.tray.markers = row.period.buy_ins - self.station.tray.cash
            if row.period.untracked and row.period.interim_win is not None:
                self.station.tray.chips += row.period.interim_win - row.period.played_win - row.period.adjustments
            self._begin(row.period)
        if row.assignment:
            self._take_over(Actor(row.assignment.dealer_id, Role.DEALER), row.assignment.started_at)

    @property
    def off_limits(self) -> bool:
        """Whether a person has taken the table out of the simulator's hands."""
        row = self.station.row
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
        if not (self.station.row.dealer_id or self._relieve()):
            raise Refusal("no_dealer", f"No made-up dealer is free to deal {self.station.row.game} at {self.code}.")
        self.croupier.pick_up()
        for slip in self.station.row.slips.filter(status=Slip.Status.ISSUED, dealer=None):
            self.cage.sign(slip, self.station.dealer)

    def end_day(self, *, closing: bool = False) -> None:
        assert self.period
        floor = self.floor
        number = self.period
        miscounted = self.faults.miscount(self.station) if self.faults else 0
        over = (self.station.tray.chips - PAR) // 500_00 * 500_00
        if over > 0:
            self.cage.credit(over)
        for slip in self.station.row.slips.filter(PARTLY_SIGNED):
            self.cage.see_through(slip)
        self.seats.lender.hand_over()
        by = self.station.dealer_and_pit_boss
        last_day = floor.last_day and self.station.day >= floor.last_day
        if closing or last_day or not self.plan.stays_open:
            self.seats.clear_table()
            for slip in self.station.row.slips.filter(PENDING):
                self.cage.see_through(slip)
            periods.close_table(self.code, by=by, chips=self._racked())
            self.period = None
        else:
            self._begin(periods.roll_over(self.code, by=by, chips=self._racked()))
            self._print("opener", self.period)
        self._print("closer", number)
        self.cage.count_box(number, miscounted=miscounted)

    def _racked(self) -> dict[int, int]:
        return racked(self.station.tray.chips, self.floor.casino.chips)

    def _print(self, count: str, period: int) -> None:
        printings.print_count(self.code, period, by=self.floor.pit_boss, count=count)

    def _turn(self) -> Waits:
        if self.floor.now >= self.relief:
            self._relieve()
        first, last = self.plan.busy
        self.seats.come_and_go(busy=first <= self.floor.hour < last)
        if self.station.tray.chips < LOW:
            short = (PAR - self.station.tray.chips) // THOUSAND * THOUSAND
            self.cage.fill(short + self.station.chance.randint(0, 2) * THOUSAND)
        if self.floor.now >= self.interim:
            self._look_at_the_tray()
        self.croupier.change_old_cards()
        if len(self.seats) < self.croupier.fewest_players:
            yield IDLE
        elif self.croupier.rules:
            yield from self._play_round()
        else:
            yield from self.croupier.spin()

    def _play_round(self) -> Waits:
        croupier = self.croupier
        yield from croupier.ready_shoe()
        if self.faults:
            self.faults.before_bets(croupier)
        bets = croupier.take_bets()
        if self.faults:
            self.faults.before_deal(croupier, bets)
        played = croupier.deal(bets)
        seconds = croupier.time_a_round()
        if self.faults:
            yield from self.faults.key_and_pay(Dealt(croupier, played, seconds))
        else:
            yield from croupier.key_and_pay(played, seconds)
        yield from croupier.clear_up(played, seconds)

    def _due_to_open(self) -> bool:
        floor = self.floor
        first, last = self.plan.busy
        opens = 0 if self.plan.stays_open else first
        in_hours = opens <= floor.hour < last
        return in_hours and floor.day > self.station.day and not ClosedDay.objects.filter(day=floor.day).exists()

    def _open(self) -> None:
        floor = self.floor
        waiting = Table.objects.get(code=self.code).dealer_id
        dealer = Actor(waiting, Role.DEALER) if waiting else floor.rested_dealer(self.station.row.game)
        if dealer:
            period = periods.open_table(self.code, by=signed(dealer, floor.pit_boss), chips=self._racked())
            self._print("opener", period.number)
            self._take_over(dealer, floor.now)
            self._begin(period)
            self.croupier.open_with_fresh_cards()

    def _begin(self, period: Period) -> None:
        """A roll-over is timed so that it opens the next day's period."""
        calendar = self.floor.calendar
        early = timedelta(minutes=self.floor.casino.early_count_minutes)
        day = period.day
        self.station.day = day
        self.period = period.number
        self.interim = period.interim_at + BETWEEN_INTERIMS if period.interim_at else period.opened_at + FIRST_INTERIM
        self.ends = calendar.starts(day + DAY)[0] - early * self.station.chance.uniform(0.4, 0.8)
        if not self.plan.stays_open:
            self.ends = min(self.ends, calendar.starts(day)[0] + timedelta(hours=self.plan.busy[1] + 0.25))

    def _relieve(self) -> bool:
        if dealer := self.floor.rested_dealer(self.station.row.game):
            assert dealer.id
            dealers.assign_dealer(self.code, by=self.floor.pit_boss, dealer=dealer.id)
            self._take_over(dealer, self.floor.now)
            self.croupier.burn_for_new_dealer()
        else:
            self.relief = self.floor.now + timedelta(minutes=5)
        return dealer is not None

    def _take_over(self, dealer: Actor, since: datetime) -> None:
        self.station.dealer = dealer
        self.relief = since + timedelta(minutes=self.station.chance.uniform(40, 65))

    def _look_at_the_tray(self) -> None:
        """The pit boss waits until no slip's chips are on their way."""
        if not self.station.row.slips.filter(status=Slip.Status.ISSUED).exists():
            interims.count_tray(self.code, by=self.floor.pit_boss, tray=self.station.tray.chips)
            self.interim = self.floor.now + BETWEEN_INTERIMS
