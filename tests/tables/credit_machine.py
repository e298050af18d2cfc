"""The pit's machine, with markers, interim counts and paper. It keeps its own ledger of what is owed."""

from collections import Counter
from contextlib import suppress

from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from casino.simulator.tray import in_notes
from payouts import Refusal
from tables.actions import buy_ins, interims, markers, periods, printings, seats, shoes, slips, superseding
from tables.models import FloorException, Period, Repayment, Sitting
from tables.selectors.markers import every_marker
from tests.audit.report_json import read
from tests.floor import chips, refused, signed
from tests.tables.pit_machine import Pit, amounts, seeds

NOTE = 100_00


class PitWithCredit(Pit):
    def __init__(self, floor, time):
        super().__init__(floor, time)
        self.lent, self.repaid = Counter(), Counter()  # by period
        self.owed, self.with_cage, self.borrowers = {}, {}, {}  # by marker
        self.limits = {}  # by player
        self.guard = floor.hire("guard", "security")

    def is_too_much(self, player, more):
        owes = sum(owed for marker, owed in self.owed.items() if self.borrowers[marker] == player)
        return player in self.limits and owes + more > self.limits[player]

    @rule(chance=seeds, amount=amounts)
    def set_a_limit(self, chance, amount):
        player = chance.choice(self.players)
        if self.limits.get(player) != amount:
            markers.set_credit_limit(player, by=self.boss, amount=amount, reason="Reviewed")
            self.limits[player] = amount

    @rule(chance=seeds, amount=amounts, keyed=amounts)
    def lend(self, chance, amount, keyed):
        if not self.table.period:
            return
        player, by = chance.choice(self.players), self.floor.pit
        if self.is_too_much(player, keyed):
            with refused("approval_needed"):
                buy_ins.issue_marker("BJ1", by=by, amount=keyed, player=player)
            by = self.boss
        marker = buy_ins.issue_marker("BJ1", by=by, amount=keyed, player=player)
        if keyed != amount:
            superseding.correct_buy_in("BJ1", marker.id, by=self.boss, amount=amount, reason="Mis-key")
        printings.print_marker("BJ1", marker.id, by=self.floor.pit)
        self.tray -= amount
        self.boxes[self.table.period_count] += amount
        self.lent[self.table.period_count] += amount
        self.owed[marker.id] = amount
        self.borrowers[marker.id] = player

    @rule(chance=seeds, most=amounts, paid_in=st.sampled_from(["chips", "cash"]), miskeyed=st.booleans())
    def repay(self, chance, most, paid_in, miskeyed):
        if not any(self.owed.values()):
            self.lend(chance, 2 * most, keyed=2 * most)
        if not self.table.period:
            return
        marker = chance.choice([id for id, owed in self.owed.items() if owed])
        amount = min(most, self.owed[marker])
        keyed = {"chips": "cash", "cash": "chips"}[paid_in] if miskeyed else paid_in
        repayment = markers.repay_marker("BJ1", marker, by=self.floor.pit, amount=amount, paid_in=keyed)
        if miskeyed:
            markers.correct_repayment("BJ1", repayment.id, by=self.boss, amount=amount, paid_in=paid_in, reason="X")
        self.owed[marker] -= amount
        if paid_in == "chips":
            self.tray += amount
            self.repaid[self.table.period_count] += amount

    @rule(chance=seeds)
    def strike_out_cash(self, chance):
        """Of any day, closed or not. It moves neither tray nor box."""
        if repayments := list(Repayment.objects.filter(paid_in="cash", amount__gt=0).order_by("id")):
            wrong = chance.choice(repayments)
            markers.correct_repayment("BJ1", wrong.id, by=self.boss, amount=0, reason="Never paid")
            self.owed[wrong.marker_id] += wrong.amount

    @rule(chance=seeds)
    def to_the_cage_or_back(self, chance):
        if not self.owed:
            return
        marker = chance.choice(list(self.owed))
        by = signed(self.floor.pit, self.floor.cashier)
        if self.owed[marker]:
            markers.transfer_markers(by=by, markers=[marker])
            self.with_cage[marker] = self.with_cage.get(marker, 0) + self.owed[marker]
            self.owed[marker] = 0
        elif marker in self.with_cage:
            markers.return_marker(marker, by=by, reason="They are back")
            self.owed[marker] = self.with_cage.pop(marker)

    @rule(miskeyed=st.booleans())
    def look_at_the_tray(self, miskeyed):
        if not self.table.period:
            return
        count = interims.count_tray("BJ1", by=self.floor.pit, tray=self.tray + miskeyed * NOTE)
        if miskeyed:
            interims.correct_interim("BJ1", count.id, by=self.floor.pit, tray=self.tray, reason="Mis-key")
        period = self.table.period
        assert period.interim_win == period.played_win + period.adjustments - self.skimmed[period.number]
        assert period.interim_drop == self.boxes[period.number]

    @rule(chance=seeds, amount=amounts)
    def paperwork(self, chance, amount):
        """None of it moves a figure, but for the fill."""
        if not self.table.period:
            return
        by = self.floor.pit
        slip = slips.request_fill("BJ1", by=by, chips=chips(amount))
        slips.issue_slip("BJ1", slip.number, by=self.floor.cashier)
        printings.print_slip("BJ1", slip.number, by=self.floor.cashier)
        slips.carry_slip("BJ1", slip.number, by=self.guard)
        slips.sign_slip("BJ1", slip.number, by=signed(self.floor.dealer_at(), by))
        self.tray += amount
        printings.print_count("BJ1", self.table.period_count, by=by, count="opener")
        with suppress(Refusal):
            shoes.change_cards("BJ1", by=by)
        if sittings := list(Sitting.objects.order_by("id")):
            with suppress(Refusal):
                seats.note_chips("BJ1", chance.choice(sittings).id, by=by, chips_in=amount)

    def count_box(self, number):
        """A box with markers is first counted as if they were cash."""
        by = signed(self.floor.cashier, self.floor.cashier2)
        lent = self.lent[number]
        notes, coin = in_notes(self.boxes[number], self.floor.casino.banknotes)
        periods.count_drop("BJ1", number, by=by, notes=notes, coin=coin)
        if lent:
            right = {"cash": self.boxes[number] - lent, "markers": lent}
            superseding.recount_drop("BJ1", number, by=signed(by, self.floor.pit), reason="Markers too", **right)

    @invariant()
    def what_is_owed_is_as_in_the_ledger(self):
        assert dict(every_marker().values_list("id", "open")) == self.owed
        assert +Counter(dict(Period.objects.values_list("number", "repaid"))) == self.repaid

    @invariant()
    def a_closer_that_is_short_is_an_exception(self):
        short = [-self.skimmed[period.number] for period in Period.objects.exclude(closer=None).order_by("id")]
        noted = FloorException.objects.filter(kind="variance", subject__contains=" tray ").order_by("id")
        assert [amount for amount in short if amount < -self.floor.casino.variance_limit] == [
            exception.amount for exception in noted
        ]

    def the_reports_agree(self):
        assert int(read("markers")["total"]["open"].replace(".", "")) == sum(self.owed.values())
        closed = Period.objects.exclude(closer=None).values_list("number", flat=True)
        assert int(read("hold")["total"]["variance"].replace(".", "")) == -sum(self.skimmed[n] for n in closed)

    def teardown(self):
        try:
            self.the_reports_agree()
        finally:
            super().teardown()
