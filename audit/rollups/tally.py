"""What a run of a table's records adds to the roll-ups."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from copy import deepcopy
from datetime import date, datetime, timedelta
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo

from msgspec import structs

from audit.models import BetRollup, DealerRollup, HourRollup, Rollup, ShiftRollup, ShoeRollup
from audit.rollups.expectation import capped, expectation
from audit.rollups.history import presence_before
from audit.rollups.presence import LONGEST_PAUSE, MILLISECOND, Presence, hour_of
from payouts import SIDE_BETS
from tables.books import Books, M, Stamp
from tables.facts.base import hundredths
from tables.facts.clock import ClockWasAhead, PeriodRebooked
from tables.facts.oversight import Refused
from tables.facts.periods import BoughtIn, Superseded
from tables.facts.remedies import Remedy, RoundClosed, RoundCorrected, RoundVoided, WrongPayout
from tables.facts.rounds import BetsChanged, Entered, ImpliedUndone, RoundSettled, RoundStarted, Undone
from tables.facts.shoes import Burned, BurnUndone, ShoeStarted
from tables.journal import encoding, sql
from tables.journal.encoding import Body
from tables.journal.past_rounds import round_as_of
from tables.models import Casino, Record, Round, RuleSet, Shoe, Table, record_id
from tables.selectors.odds import bet_odds

Changes = dict[tuple[type[Rollup], tuple[tuple[str, Any], ...]], Counter[str]]

LONGEST_CHANGE = timedelta(minutes=20)
"""If a shoe's last round and the shuffle after it took longer, the table was idle."""


class House:
    """What a tally needs from outside its stream. One serves a pass over all the tables, and reads each thing once."""

    def __init__(self) -> None:
        self.zone = cache(lambda: ZoneInfo(Casino.objects.get().time_zone))
        self.rules = cache(lambda rule_set: RuleSet.objects.get(pk=rule_set).rules)
        self.odds = cache(bet_odds)


def tally(stream: int, after: int, last: int, presence: Presence | None = None, house: House | None = None) -> Changes:
    """It rests on the records alone, so the sums are the same however a stream is cut into runs.

    `presence` is the table as it stood at record `after`, and is moved on to record `last`.
    """
    run = _Run(stream, after, presence or Presence(), house or House())
    for body in _bodies(stream, after, last):
        run.take(body)
    for shoe in run.rows.values():
        if isinstance(shoe, Shoe):
            run.sums(ShoeRollup, shoe_id=shoe.id).update(dealt=shoe.dealt, rounds=shoe.round_count)
    return run.changes


def _bodies(stream: int, after: int, last: int) -> Iterator[Body]:
    statement = "SELECT body FROM tables_record WHERE stream = %s AND seq > %s AND seq <= %s ORDER BY seq"
    return (encoding.decode(body) for (body,) in sql.fetch(statement, [stream, after, last]))


