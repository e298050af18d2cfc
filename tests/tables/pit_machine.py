"""Mixes every act at random. The test keeps its own tray and box, and moves chips as the felt would."""

import random
from collections import Counter
from contextlib import suppress

from django.db import transaction
from django.db.models import Sum
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import payouts
from payouts import Refusal
from tables.actions import (
    betting,
    buy_ins,
    dealers,
    house,
    people,
    periods,
    remedies,
    rounds,
    seats,
    shoes,
    slips,
    superseding,
)
from tables.facts.base import hundredths
from tables.facts.stakes import bets_behind
from tables.models import BuyIn, Period, Round, Shoe, Sitting, Slip
from tests.floor import chips, signed

seeds = st.integers(0, 10**6).map(random.Random)
amounts = st.integers(1, 400).map(lambda n: n * 50)


def some_bets(chance, rules, players):
    kinds = [{"kind": kind} for kind in payouts.RIDER_KINDS]
    kinds += [{"kind": "coupon", "evens": True}, *({"kind": "bystander", "player": id} for id in players)]

    def bet(seat):
        side = {name: "5" for name in rules.side_bets if chance.random() < 0.3}
        riders = [{**kind, "amount": "2"} for kind in chance.sample(kinds, chance.randint(0, 2))]
        return {"seat": seat, "main": chance.choice(["5", "7.50", "25"]), "riders": riders, "side": side}

    return [bet(seat) for seat in chance.sample([1, 2, 3], chance.randint(1, 3))]


def play_on(chance, rules, bets, entries=(), most=None):
    game = payouts.play(rules, payouts.read_bets(bets, rules), entries)
    while game.next and len(game.entries) != most:
        entry = chance.choice(game.next.legal or game.legal_cards())
        followers = [f"+{rider}" for rider in game.followers.get(entry, ()) if chance.random() < 0.7]
        game.enter("".join([entry, *followers]))
    return game


def paid_out(game):
    return sum(line.amount for line in game.lines) if game.settled else 0


