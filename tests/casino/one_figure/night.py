"""Three tables played through the real actions, with each act also written in the test's own books."""

from datetime import UTC, datetime

from audit.evidence.seals import seal_now
from tables.actions import buy_ins, interims, markers, periods, slips
from tests.casino.one_figure.ledger import Box
from tests.floor import BLACKJACK, LOSE, WIN, chips, signed

OPENER = 20_000


class Night:
    """Amounts are whole units. Each minute that something happens in is sealed, as a worker would."""

    def __init__(self, floor, time, day):
        self.floor = floor
        self.time = time
        floor.add_table("BJ2", BLACKJACK)
        floor.open("BJ2", floor.dealer2)
        floor.add_table("AR1", game="Roulette")
        floor.open("AR1", floor.hire("dealer3"))
        self.boxes = [Box("BJ1", 1, day, OPENER), Box("BJ2", 1, day, OPENER), Box("AR1", 1, day, OPENER, played=None)]

    def at(self, moment):
        seal_now()
        self.time.now = datetime.fromisoformat(moment).replace(tzinfo=UTC)

    def box(self, table, number=None):
        return [box for box in self.boxes if box.table == table and number in (None, box.number)][-1]

    def of(self, day, table=None):
        return [box for box in self.boxes if box.day == day and table in (None, box.table)]

    def cash(self, table, amount, **who):
        self.box(table).buy_ins += amount
        return buy_ins.buy_in(table, by=self.floor.pit, amount=100 * amount, **who)

    def marker(self, table, amount, player):
        self.box(table).buy_ins += amount
        by = signed(self.floor.pit, self.floor.pit2)
        return buy_ins.issue_marker(table, by=by, amount=100 * amount, player=player)

    def repay_in_chips(self, table, marker, amount):
        self.box(table).repaid += amount
        markers.repay_marker(table, marker.id, by=self.floor.pit, amount=100 * amount, paid_in="chips")

    def deal(self, table, play, bet, side=0):
        """Neither play makes a hand for 21+3, so a side bet loses."""
        self.box(table).played += {LOSE: bet, WIN: -bet}[play] + side
        sides = {"side": {"21+3": str(side)}} if side else {}
        self.floor.deal(play, [{"seat": 1, "main": str(bet), **sides}], code=table)

    def fill(self, table, amount):
        self.box(table).fills += amount
        return self.floor.fill(str(amount), table)

    def sign_credit(self, table, slip):
        self.box(table).credits += slip.amount // 100
        slips.issue_slip(table, slip.number, by=self.floor.cashier)
        slips.sign_slip(table, slip.number, by=signed(self.floor.dealer_at(table), self.floor.pit))

    def ask_for_credit(self, table, amount):
        return slips.request_credit(table, by=self.floor.pit, chips=chips(100 * amount))

    def count_tray(self, table, tray):
        box = self.box(table)
        box.interim = (f"{self.time.now:%H:%M}", box.win_with(tray), box.drop)
        interims.count_tray(table, by=self.floor.pit, tray=100 * tray)

    def close(self, table, closer):
        self.box(table).closer = closer
        self.floor.close(100 * closer, table)

    def roll_over(self, table, into, short=0):
        box = self.box(table)
        box.closer = box.tray - short
        self.boxes.append(Box(table, box.number + 1, into, box.closer))
        self.floor.roll_over(100 * box.closer, table)

    def count_box(self, table, number, over=0, markers=0):
        box = self.box(table, number)
        box.counted = box.buy_ins + over
        by = signed(self.floor.cashier, self.floor.cashier2)
        periods.count_drop(table, number, by=by, cash=100 * (box.counted - markers), markers=100 * markers)
