"""Where in a table's books an interim count falls. The game does not stop for one, so that is not one point."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import accumulate

from django.db import models
from django.db.models import Q

from payouts import Invalid, Refusal, money
from tables.facts.base import Chips
from tables.facts.counts import InterimCounted
from tables.facts.oversight import Refused
from tables.facts.slips import SlipSigned
from tables.journal import encoding
from tables.journal.writer import Writer
from tables.models import Period, Record, Repayment, Slip, record_id
from tables.selectors.periods import PARTLY_SIGNED

TRAY_MOVED = "tray_moved"


class Counted(models.TextChoices):
    """When the tray was looked at, if chips were sold, repaid or signed for while its count was being keyed."""

    BEFORE = "before", "Before those chips moved"
    AFTER = "after", "After they had moved"


def placed(
    write: Writer, period: Period, tray: int, chips: Chips, *, since: int | None, counted: str
) -> InterimCounted:
    """A count with what went before it. `since` is the length of the table's stream when the count was begun."""
    table = write.table
    if counted and counted not in Counted.values:
        raise Invalid("The tray was counted before or after the chips moved. Say which.")
    if since is None:
        since = table.length
    if not period.id <= record_id(table.id, since) <= record_id(table.id, table.length):
        raise Refusal("changed_meanwhile", "The table was rolled over or opened while you counted. Count it afresh.")
    moves = list(_moves(write, period, since))
    if moves and not counted:
        advice = "Say whether you counted before or after. If it was in between, cancel and count afresh."
        raise Refusal(TRAY_MOVED, f"While you counted, {' and '.join(moves)}. {advice}")
    upto = since if counted == Counted.BEFORE else _asked_at(write, since)

    round = write.round
    finished = period.rounds.exclude(number=round.number) if round and round.is_open else period.rounds.all()
    paid = {number: sum(seats.values()) for number, seats in finished.values_list("number", "paid")}
    meanwhile = finished.filter(last_seq__gt=since, ended_at__gte=_time_of(write, since)).order_by("-number")
    # The tray before each round that ended meanwhile, the latest first, held what that round then paid out.
    passed = [0, *accumulate(paid[number] for number in meanwhile.values_list("number", flat=True))]
    decided = _decided(write)
    return InterimCounted(
        period=period.id,
        tray=tray,
        chips=chips,
        after=record_id(table.id, upto),
        slips=sorted(_moved_slips(write, period).keys() - _first_signed(write, period, upto).keys()),
        last_round=max(paid, default=0),
        incomplete=period.incomplete,
        put_right=period.played_win + period.adjustments + sum(paid.values()),
        leeway_below=max(-min(passed), sum(won for won in decided if won > 0)),
        leeway_above=max(*passed, -sum(lost for lost in decided if lost < 0)),
    )


def _decided(write: Writer) -> list[int]:
    """What each bet has won or lost so far in the round in play. The dealer may or may not have got to it."""
    round = write.round
    if not (round and round.is_open) or round.banker:  # a player's bank pays and takes, and not the tray
        return []
    return [line.amount for line in round.replay(round.rule_set.rules).lines]


def _moves(write: Writer, period: Period, since: int) -> Iterator[str]:
    after = record_id(write.table.id, since)
    for buy_in in period.buy_in_set.filter(id__gt=after, amount__gt=0).order_by("id"):
        yield f"a buy-in of {money.shown(buy_in.amount)} was keyed"
    for repayment in period.repayments.filter(id__gt=after, paid_in=Repayment.PaidIn.CHIPS).order_by("id"):
        yield f"{money.shown(repayment.amount)} of a marker was repaid in chips"
    for slip in _first_signed(write, period, since).values():
        yield f"a {slip.kind} of {money.shown(slip.amount)} was signed for"


def _moved_slips(write: Writer, period: Period) -> dict[int, Slip]:
    """A slip's chips have moved once anyone at the table has signed for them."""
    return {slip.id: slip for slip in write.table.slips.filter(Q(period=period.id) | PARTLY_SIGNED).order_by("id")}


def _first_signed(write: Writer, period: Period, since: int) -> dict[int, Slip]:
    signers: defaultdict[int, set[int | None]] = defaultdict(lambda: {None})
    for body in _bodies(write, since, SlipSigned.kind):
        signers[body.facts["slip"]].update((body.facts.get("dealer"), body.facts.get("pit_boss")))
    moved = _moved_slips(write, period)
    return {id: slip for id, slip in moved.items() if {slip.dealer_id, slip.pit_boss_id} <= signers[id]}


def _asked_at(write: Writer, since: int) -> int:
    """Their answer is about the chips that they were told of, and not about more that moved while they answered."""
    refusals = _bodies(write, since, Refused.kind)
    asked = [body.seq for body in refusals if (body.by, body.facts["code"]) == (write.by.id, TRAY_MOVED)]
    return max(asked, default=write.table.length)


def _time_of(write: Writer, seq: int) -> datetime:
    return Record.objects.values_list("at", flat=True).get(stream=write.table.id, seq=seq)


def _bodies(write: Writer, since: int, kind: str) -> Iterator[encoding.Body]:
    records = Record.objects.filter(stream=write.table.id, seq__gt=since, kind=kind)
    return map(encoding.decode, records.values_list("body", flat=True))