class Pit(RuleBasedStateMachine):
    def __init__(self, floor, time):
        super().__init__()
        self.floor, self.time, self.savepoint, self.start = floor, time, transaction.savepoint(), time.now
        self.tray, self.boxes, self.given, self.skimmed = 20_000_00, Counter(), {}, Counter()
        self.boss = signed(floor.pit, floor.pit2)
        self.rules = self.table.rule_set.rules
        self.players = [people.save_player(by=floor.pit, name=name).pk for name in ("Ann", "Bob")]

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)
        self.time.now = self.start

    @initialize(chance=seeds)
    def warm_up(self, chance):
        self.seat(chance, 1)
        self.deal(chance)

    @property
    def table(self):
        return self.floor.table()

    def finished(self, chance):
        return chance.choice(sorted(self.given) or [1])

    def pay(self, number, total):
        """Bring what the seats of a round have had to this total."""
        self.tray -= total - self.given.get(number, 0)
        self.given[number] = total

    @rule(chance=seeds, most=st.sampled_from([None, None, None, 2]))
    def deal(self, chance, most=None):
        if not self.table.dealer:
            return
        with suppress(Refusal):
            by, round = self.floor.dealer_at(), self.table.round
            if not (round and round.is_open):
                round = betting.start_round("BJ1", by=by, bets=some_bets(chance, self.rules, self.players))
            done = round.play.split()
            game = play_on(chance, self.rules, round.bets, done, most and len(done) + most)
            rounds.enter("BJ1", round.number, by=by, step=round.step, entries=game.entries[len(done) :])
            if game.settled:
                self.pay(round.number, paid_out(game))

    @rule()
    def undo(self):
        with suppress(Refusal):
            if self.table.dealer:
                number = self.floor.enter("undo").number
                self.pay(number, 0)
                del self.given[number]

    @rule(chance=seeds, now=st.booleans())
    def correct(self, chance, now):
        bets = some_bets(chance, self.rules, self.players)
        number, game = self.finished(chance), play_on(chance, self.rules, bets)
        options = {"bets": bets, "play": " ".join(game.entries), "difference": "paid_now" if now else "unpaid"}
        with suppress(Refusal):
            remedies.correct_round("BJ1", number, by=self.boss, reason="Mis-key", **options)
            if now:
                self.pay(number, paid_out(game))

    @rule(chance=seeds, latest=st.booleans())
    def void(self, chance, latest):
        number = self.table.round_count if latest else self.finished(chance)
        with suppress(Refusal):
            remedies.void_round("BJ1", number, by=self.boss, reason="Misdeal")
            self.pay(number, 0)

    @rule(amount=amounts)
    def close_as_paid(self, amount):
        if (round := self.table.round).is_open:
            net = {bet["seat"]: amount for bet in round.bets}
            behind = {bet.place: 2_00 for bet in bets_behind(round.bets)}
            remedies.close_round("BJ1", round.number, by=self.boss, reason="Swept", net=net, behind=behind)
            self.pay(round.number, sum(net.values()))

    @rule(chance=seeds, extra=amounts, recovered=st.booleans())
    def overpay(self, chance, extra, recovered):
        self.deal(chance)
        round = self.table.round
        if round.status == "settled" and not round.remedied and round.period_id == self.table.period_id:
            seat, due = next(iter(round.due.items()))
            paid = {int(seat): due + extra}
            remedies.record_payout("BJ1", round.number, by=self.boss, reason="Oops", paid=paid, recovered=recovered)
            self.pay(round.number, self.given[round.number] + extra * (not recovered))

    @rule(amount=amounts, keyed=amounts)
    def buy_in(self, amount, keyed):
        with suppress(Refusal):
            bought = buy_ins.buy_in("BJ1", by=self.floor.pit, amount=keyed, seat=1)
            self.tray -= amount
            self.boxes[self.table.period_count] += amount
            superseding.correct_buy_in("BJ1", bought.id, by=self.boss, amount=amount, reason="Mis-key")

    @rule(amount=amounts, sign=st.sampled_from([1, -1]), spoiled=st.booleans())
    def slip(self, amount, sign, spoiled):
        request = slips.request_fill if sign > 0 else slips.request_credit
        if self.table.period and spoiled:
            slips.void_slip("BJ1", request("BJ1", by=self.boss, chips=chips(amount)).number, by=self.boss, reason="X")
        elif self.table.period:
            self.floor.fill(amount, request=request)
            self.tray += sign * amount

    @rule(amount=amounts)
    def skim(self, amount):
        if self.table.period:
            self.tray -= amount
            self.skimmed[self.table.period_count] += amount

    @rule(chance=seeds, seat=st.integers(1, 3))
    def seat(self, chance, seat):
        with suppress(Refusal):
            if not self.table.seats.get(number=seat).sitting:
                seats.sit("BJ1", seat, by=self.floor.pit, player=chance.choice([None, None, self.players[0]]))
            elif chance.random() < 0.5:
                seats.move("BJ1", seat, by=self.floor.pit, to=chance.randint(1, 3))
            else:
                seats.leave("BJ1", seat, by=self.floor.pit)

    @rule(chance=seeds)
    def housekeeping(self, chance):
        by = self.floor.pit
        acts = [
            lambda: shoes.change_shoe("BJ1", by=by, reason="Test"),
            lambda: shoes.burn("BJ1", by=by, card="2C"),
            lambda: periods.set_limits("BJ1", by=by, max_bet=chance.randint(25, 900) * 100),
            lambda: house.change_table("BJ1", by=self.floor.admin, burn=chance.randint(0, 3)),
            lambda: self.table.period and dealers.assign_dealer("BJ1", by=by, dealer=self.floor.dealer2.id),
        ]
        with suppress(Refusal):
            chance.choice(acts)()

    @rule(rolls=st.booleans(), next_day=st.booleans())
    def count(self, rolls, next_day):
        if not (period := self.table.period):
            self.floor.open(tray=chips(self.tray))
            return
        with suppress(Refusal):
            self.time.passes(days=next_day)
            (self.floor.roll_over if rolls else self.floor.close)(self.tray)
            self.count_box(period.number)
            periods.close_day(by=self.floor.auditor, day=period.day)

    def count_box(self, number):
        self.floor.count(payouts.money.text(self.boxes[number]), number=number)

    @invariant()
    def the_only_variance_is_what_was_skimmed(self):
        for period in Period.objects.all():
            short = self.skimmed[period.number]
            if period.closed_at:
                assert period.variance == -short
            else:
                assert period.tray == self.tray + short

    @invariant()
    def the_parts_add_up(self):
        def total(rows, field):
            return rows.aggregate(sum=Sum(field))["sum"] or 0

        periods, signed_for = Period.objects.all(), Slip.objects.filter(status="signed")
        assert total(Round.objects, "played_win") == total(periods, "played_win") + total(periods, "adjustments")
        assert total(Round.objects, "played_win") == -sum(self.given.values())
        assert total(BuyIn.objects, "amount") == total(periods, "buy_ins") == self.boxes.total()
        assert total(signed_for, "amount") == total(periods, "fills") + total(periods, "credits")
        assert all(sum(shoe.gone.values()) == shoe.dealt for shoe in Shoe.objects.all())
        rated = [net for r in Round.objects.all() for seat, net in r.net.items() if seat in r.sittings]
        for round in Round.objects.all():
            rated += [hundredths(line["amount"]) for line in round.lines if "player" in line]
            rated += round.won_behind.values() if round.status == "closed" else []
        assert total(Sitting.objects, "result") == sum(rated)

    @invariant()
    def the_journal_rebuilds_the_books(self):
        assert self.floor.differences() == []