class _Run(Books):
    """Books in which the rounds are whole, and every other row starts blank and so ends as the change to it."""

    def __init__(self, stream: int, after: int, presence: Presence, house: House) -> None:
        super().__init__(Table(id=stream))
        self.after = after
        self.presence = presence
        self.house = house
        self.numbered: dict[int, Round] = {}
        self.changes: Changes = defaultdict(Counter)

    def load(self, model: type[M], id: int) -> M:
        return model(id=id)

    def take(self, body: Body) -> None:
        fact = body.fact
        if isinstance(fact, Entered):  # most records, and only their text is wanted
            fact.restate(self.turn_to(fact.round))
            return
        stamp = body.stamp
        self.pass_time(self.presence.true_time(stamp.at, stamp.seq))
        self.presence.take(fact, stamp)
        match fact:
            case RoundStarted():
                if fact.round > 1:
                    self.time(self.turn_to(fact.round - 1), stamp, fact)
                fact.apply(self.at(stamp))
                self.numbered[fact.round] = self.get(Round, stamp.id)
                self.presence.play(self.numbered[fact.round], stamp)
            case RoundSettled() | BetsChanged() | ImpliedUndone():  # the last is no tap of the dealer's
                self.presence.play(self.recount(stamp, fact), stamp)
            case Undone():
                round = self.recount(stamp, fact)
                self.dealer_now(round.dealer_id, stamp).update(undos=1)
            case Remedy():
                self.remedy(stamp, fact)
            case ShoeStarted() | Burned() | BurnUndone():
                fact.apply(self.at(stamp))
            case Refused() if stamp.by and not fact.needs and fact.code != "whose_card":  # those are only questions
                self.dealer_now(stamp.by, stamp).update(refusals=1)
            case BoughtIn():
                self.shift(fact.period, stamp.shift).update(buy_ins=fact.amount)
            case Superseded(buy_in=int(id)):
                first = Record.objects.get(stream=stamp.stream, seq=id - record_id(stamp.stream, 0))
                shift = encoding.decode(first.body).shift
                self.shift(fact.period, shift, fact.adjusts).update(buy_ins=fact.amount - fact.was)
            case ClockWasAhead():
                self.retime(stamp, fact)
            case PeriodRebooked():
                self.rebook(stamp, fact)

    def retime(self, stamp: Stamp, fact: ClockWasAhead) -> None:
        """Take the records since the clock went wrong off the sums, and put them on by their true times."""
        wrong = presence_before(self.owner.id, fact.first, self.presence)
        right = deepcopy(wrong)
        right.wrong_clocks.append(structs.replace(fact, sittings=[]))
        self.sum_again(fact.first, stamp, wrong, right)
        self.presence.wrong_clocks = right.wrong_clocks
        self.presence.at = right.at
        self.presence.betting_until = right.betting_until

    def rebook(self, stamp: Stamp, fact: PeriodRebooked) -> None:
        """Only the dealers' sums are kept by day. The period began after the clock went wrong."""
        first = self.presence.wrong_clocks[-1].first
        wrong = presence_before(self.owner.id, first, self.presence)
        right = deepcopy(wrong)
        right.rebooked[fact.period] = fact.day
        self.sum_again(first, stamp, wrong, right)
        self.presence.rebooked = right.rebooked

    def sum_again(self, first: int, stamp: Stamp, wrong: Presence, right: Presence) -> None:
        for presence, sign in (wrong, -1), (right, 1):
            run = _Run(self.owner.id, first - 1, presence, self.house)
            for body in _bodies(self.owner.id, first - 1, stamp.seq):
                if body.kind in (ClockWasAhead.kind, PeriodRebooked.kind):
                    run.pass_time(body.at)
                else:
                    run.take(body)
            for (model, key), sums in run.changes.items():
                if model in (HourRollup, DealerRollup):
                    self.changes[model, key].update({name: sign * amount for name, amount in sums.items()})

    def true_time(self, at: datetime, round: Round) -> datetime:
        return self.presence.true_time(at, round.id - record_id(self.owner.id, 0))

    def pass_time(self, until: datetime) -> None:
        table = self.presence
        for hour, times in table.pass_time(until, self.house.zone()):
            self.sums(HourRollup, period_id=table.period, hour=hour, minimum=table.minimum).update(times)

    def turn_to(self, number: int) -> Round:
        if number not in self.numbered:
            earlier = round_as_of(Record(stream=self.owner.id, seq=self.after, round=number))
            self.numbered[number] = self.rows[Round, earlier.id] = earlier
        self.table.round_id = self.numbered[number].id
        return self.numbered[number]

    def time(self, last: Round, stamp: Stamp, started: RoundStarted) -> None:
        """Time the pause after a round for its dealer's pace, and the round with that pause for its shoe's."""
        if last.ended_at:
            pause = stamp.at - last.ended_at
            if timedelta() < pause <= LONGEST_PAUSE:
                self.dealer_now(started.dealer, stamp).update(milliseconds=pause // MILLISECOND)
        took = stamp.at - last.started_at
        if last.period_id != started.period or took <= timedelta():
            return
        if last.shoe_id == started.shoe and took <= LONGEST_PAUSE:
            self.sums(ShoeRollup, shoe_id=last.shoe_id).update(timed=1, milliseconds=took // MILLISECOND)
        elif last.shoe_id != started.shoe and took <= LONGEST_CHANGE:
            self.sums(ShoeRollup, shoe_id=last.shoe_id).update(changed=1, change_milliseconds=took // MILLISECOND)

    def recount(self, stamp: Stamp, fact: RoundSettled | BetsChanged | Undone | Remedy, late: bool = False) -> Round:
        """Take a round off the sums as it was, and put it on as it now is."""
        round = self.turn_to(fact.round)
        self.count(round, -1, late)
        fact.apply(self.at(stamp))
        self.count(round, 1, late)
        return round

    def remedy(self, stamp: Stamp, fact: Remedy) -> None:
        round = self.recount(stamp, fact, fact.adjusts)
        if fact.moved_in and not fact.adjusts:
            gained = -sum(fact.moved.values())
            self.shift(fact.moved_in, stamp.shift).update(played_win=gained, mispaid=gained)
        dealer = self.dealer(round.dealer_id, round.period_id, round.day)
        if isinstance(fact, WrongPayout):
            owed = fact.difference.values()
            overpaid = -sum(amount for amount in owed if amount < 0)
            underpaid = sum(amount for amount in owed if amount > 0)
            dealer.update(wrong_payouts=1, overpaid=overpaid, underpaid=underpaid)
        elif isinstance(fact, RoundCorrected | RoundClosed):
            dealer.update(corrections=1)
        elif isinstance(fact, RoundVoided):
            dealer.update(voids=1)

    def count(self, round: Round, sign: int, late: bool) -> None:
        if not round.ended_at:
            return
        shift = self.shift(round.period_id, round.shift, late)
        dealer = self.dealer(round.dealer_id, round.period_id, round.day)
        shift["played_win"] -= sign * sum(round.paid.values())
        shift["mispaid"] += sign * (sum(round.due.values()) - sum(round.paid.values()))
        if not round.counts:
            return
        expected = expectation(round, self.house.rules(round.rule_set_id), self.house.odds(round.rule_set_id))
        for name, amount in expected.items():
            shift[name] += sign * amount
        hour = Counter[str]() if late else self.hour(round)
        for name in "theoretical", "unknown_stakes":
            hour[name] += sign * expected.get(name, 0)
        hour["rounds"] += sign
        shift["rounds"] += sign
        dealer["rounds"] += sign
        dealer["seats"] += sign * len(round.seats)
        took = self.true_time(round.ended_at, round) - self.true_time(round.started_at, round)
        dealer["milliseconds"] += sign * max(0, took // MILLISECOND)
        where = {"period_id": round.period_id, "shift": round.shift, "late": late, "rule_set_id": round.rule_set_id}
        for name, figures in _bets(round).items():
            sums = self.sums(BetRollup, **where, bet=name)
            sums.update({figure: sign * amount for figure, amount in figures.items()}, rounds=sign)
            if name == "coupon":
                shift["coupons"] -= sign * figures["win"]
            else:
                shift["handle"] += sign * figures["handle"]
                hour["handle"] += sign * figures["handle"]

    def shift(self, period: int, shift: int, late: bool = False) -> Counter[str]:
        return self.sums(ShiftRollup, period_id=period, shift=shift, late=late)

    def hour(self, round: Round) -> Counter[str]:
        began = hour_of(self.true_time(round.started_at, round), self.house.zone())
        return self.sums(HourRollup, period_id=round.period_id, hour=began, minimum=self.presence.minimum_of(round))

    def dealer(self, dealer: int, period: int | None, day: date) -> Counter[str]:
        return self.sums(DealerRollup, dealer_id=dealer, day=self.presence.rebooked.get(period or 0, day))

    def dealer_now(self, dealer: int, stamp: Stamp) -> Counter[str]:
        return self.dealer(dealer, self.presence.period, stamp.day)

    def sums(self, model: type[Rollup], **key: Any) -> Counter[str]:
        return self.changes[model, tuple(key.items())]


def _bets(round: Round) -> dict[str, Counter[str]]:
    """A finished round's bets against the house, by name. A round that was closed as paid has no lines."""
    bets: dict[str, Counter[str]] = defaultdict(Counter)
    if round.banker:
        return bets
    if not round.lines:
        for name, stake in _opening_bets(round):
            bets[name]["handle"] += stake
        return bets
    for name, _ in _opening_bets(round):
        bets[name]["handle"] = 0  # the round counts for a bet even if all its lines are dead
    for line in round.lines:
        if line["outcome"] == "dead":
            continue
        figures = bets[line["bet"]]
        amount = hundredths(line["amount"])
        figures["handle"] += hundredths(line["stake"])
        figures["decided"] += 1
        figures["win"] -= amount
        if amount > 0:
            figures["hits"] += 1
            figures["capped"] += capped(line)
    for name in bets.keys() & SIDE_BETS:
        decided = bets[name]["decided"]
        bets[name]["pairs"] = decided * (decided - 1)
    return bets


def _opening_bets(round: Round) -> Iterator[tuple[str, int]]:
    for bet in round.bets:
        yield "main", hundredths(bet["main"])
        yield from ((name, hundredths(stake)) for name, stake in bet.get("side", {}).items())
        yield from ((rider["kind"], hundredths(rider["amount"])) for rider in bet.get("riders", ()))
